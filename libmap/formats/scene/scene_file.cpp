#include "libmap/formats/scene/scene_file.hpp"

#include <optional>

#include "libmap/formats/scene/chunks.hpp"
#include "libmap/formats/scene/decoder.hpp"
#include "libmap/formats/scene/encoder.hpp"
#include "libmap/formats/server/scn.hpp"

namespace libmap {
namespace scene_file {
namespace {

Match match(const Probe& probe) {
    if (probe.head.starts_with(magic)) return Match::by_content;
    return probe.extension == ".scene" ? Match::by_name : Match::no;
}

Scene read(const Input& input) {
    Decoder decoder(input);
    Scene scene;
    scene_chunks(scene, scene.file, scene.name,
                 [&](std::string_view tag, auto&... values) { decoder.read(tag, values...); });
    scene.unknown_chunks = decoder.unread_chunks();
    if (decoder.is_version1()) migrate_sources(scene);
    return scene;
}

std::vector<FileContent> write(const Scene& given, const Output& output) {
    const std::optional<Scene> updated = with_lists_updated(given);
    const Scene& scene = updated ? *updated : given;
    const bool piped = output.path == "-";
    Encoder encoder(piped ? std::nullopt : std::optional(output.path.parent_path()));
    // In a file, the scene's name is that file's.
    const Path file = piped ? scene.file : Path();
    const std::string name = piped ? scene.name : std::string();
    scene_chunks(scene, file, name, [&](std::string_view tag, const auto&... values) {
        encoder.write(tag, values...);
    });
    std::vector<Chunk> chunks = encoder.finish();
    chunks.insert(chunks.end(), scene.unknown_chunks.begin(), scene.unknown_chunks.end());
    return {{output.path, Bytes(write_chunks(chunks, !piped))}};
}

}  // namespace
}  // namespace scene_file

const Format scene_format{
    .name = "scene",
    .extension = ".scene",
    .match = scene_file::match,
    .read = scene_file::read,
    .write = scene_file::write,
    .keeps_sources = true,
};

}  // namespace libmap
