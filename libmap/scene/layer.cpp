#include "libmap/scene/layer.hpp"

namespace libmap {
namespace {

template <class Layers, class Pointer>
void collect_layers(Layers& layers, std::vector<Pointer>& found) {
    for (auto& layer : layers) {
        found.push_back(&layer);
        collect_layers(layer.children, found);
    }
}

}  // namespace

std::vector<const Layer*> all_layers(const std::vector<Layer>& layers) {
    std::vector<const Layer*> found;
    collect_layers(layers, found);
    return found;
}

std::vector<Layer*> all_layers(std::vector<Layer>& layers) {
    std::vector<Layer*> found;
    collect_layers(layers, found);
    return found;
}

}  // namespace libmap
