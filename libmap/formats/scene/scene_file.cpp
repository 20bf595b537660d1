#include "libmap/formats/scene/scene_file.hpp"

#include <algorithm>

#include "libmap/formats/scene/chunks.hpp"
#include "libmap/formats/scene/decoder.hpp"
#include "libmap/formats/scene/encoder.hpp"

namespace libmap {
namespace scene_file {
namespace {

constexpr std::string_view sources_tag = "SRCE";
/// A chunk that this version does not know travels as a source of this format, followed by its tag.
constexpr std::string_view unknown_chunk = "scene-chunk:";

Match match(const Probe& probe) {
    if (probe.head.starts_with(magic)) return Match::by_content;
    return probe.extension == ".scene" ? Match::by_name : Match::no;
}

Scene read(const Input& input) {
    std::vector<Chunk> chunks = read_chunks(input.bytes, input.name());
    Decoder decoder(input);
    const auto read_chunk = [&](std::string_view tag, auto&... values) {
        const auto chunk = std::find_if(chunks.begin(), chunks.end(),
                                        [&](const Chunk& c) { return c.tag == tag; });
        if (chunk == chunks.end())
            throw Error({input.name()}, "the chunk \"" + std::string(tag) + "\" is missing");
        decoder.read(*chunk, values...);
        chunks.erase(chunk);
    };
    Scene scene;
    scene_chunks(scene, scene.file, read_chunk);
    read_chunk(sources_tag, scene.sources);
    for (const Chunk& chunk : chunks) {
        scene.sources.push_back(
            {.format = std::string(unknown_chunk) + chunk.tag, .bytes = chunk.content});
    }
    return scene;
}

std::vector<FileContent> write(const Scene& scene, const Output& output) {
    const bool piped = output.path == "-";
    Encoder encoder(piped ? std::nullopt : std::optional(output.path.parent_path()));
    std::vector<Chunk> chunks;
    const auto write_chunk = [&](std::string_view tag, const auto&... values) {
        encoder(values...);
        chunks.push_back({std::string(tag), encoder.take()});
    };
    // In a file, the scene's name is that file's.
    const Path file = piped ? scene.file : Path();
    scene_chunks(scene, file, write_chunk);

    std::vector<Source> sources;
    std::vector<Chunk> unknown;
    for (const Source& source : scene.sources) {
        if (source.format.starts_with(unknown_chunk) &&
            source.format.size() == unknown_chunk.size() + sources_tag.size()) {
            unknown.push_back({source.format.substr(unknown_chunk.size()), source.bytes});
        } else {
            sources.push_back(source);
        }
    }
    write_chunk(sources_tag, sources);
    chunks.insert(chunks.end(), unknown.begin(), unknown.end());
    return {{output.path, Bytes(write_chunks(chunks, !piped))}};
}

}  // namespace
}  // namespace scene_file

const Format scene_format{"scene",          ".scene",          scene_file::match,
                          scene_file::read, scene_file::write, nullptr};

}  // namespace libmap
