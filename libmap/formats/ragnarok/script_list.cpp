// npc/MODE/scripts_main.conf stands for a whole server: the maps that it loads in that mode, with
// what its scripts put on them.

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "libmap/core/text.hpp"
#include "libmap/formats/ragnarok/contents.hpp"
#include "libmap/formats/ragnarok/lists.hpp"
#include "libmap/formats/ragnarok/map_cache.hpp"
#include "libmap/formats/ragnarok/ragnarok.hpp"
#include "libmap/formats/rules.hpp"

namespace libmap::ragnarok {
namespace {

bool is_file(const Path& path) {
    std::error_code absent;
    return std::filesystem::is_regular_file(path, absent);
}

/// All of a server but its maps' cells, which are read when they are asked for.
class ServerFiles {
public:
    explicit ServerFiles(const Input& input)
        : root_((input.path.parent_path() / "../..").lexically_normal()),
          mode_(std::filesystem::absolute(input.path).lexically_normal().parent_path().filename()) {
        const Path hercules_list = in_root("conf/map/maps.conf");
        const Path rathena_list = in_root("conf/maps_athena.conf");
        server_ = is_file(hercules_list) ? Server::hercules : Server::rathena;
        const Path& map_list = server_ == Server::hercules ? hercules_list : rathena_list;
        if (!is_file(map_list)) {
            throw Error({input.name()},
                        fmt::format("a list of scripts must lie in npc/MODE of a server, but "
                                    "neither {} nor {} exists",
                                    utf8(hercules_list), utf8(rathena_list)));
        }
        std::set<std::string> indexed = read_map_index(in_root("db/map_index.txt"), journal_);
        if (const Path local = in_root("db/import/map_index.txt"); is_file(local))
            indexed.merge(read_map_index(local, journal_));
        if (server_ == Server::rathena) open_caches();
        journal_.files.push_back(map_list);
        for (const Listed& map : read_list(root_, map_list, read_file(map_list), journal_))
            add_map(map, indexed);
        distribute(read_scripts(input), indexed, contents_, journal_.findings);
    }

    const std::vector<MapEntry>& maps() const { return maps_; }
    const Journal& journal() const { return journal_; }

    Scene read(const Input& input) const {
        Scene scene;
        if (server_ == Server::rathena) {
            scene = cache_for(input.map)->read(input.map);
        } else {
            const Path file = mcache_for(input.map);
            input.journal.files.push_back(file);
            scene = mcache_format.read({file, read_file(file), input.options, input.journal});
        }
        scene.sources.push_back({std::string(script_list_format.name), input.path, input.bytes});
        furnish(scene, contents_.find(input.map)->second, server_);
        return scene;
    }

private:
    Path in_root(const Path& file) const { return (root_ / file).lexically_normal(); }

    Path mcache_for(std::string_view map) const {
        return in_root("maps" / mode_ / path_from_utf8(std::string(map) + ".mcache"));
    }

    void open_caches() {
        for (const Path& folder : {Path("db/import"), "db" / mode_, Path("db")}) {
            const Path file = in_root(folder / "map_cache.dat");
            if (!is_file(file)) continue;
            journal_.files.push_back(file);
            const MapCache& cache = caches_.emplace_back(file, read_file(file));
            if (cache.damage()) journal_.findings.push_back(*cache.damage());
        }
    }

    /// The first that has the map. Failing that, one that is cut off, and so may have had it.
    const MapCache* cache_for(std::string_view map) const {
        auto found = std::ranges::find_if(
            caches_, [&](const MapCache& cache) { return cache.find(map) != nullptr; });
        if (found == caches_.end()) {
            found = std::ranges::find_if(
                caches_, [](const MapCache& cache) { return cache.damage().has_value(); });
        }
        return found == caches_.end() ? nullptr : &*found;
    }

    void add_map(const Listed& listed, const std::set<std::string>& indexed) {
        const std::string name = map_name_of(listed.text);
        std::string lack;
        if (name.empty() || !indexed.contains(name)) {
            lack = "db/map_index.txt does not have it";
        } else if (server_ == Server::rathena ? cache_for(name) == nullptr
                                              : !is_file(mcache_for(name))) {
            lack = "no cache has its cells";
        }
        if (!lack.empty()) {
            journal_.findings.push_back(
                make_finding(rules::map_not_loaded, listed.place,
                             fmt::format(R"(the map "{}" is not loaded: {})", name, lack)));
        } else if (contents_.try_emplace(name).second) {
            maps_.push_back({.name = name});
        }
    }

    std::vector<Definition> read_scripts(const Input& input) {
        std::vector<Definition> definitions;
        for (const Listed& script : read_list(root_, input.path, input.bytes, journal_)) {
            const auto text = read_listed(root_, script, journal_);
            if (!text) continue;
            const std::string file = utf8(journal_.files.back());
            std::ranges::move(parse_script(text->view(), file, journal_.findings),
                              std::back_inserter(definitions));
        }
        return definitions;
    }

    Path root_;
    Path mode_;  ///< "re" or "pre-re".
    Server server_ = Server::hercules;
    Journal journal_;
    std::vector<MapCache> caches_;  ///< rAthena's, the one that counts first.
    std::vector<MapEntry> maps_;
    ContentsByMap contents_;
};

std::shared_ptr<const ServerFiles> server_of(const Input& input) {
    return input.parsed<ServerFiles>([&] { return ServerFiles(input); });
}

Match match_script_list(const Probe& probe) {
    return probe.extension == ".conf" ? Match::by_name : Match::no;
}

std::vector<MapEntry> list_server(const Input& input) {
    const auto server = server_of(input);
    append(input.journal.findings, server->journal().findings);
    std::ranges::copy(server->journal().files, std::back_inserter(input.journal.files));
    return server->maps();
}

Scene read_server_map(const Input& input) { return server_of(input)->read(input); }

}  // namespace
}  // namespace libmap::ragnarok

const libmap::Format libmap::script_list_format{
    .name = "script-list",
    .other_extensions = {".conf"},
    .found_in_folders = false,
    .match = ragnarok::match_script_list,
    .list = ragnarok::list_server,
    .read = ragnarok::read_server_map,
};
