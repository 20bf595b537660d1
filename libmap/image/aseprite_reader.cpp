#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <memory>

#include "libmap/core/binary.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/image/readers.hpp"

// Aseprite's own files. The picture is the first frame, with its visible layers flattened.

namespace libmap {
namespace {

class AsepriteDecoder {
public:
    AsepriteDecoder(std::string_view bytes, const std::string& file)
        : in_(bytes, file), file_(file) {
        in_.take(8);  // The file's length, the magic number and the number of frames.
        const int width = word();
        size_ = checked_image_size(width, word(), file);
        pixel_bytes_ = word() / 8;
        if (pixel_bytes_ != 1 && pixel_bytes_ != 2 && pixel_bytes_ != 4)
            in_.fail("the colour depth is none of 8, 16 and 32 bits");
        has_layer_opacity_ = (in_.read<std::uint32_t>() & 1) != 0;
        in_.take(10);
        clear_index_ = byte();
        in_.take(header_length - in_.offset());
    }

    Size size() const { return size_; }

    Image decode() {
        read_first_frame();
        // A cel may ask to be drawn so many layers higher or lower.
        std::ranges::stable_sort(cels_, {}, [](const Cel& cel) {
            return std::pair(cel.layer + cel.z_index, cel.z_index);
        });
        Image image(PixelRect::of(size_));
        for (const Cel& cel : cels_) {
            if (cel.layer >= std::ssize(layers_))
                in_.fail("a cel is on a layer that does not exist");
            if (layers_[cel.layer].shown) draw(cel, layers_[cel.layer], image);
        }
        return image;
    }

private:
    static constexpr std::size_t header_length = 128;

    struct SpriteLayer {
        std::string name;
        bool shown = true;
        bool is_background = false;
        bool blends_normally = true;
        int opacity = 255;
        std::uint32_t tileset = 0;  ///< Of a tilemap.
    };

    struct Cel {
        enum Kind : std::uint8_t { raw = 0, packed = 2, tilemap = 3 };

        int layer = 0;
        PixelPos corner;
        int opacity = 255;
        int kind = raw;
        int z_index = 0;
        Size size;                             ///< In pixels, or in tiles.
        std::array<std::uint32_t, 4> masks{};  ///< Of a tile's number, and of its three flips.
        std::string_view data;
    };

    struct SpriteTiles {
        std::uint32_t count = 0;
        Size size;
        std::string pixels;
    };

    int byte() { return in_.read<std::uint8_t>(); }
    int word() { return in_.read<std::uint16_t>(); }
    std::string_view text() { return in_.take(word()); }
    std::string_view rest(std::size_t end) {
        if (in_.offset() > end) in_.fail("a chunk is shorter than its content");
        return in_.take(end - in_.offset());
    }

    void read_first_frame() {
        in_.take(4);
        if (word() != 0xF1FA) in_.fail("the first frame is damaged");
        const int few_chunks = word();
        in_.take(4);
        const auto many_chunks = in_.read<std::uint32_t>();
        for (std::uint32_t left = many_chunks != 0 ? many_chunks : few_chunks; left > 0; --left) {
            const std::size_t start = in_.offset();
            const std::size_t end = start + in_.read<std::uint32_t>();
            const int type = word();
            if ((type == 0x0004 || type == 0x0011) && !has_palette_)
                read_old_palette(type == 0x0011);
            if (type == 0x2004) read_layer();
            if (type == 0x2005) read_cel(end);
            if (type == 0x2019) read_palette();
            if (type == 0x2023) read_tiles();
            rest(end);
        }
    }

    void read_old_palette(bool six_bits) {
        const auto channel = [&] {
            const int value = byte();
            return static_cast<std::uint8_t>(six_bits ? value << 2 | value >> 4 : value);
        };
        for (int packets = word(), index = 0; packets > 0; --packets) {
            index += byte();
            for (int left = (byte() + 255) % 256 + 1; left > 0; --left)
                palette_[index++ % 256] = {channel(), channel(), channel(), 255};
        }
    }

