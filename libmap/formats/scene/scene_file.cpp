#include "libmap/formats/scene/scene_file.hpp"

#include <optional>

#include "libmap/formats/conventions.hpp"
#include "libmap/formats/scene/chunks.hpp"
#include "libmap/formats/scene/decoder.hpp"
#include "libmap/formats/scene/encoder.hpp"
#include "libmap/formats/server/scn.hpp"
#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/declare.hpp"

namespace libmap {
namespace scene_file {
namespace {

Match match(const Probe& probe) {
    if (probe.head.starts_with(magic)) return Match::by_content;
    return probe.extension == ".scene" ? Match::by_name : Match::no;
}

/// In how many cells the content says otherwise than the scene.
std::size_t cells_unexplained(const Scene& scene) {
    const Cells read = read_cells(scene, cell_bounds(scene));
    std::size_t count = 0;
    for (const CellPos at : scene.cells.bounds())
        count += scene.cells.walkable(at) != (read.empty() || read.walkable(at)) ? 1 : 0;
    return count;
}

/// Version 1 does not say by which collision layer and property names it was read. Those that are
/// given now are taken for them, unless the built-in ones explain the cells better.
void recover_conventions(Scene& scene, const LoadOptions& options) {
    const SharedConventions asked = conventions_for(options);
    const SharedConventions given = with_short_forms({}, "", asked->declaration.collision_layers,
                                                     asked->declaration.property_names);
    if (given == scene.conventions || scene.cells.empty()) return;
    const std::size_t by_builtin = cells_unexplained(scene);
    scene.conventions = given;
    if (by_builtin < cells_unexplained(scene)) scene.conventions = {};
}

Scene read(const Input& input) {
    Decoder decoder(input);
    Scene scene;
    scene_chunks(scene, scene.file, scene.name,
                 [&](std::string_view tag, auto&... values) { decoder.read(tag, values...); });
    scene.unknown_chunks = decoder.unread_chunks();
    if (decoder.is_version1()) {
        migrate_sources(scene);
        recover_conventions(scene, input.options);
    }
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
