#include "tools/common/inputs.hpp"

#include <map>
#include <set>

#include "libmap/formats/exclude.hpp"
#include "libmap/scene/conventions.hpp"

namespace cli {
namespace {

/// The `exclude` of each config file, read once.
class Exclusions {
public:
    bool apply(const libmap::Path& config, const libmap::Path& file) {
        const auto [known, added] = globs_.try_emplace(config);
        try {
            if (added && !config.empty()) known->second = libmap::read_conventions(config)->exclude;
        } catch (const libmap::Error&) {
            return false;  // It is reported when its options are read, for the maps that it has.
        }
        if (known->second.empty()) return false;
        const auto path = full_path(file).lexically_relative(full_path(config).parent_path());
        return libmap::is_excluded(known->second, libmap::utf8(path));
    }

private:
    std::map<libmap::Path, libmap::Globs> globs_;
};

/// Leaves out repeats, and brings the maps of one file together, under one spelling of its path.
/// A map has its place in a world even if it was named without that first.
std::vector<libmap::MapEntry> gathered(std::vector<libmap::MapEntry> maps) {
    std::set<std::pair<libmap::Path, std::string>> seen;
    std::map<libmap::Path, std::size_t> index_of_file;
    std::vector<std::vector<libmap::MapEntry>> by_file;
    for (libmap::MapEntry& map : maps) {
        const libmap::Path file =
            map.name.empty() ? full_path(map.file) : libmap::identity_of(map.file);
        const auto [known, added] = index_of_file.try_emplace(file, by_file.size());
        auto& siblings = added ? by_file.emplace_back() : by_file[known->second];
        if (!seen.emplace(file, map.name).second) {
            if (libmap::MapEntry& first = siblings.front(); map.name.empty() && !first.position) {
                first.world = map.world;
                first.position = map.position;
            }
            continue;
        }
        if (!added) {
            map.file = siblings.front().file;
            map.relative = siblings.front().relative;
        }
        siblings.push_back(std::move(map));
    }
    maps.clear();
    for (auto& siblings : by_file) std::move(siblings.begin(), siblings.end(), back_inserter(maps));
    return maps;
}

}  // namespace

libmap::Path full_path(const libmap::Path& path) {
    std::error_code failure;
    return std::filesystem::absolute(path, failure).lexically_normal();
}

Inputs find_inputs(std::span<const libmap::Path> paths,
                   const std::function<libmap::Path(const libmap::Path&)>& config_for,
                   const libmap::LoadOptions& options, libmap::Journal& journal) {
    Inputs inputs;
    Exclusions exclusions;
    std::set<libmap::Path> excluding;  // The config files that left a file of this path out.
    const auto leaves_out = [&](const libmap::Path& file) {
        const libmap::Path config = config_for(file);
        if (!exclusions.apply(config, file)) return false;
        if (excluding.insert(config).second) journal.files.push_back(config);
        return true;
    };
    for (const libmap::Path& path : paths) {
        try {
            excluding.clear();
            const auto found = libmap::list_maps(path, journal, options, leaves_out);
            if (found.empty()) {
                throw libmap::Error({libmap::utf8(path)},
                                    excluding.empty()
                                        ? "it holds no maps"
                                        : "it holds no maps but those that " +
                                              libmap::utf8(*excluding.begin()) + " excludes");
            }
            inputs.maps.insert(inputs.maps.end(), found.begin(), found.end());
        } catch (const libmap::Error& error) {
            inputs.failures.push_back(error);
        }
    }
    if (paths.size() > 1) inputs.maps = gathered(std::move(inputs.maps));
    std::error_code absent;  // No file is called FILE#NAME.
    inputs.alone = paths.size() == 1 && inputs.maps.size() == 1 &&
                   (inputs.maps[0].file == paths[0] || !std::filesystem::exists(paths[0], absent));
    return inputs;
}

}  // namespace cli
