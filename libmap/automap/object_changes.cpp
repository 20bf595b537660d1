#include "libmap/automap/object_changes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "libmap/automap/rule_layers.hpp"
#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"

namespace libmap::automap {
namespace {

/// A position that survives being saved, which rounds it.
std::pair<double, double> rounded_position(const Object& object) {
    return {std::round(object.shape.position.x * 16), std::round(object.shape.position.y * 16)};
}

/// The object without what two runs of the same rule may give it differently.
Object essence_of(Object object) {
    object.id = 0;
    object.place = {};
    object.shape.position = {};
    std::erase_if(object.properties, [](const Property& property) {
        return property.inherited || property.type == "object";
    });
    std::ranges::sort(object.properties, {}, &Property::name);
    return object;
}

}  // namespace

ObjectChanges::Changes& ObjectChanges::changes_of(Layer& layer) {
    const auto found = std::ranges::find(layers_, &layer, &Changes::layer);
    return found != layers_.end() ? *found : layers_.emplace_back(Changes{&layer});
}

void ObjectChanges::lay(Layer& layer, const Object& object, TilePos shift, Tile tile) {
    limits::objects.check(++count_, object.place);
    Object& laid = changes_of(layer).laid.emplace_back(Laid{object, match_}).object;
    const auto centre_of = [&](TilePos at) {
        return cell_centre(projection_, cells_of(projection_, at).corner());
    };
    const TilePos from = tile_of(projection_, cell_at(projection_, object.shape.position));
    laid.shape.position = laid.shape.position + (centre_of(from + shift) - centre_of(from));
    laid.tile = tile;
}

void ObjectChanges::erase(Layer& layer, TileRect bounds,
                          const std::function<bool(TilePos)>& erased) {
    const auto is_erased = [&](const Object& object) {
        if (only_touches_tiles(projection_, object)) return false;
        for (const TilePos at : intersect(tiles_of_object(projection_, object), bounds)) {
            if (erased(at)) return true;
        }
        return false;
    };
    Changes& changes = changes_of(layer);
    std::erase_if(changes.laid, [&](const Laid& laid) { return is_erased(laid.object); });
    for (std::size_t i = 0; i < layer.objects.size(); ++i) {
        if (is_erased(layer.objects[i])) changes.erased.insert(i);
    }
}

/// Each object of the layer stands in for at most one that was laid.
void ObjectChanges::keep_existing(Changes& changes, Ids& ids) {
    const std::vector<Object>& objects = changes.layer->objects;
    std::multimap<std::pair<double, double>, std::size_t> by_position;
    for (std::size_t i = 0; i < objects.size(); ++i)
        by_position.emplace(rounded_position(objects[i]), i);
    std::vector<Laid> fresh;
    for (Laid& laid : changes.laid) {
        const auto [first, last] = by_position.equal_range(rounded_position(laid.object));
        const auto twin = std::find_if(first, last, [&](const auto& entry) {
            return essence_of(objects[entry.second]) == essence_of(laid.object);
        });
        if (twin == last) {
            fresh.push_back(std::move(laid));
            continue;
        }
        ids[{laid.match, laid.object.id}] = objects[twin->second].id;
        changes.erased.erase(twin->second);
        by_position.erase(twin);
    }
    changes.laid = std::move(fresh);
}

std::size_t ObjectChanges::commit(const Scene& scene,
                                  const std::function<bool(const Layer&, TileRect)>& allowed) {
    if (layers_.empty()) return 0;
    Ids ids;
    int next_id = next_object_id(scene);
    if (next_id > std::numeric_limits<int>::max() - count_)
        throw Error({utf8(scene.file)}, "the map has used up its ids; renumber its objects");
    for (Changes& changes : layers_) {
        const auto is_barred = [&](const Object& object) {
            return !allowed(*changes.layer, tiles_of_object(projection_, object));
        };
        keep_existing(changes, ids);
        std::erase_if(changes.laid, [&](const Laid& laid) { return is_barred(laid.object); });
        std::erase_if(changes.erased,
                      [&](std::size_t i) { return is_barred(changes.layer->objects[i]); });
        for (Laid& laid : changes.laid) {
            ids[{laid.match, laid.object.id}] = next_id;
            laid.object.id = next_id++;
        }
    }

    std::size_t changed = 0;
    for (auto& [layer, all_laid, erased] : layers_) {
        std::vector<Object> old = std::exchange(layer->objects, {});
        for (std::size_t i = 0; i < old.size(); ++i) {
            if (!erased.contains(i)) layer->objects.push_back(std::move(old[i]));
        }
        for (Laid& laid : all_laid) {
            for (Property& property : laid.object.properties) {
                const auto id = property.type == "object" ? parse_integer(property.value) : 0;
                const auto target = ids.find({laid.match, static_cast<int>(id.value_or(0))});
                if (id > 0 && target != ids.end()) property.value = std::to_string(target->second);
            }
            layer->objects.push_back(std::move(laid.object));
        }
        changed += all_laid.size() + erased.size();
    }
    return changed;
}

}  // namespace libmap::automap
