#include "libmap/edit/palette.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/tiling/brush.hpp"

namespace libmap::editing {
namespace {

/// Empty if there is no palette, or if it was drawn for another grid.
Assets fitting_palette(const Scene& scene, const EditOptions& options) {
    if (!options.palette) return {};
    const Assets& assets = options.palette();
    return assets.projection == scene.projection ? assets : Assets{};
}

std::vector<std::shared_ptr<const Tileset>> tilesets_of(const Assets& assets, ArtKind kind) {
    if (kind == ArtKind::wall) return assets.walls;
    if (kind == ArtKind::terrain && assets.terrain) return {assets.terrain};
    return {};
}

std::vector<std::string> own_names(const Scene& scene, ArtKind kind) {
    if (kind == ArtKind::terrain) return terrain_names(scene);
    if (kind == ArtKind::wall) return wall_style_names(scene);
    std::vector<std::string> names;
    names.reserve(scene.buildings.size());
    for (const Building& building : scene.buildings) names.push_back(building.art->name);
    return names;
}

std::vector<std::string> names_in(const std::shared_ptr<const Tileset>& tileset, ArtKind kind) {
    Scene holder;
    holder.tilesets.push_back({1, tileset});
    return own_names(holder, kind);
}

bool has_name(const std::vector<std::string>& names, std::string_view name) {
    return std::any_of(names.begin(), names.end(), [&](const std::string& known) {
        return name.empty() || equal_ignoring_case(known, name);
    });
}

[[noreturn]] void fail_for_art(const Scene& scene, const EditOptions& options, ArtKind kind,
                               std::string_view name) {
    constexpr std::array nouns{"terrain", "wall style", "building"};
    const char* noun = nouns[static_cast<int>(kind)];
    const auto names = art_names(scene, options, kind);
    if (names.empty()) {
        throw Error(
            fmt::format("the map has no {}, and there is none for its grid to add; --assets names "
                        "a folder of art",
                        noun));
    }
    const std::string hint = did_you_mean(name, names);
    throw Error(fmt::format("there is no {} \"{}\"{}", noun, name,
                            hint.empty() ? "; the names are " + join(names, ", ") : hint));
}

}  // namespace

std::vector<std::string> art_names(const Scene& scene, const EditOptions& options, ArtKind kind) {
    const auto own = own_names(scene, kind);
    std::set<std::string> names(own.begin(), own.end());
    const Assets palette = fitting_palette(scene, options);
    for (const auto& tileset : tilesets_of(palette, kind)) {
        for (std::string& name : names_in(tileset, kind)) names.insert(std::move(name));
    }
    if (kind == ArtKind::building) {
        for (const auto& art : palette.buildings) names.insert(art->name);
    }
    return {names.begin(), names.end()};
}

std::shared_ptr<const Tileset> tileset_to_add(const Scene& scene, const EditOptions& options,
                                              ArtKind kind, std::string_view name) {
    if (has_name(own_names(scene, kind), name)) return nullptr;
    for (const auto& tileset : tilesets_of(fitting_palette(scene, options), kind)) {
        if (has_name(names_in(tileset, kind), name)) return tileset;
    }
    fail_for_art(scene, options, kind, name);
}

std::shared_ptr<const BuildingArt> find_building_art(SceneIndex& index, const EditOptions& options,
                                                     std::string_view name) {
    const Scene& scene = index.scene();
    for (const std::size_t i : index.of<Building>().having(KeyKind::name, name_key(name), 1)) {
        if (equal_ignoring_case(scene.buildings[i].art->name, name)) return scene.buildings[i].art;
    }
    for (const auto& art : fitting_palette(scene, options).buildings) {
        if (equal_ignoring_case(art->name, name)) return art;
    }
    fail_for_art(scene, options, ArtKind::building, name);
}

}  // namespace libmap::editing