    void read_palette() {
        has_palette_ = true;
        in_.take(4);
        const std::uint64_t first = in_.read<std::uint32_t>();
        const std::uint64_t last = in_.read<std::uint32_t>();
        in_.take(8);
        for (std::uint64_t index = first; index <= last; ++index) {
            const bool has_name = (word() & 1) != 0;
            const auto colour = std::bit_cast<Rgba>(in_.read<std::uint32_t>());
            if (index < palette_.size()) palette_[index] = colour;
            if (has_name) text();
        }
    }

    void read_layer() {
        constexpr int visible = 1;
        constexpr int background = 8;
        constexpr int reference = 64;
        const int flags = word();
        const bool is_tilemap = word() == 2;
        shown_by_depth_.resize(std::min<std::size_t>(word(), shown_by_depth_.size()));
        in_.take(4);
        SpriteLayer& layer = layers_.emplace_back();
        layer.shown = (flags & (visible | reference)) == visible &&
                      (shown_by_depth_.empty() || shown_by_depth_.back());
        shown_by_depth_.push_back(layer.shown);
        layer.is_background = (flags & background) != 0;
        layer.blends_normally = word() == 0;
        if (const int opacity = byte(); has_layer_opacity_) layer.opacity = opacity;
        in_.take(3);
        layer.name = text();
        if (is_tilemap) layer.tileset = in_.read<std::uint32_t>();
    }

    void read_cel(std::size_t end) {
        Cel cel{word(), {in_.read<std::int16_t>(), in_.read<std::int16_t>()}, byte(), word()};
        cel.z_index = in_.read<std::int16_t>();
        in_.take(5);
        if (cel.kind != Cel::raw && cel.kind != Cel::packed && cel.kind != Cel::tilemap)
            in_.fail("the first frame has a cel of an unknown kind");
        cel.size = {word(), word()};
        if (cel.kind == Cel::tilemap) {
            if (word() != 32) in_.fail("a tilemap's tiles do not have 32 bits");
            for (std::uint32_t& mask : cel.masks) mask = in_.read<std::uint32_t>();
            in_.take(10);
        }
        cel.data = rest(end);
        cels_.push_back(cel);
    }

    void read_tiles() {
        const auto id = in_.read<std::uint32_t>();
        const auto flags = in_.read<std::uint32_t>();
        SpriteTiles tiles{in_.read<std::uint32_t>(), {word(), word()}};
        in_.take(16);
        text();
        if ((flags & 1) != 0) in_.take(8);  // The file that they were taken from.
        if ((flags & 2) == 0) return;       // They are only there.
        const auto area = static_cast<std::int64_t>(PixelRect::of(tiles.size).area());
        picture_area_limit.check(std::max<std::int64_t>(area, tiles.count), {file_});
        tiles.pixels =
            unpack(in_.take(in_.read<std::uint32_t>()), area * tiles.count, pixel_bytes_);
        tilesets_[id] = std::move(tiles);
    }

    std::string unpack(std::string_view packed, std::int64_t items, int item_bytes) {
        constexpr std::int64_t best_ratio = 1032;  // Of the deflate format.
        picture_area_limit.check(items, {file_});
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        std::string bytes(std::min(items * item_bytes, std::ssize(packed) * best_ratio), '\0');
        if (std::ssize(bytes) != items * item_bytes ||
            libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), bytes.data(),
                                       bytes.size(), nullptr) != LIBDEFLATE_SUCCESS)
            throw Error({file_}, "the compressed pixels of a layer are damaged");
        return bytes;
    }

    Rgba colour_at(std::string_view pixels, std::size_t index, const SpriteLayer& layer) const {
        const auto* p = reinterpret_cast<const std::uint8_t*>(&pixels[index * pixel_bytes_]);
        if (pixel_bytes_ == 4) return {p[0], p[1], p[2], p[3]};
        if (pixel_bytes_ == 2) return {p[0], p[0], p[0], p[1]};
        return p[0] == clear_index_ && !layer.is_background ? Rgba{} : palette_[p[0]];
    }

