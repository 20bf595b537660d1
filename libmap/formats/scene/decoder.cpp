#include "libmap/formats/scene/decoder.hpp"

#include <fmt/core.h>

#include "libmap/core/cache.hpp"
#include "libmap/meaning/declare.hpp"

namespace libmap::scene_file {

SharedConventions shared_conventions(const Declaration& declaration, Cache& cache) {
    if (declaration == Declaration{}) return {};
    std::string key = fmt::format("{}:", declaration.collision_layers.size());
    const auto add = [&](std::string_view text) { key += fmt::format("{}:{}", text.size(), text); };
    add(utf8(declaration.config));
    add(declaration.text);
    for (const std::string& layer : declaration.collision_layers) add(layer);
    for (const auto& [name, meaning] : declaration.property_names) {
        add(name);
        add(meaning);
    }
    return *cache.get<SharedConventions>("scene:" + key, [&] { return declare(declaration); });
}

}  // namespace libmap::scene_file
