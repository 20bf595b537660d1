#include "libmap/render/draw_list.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <set>

#include "libmap/core/parallel.hpp"
#include "libmap/render/figure.hpp"
#include "libmap/render/shown_layers.hpp"
#include "libmap/scene/occlusion.hpp"
#include "libmap/scene/placing.hpp"

namespace libmap {
namespace {

constexpr PixelRect everywhere{-(1 << 28), -(1 << 28), 1 << 29, 1 << 29};

/// Each different tile of a layer, once.
std::vector<Tile> distinct_tiles(const TileGrid& grid) {
    std::vector<Tile> tiles;
    HashTable<std::uint64_t, bool> seen;
    for (const auto stored : grid.stored()) {
        for (std::size_t i = 0; i < stored.size(); i += 1 + repeats_of_first(stored.subspan(i))) {
            const Tile tile = stored[i];
            if (tile.bits != 0 && !std::exchange(seen[tile.bits], true)) tiles.push_back(tile);
        }
    }
    return tiles;
}

/// A picture that cannot be read is an error at the place that names it.
void require_pixels(const Picture& picture, const Place& named_at) {
    try {
        picture.pixels();
    } catch (const Error& unreadable) {
        if (named_at.line == 0) throw;
        throw Error(named_at, unreadable.what());
    }
}

TileArt whole_art(const Picture& picture) { return {picture, picture.pixels().bounds()}; }

PixelPos nearest_pixel(PixelPoint point) {
    const auto whole = [](double value) {
        return static_cast<int>(std::clamp(std::floor(value + 0.5), -0x1p28, 0x1p28));
    };
    return {whole(point.x), whole(point.y)};
}

class DrawListBuilder {
public:
    DrawListBuilder(const Scene& scene, const RenderOptions& options)
        : scene_(scene), options_(options), list_{.scene = &scene} {}

    DrawList build(bool art) && {
        const auto layers = art ? shown_layers(scene_, options_) : std::vector<ShownLayer>();
        std::vector<std::vector<Tile>> tiles;
        tiles.reserve(layers.size());
        for (const ShownLayer& shown : layers) tiles.push_back(distinct_tiles(shown.layer->tiles));
        decode_sheets(tiles);

        // All that stands is drawn in the place of the highest standing layer, or else on top.
        std::size_t standing_end = layers.size();
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (is_standing(layers[i])) standing_end = i + 1;
        }
        for (std::size_t i = 0; i < standing_end; ++i) add_layer(layers[i], tiles[i]);
        if (art && shows_buildings(options_)) stand_buildings();
        stand_figures();
        add_standing();
        for (std::size_t i = standing_end; i < layers.size(); ++i) add_layer(layers[i], tiles[i]);
        return std::move(list_);
    }

private:
    /// What is drawn for one `Upright`.
    struct Standing {
        Stamp body;
        std::vector<Stamp> indoors;  ///< Figures, which the body's floor must not hide.
        std::optional<Stamp> roof;
    };

    static bool is_standing(const ShownLayer& shown) {
        return shown.layer->kind == LayerKind::tiles &&
               has_flag(shown.layer->properties, standing_property);
    }

    /// Gets the slowest step done on all cores.
    void decode_sheets(const std::vector<std::vector<Tile>>& layers) const {
        std::vector<const Tileset*> used;
        for (const auto& tiles : layers) {
            for (const Tile tile : tiles) {
                const Tileset* tileset = find_tile(scene_.tilesets, tile).tileset;
                const bool known = std::find(used.begin(), used.end(), tileset) != used.end();
                if (tileset != nullptr && !known) used.push_back(tileset);
            }
        }
        // The maps of a batch share sheets. Were all to take them in one order, all but one would
        // wait; so every other map starts from the end.
        static std::atomic<unsigned> maps_begun;
        if (maps_begun++ % 2 == 1) std::reverse(used.begin(), used.end());
        parallel_for(used.size(), options_.threads, [&](std::size_t i, int) {
            try {
                used[i]->sheet.pixels();
            } catch (const Error&) {
                return;  // It is thrown again when the sprites are made, whose order is fixed.
            }
        });
    }

