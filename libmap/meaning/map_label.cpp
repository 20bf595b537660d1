#include "libmap/meaning/map_label.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/meaning/subject.hpp"

namespace libmap {

MapLabel label_of(const Scene& scene) {
    const std::string title = fill(scene.conventions->map_name, Subject{scene}).value_or("");
    return {scene.file, scene.name, std::string(trim(title))};
}

std::vector<std::string> spellings_of(const MapLabel& label) {
    std::vector<std::string> spellings;
    for (const std::string* own : {&label.title, &label.name}) {
        if (!own->empty()) spellings.push_back(plain_map_name(*own));
    }
    if (label.file.empty()) return spellings;
    const std::string whole = utf8(label.file);
    const std::string extension = utf8(label.file.extension());
    const std::string_view path(whole.data(), whole.size() - extension.size());
    const std::string within = label.name.empty() ? "" : '#' + label.name;
    const auto add_endings = [&](const std::string& tail) {
        for (std::size_t at = path.size(); at-- > 0;) {
            if (at == 0 ? path[0] != '/' : path[at - 1] == '/')
                spellings.push_back(std::string(path.substr(at)) + tail);
        }
    };
    add_endings(within);
    if (!extension.empty()) add_endings(extension + within);
    return spellings;
}

std::string plain_map_name(std::string_view name) {
    std::string plain(trim(name));
    std::replace(plain.begin(), plain.end(), '\\', '/');
    if (const std::size_t scheme = plain.find("://"); scheme != std::string::npos)
        plain.erase(0, scheme + 3);
    if (plain.find("./") != std::string::npos && is_valid_utf8(plain))
        plain = utf8(path_from_utf8(plain).lexically_normal());
    while (plain.starts_with('/') || plain.starts_with("./") || plain.starts_with("../"))
        plain.erase(0, plain.find('/') + 1);
    return plain;
}

std::string_view without_tiled_extension(std::string_view name) {
    for (const std::string_view extension : {".tmx", ".tmj", ".json"}) {
        if (name.ends_with(extension)) return name.substr(0, name.size() - extension.size());
    }
    return name;
}

std::string_view unalias(std::string_view name, const Conventions& conventions) {
    const auto alias = conventions.aliases.find(std::string(trim(name)));
    return alias == conventions.aliases.end() ? name : alias->second;
}

}  // namespace libmap