    static void lay_over(Rgba& below, Rgba above, int opacity) {
        const int alpha = (above.a * opacity + 127) / 255;
        if (alpha == 0) return;
        const int both = alpha + below.a - (below.a * alpha + 127) / 255;
        const auto mix = [&](int low, int high) {
            return static_cast<std::uint8_t>(low + (high - low) * alpha / both);
        };
        below = {mix(below.r, above.r), mix(below.g, above.g), mix(below.b, above.b),
                 static_cast<std::uint8_t>(both)};
    }

    void draw(const Cel& cel, const SpriteLayer& layer, Image& image) {
        if (!layer.blends_normally) {
            throw Error({file_}, "the layer \"" + layer.name +
                                     "\" has a blend mode other than Normal; merge it down, or "
                                     "export the picture as a PNG");
        }
        const int opacity = (cel.opacity * layer.opacity + 127) / 255;
        const auto area = static_cast<std::int64_t>(PixelRect::of(cel.size).area());
        if (cel.kind == Cel::tilemap)
            return draw_tiles(cel, unpack(cel.data, area, 4), opacity, image);
        const std::string pixels =
            cel.kind == Cel::raw ? std::string(cel.data) : unpack(cel.data, area, pixel_bytes_);
        if (std::ssize(pixels) < area * pixel_bytes_) throw Error({file_}, "a cel is cut off");
        const PixelRect box{cel.corner.x, cel.corner.y, cel.size.width, cel.size.height};
        for (const PixelPos at : intersect(box, image.bounds())) {
            const std::size_t index = std::size_t{1} * (at.y - box.y) * box.width + (at.x - box.x);
            lay_over(image[at], colour_at(pixels, index, layer), opacity);
        }
    }

    void draw_tiles(const Cel& cel, std::string_view map, int opacity, Image& image) {
        const SpriteLayer& layer = layers_[cel.layer];
        const SpriteTiles& tiles = tilesets_[layer.tileset];
        const auto [width, height] = tiles.size;
        if (tiles.pixels.empty())
            throw Error({file_},
                        "the tiles of the layer \"" + layer.name + "\" are not in the file");
        for (const PixelPos at : image.bounds()) {
            const PixelPos within = at - cel.corner;
            const PixelPos place{floor_div(within.x, width), floor_div(within.y, height)};
            if (!PixelRect::of(cel.size).contains(place)) continue;
            std::uint32_t tile = 0;
            std::memcpy(&tile, &map[4 * (std::size_t{1} * place.y * cel.size.width + place.x)], 4);
            const auto [number_bits, x_flip, y_flip, diagonal_flip] = cel.masks;
            PixelPos from{within.x % width, within.y % height};
            if ((tile & x_flip) != 0) from.x = width - 1 - from.x;
            if ((tile & y_flip) != 0) from.y = height - 1 - from.y;
            if ((tile & diagonal_flip) != 0) std::swap(from.x, from.y);
            const std::size_t number = tile & number_bits;
            if (number >= tiles.count || !PixelRect::of(tiles.size).contains(from)) continue;
            const std::size_t index = (number * height + from.y) * width + from.x;
            lay_over(image[at], colour_at(tiles.pixels, index, layer), opacity);
        }
    }

    BinaryReader in_;
    const std::string& file_;
    Size size_;
    int pixel_bytes_ = 4;
    bool has_layer_opacity_ = false;
    int clear_index_ = 0;
    bool has_palette_ = false;  ///< One of the newer kind, which the older does not replace.
    std::array<Rgba, 256> palette_{};
    std::vector<SpriteLayer> layers_;
    std::vector<bool> shown_by_depth_;  ///< Of the last layer and the groups around it.
    std::vector<Cel> cels_;
    std::map<std::uint32_t, SpriteTiles> tilesets_;
};

bool is_aseprite(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5";
}

Size aseprite_size(std::string_view bytes, const std::string& file) {
    return AsepriteDecoder(bytes, file).size();
}

Image decode_aseprite(std::string_view bytes, const std::string& file) {
    return AsepriteDecoder(bytes, file).decode();
}

}  // namespace

const ImageReader aseprite_reader{is_aseprite, aseprite_size, decode_aseprite};

}  // namespace libmap