    std::uint32_t add_sprite(const TileArt& art, const Affine& placing, Shading shading = {}) {
        if (in_use_.insert(&art.picture.pixels()).second) list_.pictures.push_back(art.picture);
        list_.sprites.emplace_back(art, placing, shading);
        return static_cast<std::uint32_t>(list_.sprites.size() - 1);
    }

    void add_stamp(Stamp stamp) {
        constexpr std::size_t stamps_in_pass = 64;
        const PixelRect box = list_.box_of(stamp);
        if (box.empty()) return;
        auto* pass = list_.passes.empty() ? nullptr : std::get_if<StampPass>(&list_.passes.back());
        if (pass == nullptr || pass->stamps.size() == stamps_in_pass) {
            pass = &std::get<StampPass>(list_.passes.emplace_back(StampPass{}));
        }
        pass->stamps.push_back(stamp);
        pass->box = unite(pass->box, box);
    }

    void add_layer(const ShownLayer& shown, const std::vector<Tile>& tiles) {
        if (shown.layer->kind == LayerKind::objects) return add_objects(shown);
        if (shown.layer->kind == LayerKind::image) return add_image(shown);
        TilePass pass = make_tile_pass(shown, tiles);
        if (pass.reach.empty()) return;
        if (is_standing(shown)) return stand_tiles(pass, nearest_pixel(shown.offset));
        list_.passes.emplace_back(std::move(pass));
    }

    TilePass make_tile_pass(const ShownLayer& shown, const std::vector<Tile>& tiles) {
        TilePass pass{.tiles = &shown.layer->tiles};
        for (const Tile tile : tiles) {
            const TileRef ref = find_tile(scene_.tilesets, tile);
            const TileArt art = ref ? art_of(ref) : TileArt{};
            if (!art.picture || art.part.empty()) continue;
            require_pixels(art.picture, ref.tileset->place);
            const Affine placing =
                place_in_layer(scene_.projection, *ref.tileset, tile, art.part.size());
            const auto sprite =
                add_sprite(art, placing.then(Affine::moved(shown.offset)), shown.shading);
            if (list_.sprites[sprite].box().empty()) continue;
            pass.sprites[tile.bits] = sprite;
            pass.reach = unite(pass.reach, list_.sprites[sprite].box());
        }
        return pass;
    }

    void add_objects(const ShownLayer& shown) {
        std::vector<const Object*> objects;
        for (const Object& object : shown.layer->objects) {
            if (object.visible && !object.tile.empty()) objects.push_back(&object);
        }
        if (shown.layer->sort_by_y) {
            std::stable_sort(objects.begin(), objects.end(), [](const Object* a, const Object* b) {
                return a->shape.position.y < b->shape.position.y;
            });
        }
        for (const Object* object : objects) {
            const TileRef ref = find_tile(scene_.tilesets, object->tile);
            const TileArt art = ref ? art_of(ref) : TileArt{};
            if (!art.picture || art.part.empty()) continue;
            require_pixels(art.picture, ref.tileset->place);
            const Affine placing =
                place_as_object(scene_.projection, *ref.tileset, *object, art.part.size());
            Shading shading = shown.shading;
            shading.opacity *= object->opacity;
            add_stamp({add_sprite(art, placing.then(Affine::moved(shown.offset)), shading), {}});
        }
    }

    void add_image(const ShownLayer& shown) {
        const Layer& layer = *shown.layer;
        if (!layer.picture) return;
        require_pixels(layer.picture, layer.place);
        // Tiled measures from the left corner of an isometric map, not from its top one.
        const bool isometric = scene_.projection.orientation == Orientation::isometric;
        const int left = isometric ? pixel_bounds(scene_.projection, scene_.bounds).x : 0;
        const auto sprite =
            add_sprite(whole_art(layer.picture),
                       Affine::moved(shown.offset + PixelPoint{double(left), 0}), shown.shading);
        if (!layer.repeat_x && !layer.repeat_y) return add_stamp({sprite, {}});
        if (list_.sprites[sprite].box().empty()) return;
        list_.passes.emplace_back(RepeatPass{sprite, layer.repeat_x, layer.repeat_y});
    }

    void stand(Stamp stamp, PixelPos foot) {
        uprights_.push_back({list_.box_of(stamp), foot, std::nullopt});
        standing_.push_back({.body = stamp});
    }

