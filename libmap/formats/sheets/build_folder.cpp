#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/formats/sheets/folder.hpp"
#include "libmap/image/blit.hpp"
#include "libmap/scene/pack_assets.hpp"

namespace libmap::sheets {
namespace {

/// The number of a file that is named by two digits.
std::optional<int> piece_number(const Path& file) {
    const std::string stem = utf8(file.stem());
    if (stem.size() != 2 || stem.find_first_not_of("0123456789") != std::string::npos) return {};
    return (stem[0] - '0') * 10 + (stem[1] - '0');
}

/// The path below build/, which is the first folder under the root.
std::string name_in_build(const Folder& folder, const Path& path) {
    const std::string name = utf8(path.lexically_relative(folder.root));
    const std::size_t slash = name.find('/');
    return slash == std::string::npos ? "" : name.substr(slash + 1);
}

/// Takes the wall pieces out of `files`. A folder is a wall style if it has 00 and no number past
/// the last piece; otherwise its numbered pictures are buildings.
void read_wall_styles(const Folder& folder, std::vector<Path>& files, Assets& assets) {
    std::map<Path, std::map<int, Path>> numbered;
    for (const Path& file : files) {
        if (const auto number = piece_number(file)) numbered[file.parent_path()][*number] = file;
    }
    for (const auto& [parent, pictures] : numbered) {
        if (!pictures.contains(0) || pictures.rbegin()->first >= pieces_per_wall_style) continue;
        std::array<Image, pieces_per_wall_style> pieces;
        for (const auto& [number, file] : pictures) {
            pieces.at(number) = folder.picture(file).pixels();
            std::erase(files, file);
        }
        const std::string name = name_in_build(folder, parent);
        assets.walls.push_back(
            pack_wall_pieces(assets.projection, name.empty() ? "wall" : name, pieces));
    }
}

}  // namespace

void read_walls_and_buildings(const Folder& folder, Assets& assets) {
    std::vector<Path> files = folder.pictures_in("build");
    read_wall_styles(folder, files, assets);

    std::vector<BuildingArt> buildings;
    std::set<Path> roofs;
    std::multiset<std::string> stems;
    for (const Path& file : files) {
        const TomlValue description = folder.toml(Path(file).replace_extension(".toml"));
        buildings.push_back(read_building(folder, file, description, assets.projection));
        if (buildings.back().roof) roofs.insert(identity_of(buildings.back().roof.path()));
        stems.insert(to_lower(buildings.back().name));
    }
    for (BuildingArt& art : buildings) {
        Path file = art.body.path();
        if (roofs.contains(identity_of(file))) continue;
        if (stems.count(to_lower(art.name)) > 1) {
            art.name = name_in_build(folder, file.replace_extension());
        }
        assets.buildings.push_back(std::make_shared<const BuildingArt>(std::move(art)));
    }
    std::sort(assets.buildings.begin(), assets.buildings.end(),
              [](const auto& a, const auto& b) { return a->name < b->name; });
}

void write_wall_style(const Tileset& style, FolderContent& content) {
    for (const auto& [piece, sides] : style.terrain_sets.at(0).tiles) {
        const TileArt art = art_of({&style, piece});
        content.add_picture(fmt::format("build/{}/{:02}", style.name, piece),
                            crop_image(art.picture.pixels(), art.part));
    }
}

}  // namespace libmap::sheets
