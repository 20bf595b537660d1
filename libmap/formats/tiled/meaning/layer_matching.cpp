#include "libmap/formats/tiled/meaning/layer_matching.hpp"

namespace libmap::tiled {

std::vector<std::optional<std::size_t>> match_layers(const std::vector<Layer>& before,
                                                     const std::vector<Layer>& now) {
    std::vector<const Layer*> unmatched = all_layers(before);
    const std::vector<const Layer*> layers = all_layers(now);
    std::vector<std::optional<std::size_t>> matches(layers.size());
    const auto match_by = [&](auto alike) {
        for (std::size_t i = 0; i < layers.size(); ++i) {
            for (std::size_t j = 0; j < unmatched.size() && !matches[i]; ++j) {
                const Layer* old = unmatched[j];
                if (old == nullptr || old->kind != layers[i]->kind || !alike(*old, *layers[i]))
                    continue;
                matches[i] = j;
                unmatched[j] = nullptr;
            }
        }
    };
    // Old files have no ids. A layer with no line was not read but made, whatever its id.
    match_by([](const Layer& a, const Layer& b) {
        return a.id == b.id && a.name == b.name && a.place.line == b.place.line;
    });
    match_by([](const Layer& a, const Layer& b) {
        return a.id == b.id && a.place.line == b.place.line;
    });
    match_by([](const Layer& a, const Layer& b) { return a.name == b.name; });
    return matches;
}

}  // namespace libmap::tiled