    void stand_tiles(const TilePass& pass, PixelPos offset) {
        const Size tile = scene_.projection.tile;
        const PixelPos to_centre = offset + PixelPos{tile.width / 2, tile.height / 2};
        visit_stamps(list_, pass, everywhere,
                     [&](Stamp stamp) { stand(stamp, stamp.at + to_centre); });
    }

    int roof_above(const Figure& figure) const {
        return roof_over(scene_, cell_at(scene_.projection, figure.position));
    }

    double roof_opacity(int building, const std::set<int>& lifted) const {
        const auto given = options_.roof_opacity.find(building);
        if (given != options_.roof_opacity.end()) return given->second;
        if (options_.roofs != Roofs::automatic) return options_.roofs == Roofs::on ? 1 : 0;
        return lifted.contains(building) ? 0 : 1;
    }

    void stand_buildings() {
        std::set<int> lifted;
        for (const Figure& figure : options_.figures) lifted.insert(roof_above(figure));
        // Buildings of one kind share their sprites, so that their pixels are composed once.
        std::map<std::pair<const Picture*, double>, std::uint32_t> sprites;
        const auto sprite_of = [&](const Picture& picture, double opacity) {
            const auto [entry, fresh] = sprites.try_emplace({&picture, opacity});
            if (fresh) entry->second = add_sprite(whole_art(picture), {}, {.opacity = opacity});
            return entry->second;
        };
        for (const Building& building : scene_.buildings) {
            const BuildingArt& art = *building.art;
            if (!art.body) continue;
            const PixelPos corner = picture_corner(scene_.projection, building);
            Standing drawn{.body = {sprite_of(art.body, 1), corner}};
            if (art.roof)
                drawn.roof = {sprite_of(art.roof, roof_opacity(building.id, lifted)), corner};
            uprights_.push_back(upright_of(scene_.projection, building));
            if (art.roof) roofed_.try_emplace(building.id, standing_.size());
            standing_.push_back(drawn);
        }
    }

    void stand_figures() {
        std::map<std::uint32_t, std::uint32_t> by_colour;
        for (const Figure& figure : options_.figures) {
            const auto [entry, fresh] =
                by_colour.try_emplace(std::bit_cast<std::uint32_t>(figure.colour));
            if (fresh) {
                const FigureArt art = draw_figure(scene_.projection, figure.colour);
                const Affine placing = Affine::moved({double(-art.foot.x), double(-art.foot.y)});
                entry->second = add_sprite(whole_art(art.picture), placing);
            }
            const PixelPos foot = nearest_pixel(to_pixels(scene_.projection, figure.position));
            const auto house = roofed_.find(roof_above(figure));
            if (house == roofed_.end()) {
                stand({entry->second, foot}, foot);
            } else {
                standing_[house->second].indoors.push_back({entry->second, foot});
            }
        }
    }

    void add_standing() {
        for (const std::size_t index : depth_order(uprights_)) {
            auto& [body, indoors, roof] = standing_[index];
            add_stamp(body);
            std::stable_sort(indoors.begin(), indoors.end(),
                             [](Stamp a, Stamp b) { return a.at.y < b.at.y; });
            for (const Stamp figure : indoors) add_stamp(figure);
            if (roof) add_stamp(*roof);
        }
    }

    const Scene& scene_;
    const RenderOptions& options_;
    DrawList list_;
    std::set<const Image*> in_use_;
    std::vector<Upright> uprights_;
    std::vector<Standing> standing_;     ///< One for each of `uprights_`.
    std::map<int, std::size_t> roofed_;  ///< Where in those a building with a roof is, by its id.
};

}  // namespace

DrawList make_draw_list(const Scene& scene, const RenderOptions& options, bool art) {
    return DrawListBuilder(scene, options).build(art);
}

PixelRect drawn_bounds(const DrawList& list) {
    PixelRect bounds;
    for (const auto& pass : list.passes) {
        if (const auto* stamps = std::get_if<StampPass>(&pass)) bounds = unite(bounds, stamps->box);
        if (const auto* tiles = std::get_if<TilePass>(&pass)) {
            visit_stamps(list, *tiles, everywhere,
                         [&](Stamp stamp) { bounds = unite(bounds, list.box_of(stamp)); });
        }
    }
    return bounds;
}

}  // namespace libmap
