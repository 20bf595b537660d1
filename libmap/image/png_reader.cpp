// General decoders spend most of a batch of minimaps on the tilesets. This one inflates in a single
// call, and undoes the filters with vector code straight into the picture.

#include <libdeflate.h>

#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "libmap/core/binary.hpp"
#include "libmap/image/kernels.hpp"
#include "libmap/image/png_chunks.hpp"
#include "libmap/image/readers.hpp"

namespace libmap {
namespace {

enum PngColour : std::uint8_t {
    png_grey = 0,
    png_rgb = 2,
    png_indexed = 3,
    png_grey_alpha = 4,
    png_rgba = 6
};

struct PngChunk {
    std::string_view type;
    std::string_view data;
};

struct PngFile {
    Size size;
    int depth = 0;  ///< Bits in a sample.
    int colour = 0;
    int channels = 0;
    bool interlaced = false;
    std::string_view palette;
    std::string_view transparency;
    std::string compressed;

    std::size_t row_bytes(int width) const {
        return (static_cast<std::size_t>(width) * channels * depth + 7) / 8;
    }
};

/// The pixels that one pass of an interlaced file holds; a plain file has one pass with them all.
struct PngPass {
    PixelPos first;
    PixelPos step;

    Size size(Size whole) const {
        const int width = ceil_div(whole.width - first.x, step.x);
        return {width, width == 0 ? 0 : ceil_div(whole.height - first.y, step.y)};
    }
};

std::span<const PngPass> passes_of(const PngFile& png) {
    static constexpr PngPass plain[] = {{{0, 0}, {1, 1}}};
    static constexpr PngPass adam7[] = {{{0, 0}, {8, 8}}, {{4, 0}, {8, 8}}, {{0, 4}, {4, 8}},
                                        {{2, 0}, {4, 4}}, {{0, 2}, {2, 4}}, {{1, 0}, {2, 2}},
                                        {{0, 1}, {1, 2}}};
    if (png.interlaced) return adam7;
    return plain;
}

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
}

PngChunk read_png_chunk(BinaryReader& in) {
    const std::size_t length = big_endian(in.take(4));
    const std::string_view body = in.take(4 + length);
    const std::uint32_t checksum = big_endian(in.take(4));
    const bool critical = (body[0] & 0x20) == 0;
    if (critical && libdeflate_crc32(0, body.data(), body.size()) != checksum) {
        in.fail("the picture is damaged: a checksum is wrong");
    }
    return {body.substr(0, 4), body.substr(4)};
}

/// 0 if PNG has no such pixels.
int png_channels(int colour, int depth) {
    const bool whole_bytes = depth == 8 || depth == 16;
    const bool packed = depth == 1 || depth == 2 || depth == 4;
    switch (colour) {
        case png_grey:
            return whole_bytes || packed ? 1 : 0;
        case png_indexed:
            return depth == 8 || packed ? 1 : 0;
        case png_grey_alpha:
            return whole_bytes ? 2 : 0;
        case png_rgb:
            return whole_bytes ? 3 : 0;
        case png_rgba:
            return whole_bytes ? 4 : 0;
        default:
            return 0;
    }
}

PngFile read_png_header(BinaryReader& in, const std::string& file) {
    in.take(png_signature.size());
    const auto [type, data] = read_png_chunk(in);
    if (type != "IHDR" || data.size() != 13) in.fail("the picture does not start with its header");
    PngFile png;
    png.size =
        checked_image_size(big_endian(data.substr(0, 4)), big_endian(data.substr(4, 4)), file);
    png.depth = static_cast<std::uint8_t>(data[8]);
    png.colour = static_cast<std::uint8_t>(data[9]);
    png.channels = png_channels(png.colour, png.depth);
    png.interlaced = data[12] == 1;
    if (png.channels == 0 || data[10] != 0 || data[11] != 0 || (data[12] & ~1) != 0) {
        in.fail("the picture's header names a kind of PNG that does not exist");
    }
    return png;
}

PngFile read_png_file(std::string_view bytes, const std::string& file) {
    BinaryReader in(bytes, file);
    PngFile png = read_png_header(in, file);
    png.compressed.reserve(in.remaining());
    for (PngChunk chunk; (chunk = read_png_chunk(in)).type != "IEND";) {
        if (chunk.type == "IDAT") png.compressed += chunk.data;
        if (chunk.type == "PLTE") png.palette = chunk.data;
        if (chunk.type == "tRNS") png.transparency = chunk.data;
    }
    if (png.colour == png_indexed && png.palette.empty()) in.fail("the picture has no palette");
    return png;
}

/// The rows of all passes, each after its filter's number.
std::unique_ptr<std::uint8_t[]> inflate_png(const PngFile& png, const std::string& file) {
    std::size_t length = 0;
    for (const PngPass& pass : passes_of(png)) {
        const Size size = pass.size(png.size);
        length += (1 + png.row_bytes(size.width)) * size.height;
    }
    constexpr std::size_t best_ratio = 1032;  // Of the deflate format.
    // zlib's header and checksum are passed over: the chunks have checksums of their own.
    constexpr std::size_t header = 2;
    if (header + length / best_ratio <= png.compressed.size()) {
        auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(length);
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!inflater) throw std::bad_alloc();
        if (libdeflate_deflate_decompress(inflater.get(), &png.compressed[header],
                                          png.compressed.size() - header, rows.get(), length,
                                          nullptr) == LIBDEFLATE_SUCCESS) {
            return rows;
        }
    }
    throw Error({file}, "the picture is damaged: its data does not inflate to the stated size");
}

/// Turns the samples of unfiltered rows into colours.
class PngPixels {
public:
    explicit PngPixels(const PngFile& png) : png_(png) {
        palette_.fill({0, 0, 0, 255});
        const auto byte = [](char value) { return static_cast<std::uint8_t>(value); };
        for (std::size_t i = 0; i < std::min(png.palette.size() / 3, palette_.size()); ++i) {
            const std::string_view rgb = png.palette.substr(3 * i);
            palette_[i] = {byte(rgb[0]), byte(rgb[1]), byte(rgb[2]),
                           i < png.transparency.size() ? byte(png.transparency[i]) : byte('\xFF')};
        }
    }

    /// Writes `count` pixels, each `step` after the last.
    void convert(const std::uint8_t* row, int count, Rgba* to, int step) const {
        if (png_.colour == png_indexed && png_.depth == 8) {
            for (int x = 0; x < count; ++x) to[x * step] = palette_[row[x]];
        } else {
            for (int x = 0; x < count; ++x) to[x * step] = at(row, x);
        }
    }

private:
    Rgba at(const std::uint8_t* row, int x) const {
        const int first = x * png_.channels;
        if (png_.colour == png_indexed) return palette_[sample(row, first)];
        const bool has_alpha = png_.channels % 2 == 0;
        const std::uint8_t alpha = has_alpha           ? level(row, first + png_.channels - 1)
                                   : keyed(row, first) ? 0
                                                       : 255;
        const int next = png_.channels >= 3 ? 1 : 0;
        return {level(row, first), level(row, first + next), level(row, first + 2 * next), alpha};
    }

    unsigned sample(const std::uint8_t* row, int index) const {
        if (png_.depth == 8) return row[index];
        if (png_.depth == 16) return row[2 * index] << 8 | row[2 * index + 1];
        const int bit = index * png_.depth;
        return row[bit / 8] >> (8 - png_.depth - bit % 8) & ((1U << png_.depth) - 1);
    }

    std::uint8_t level(const std::uint8_t* row, int index) const {
        if (png_.depth == 8) return row[index];
        const unsigned most = (1U << png_.depth) - 1;
        return static_cast<std::uint8_t>((sample(row, index) * 255 + most / 2) / most);
    }

    bool keyed(const std::uint8_t* row, int first) const {
        if (std::ssize(png_.transparency) != 2 * png_.channels) return false;
        for (int i = 0; i < png_.channels; ++i) {
            if (sample(row, first + i) != big_endian(png_.transparency.substr(2 * i, 2)))
                return false;
        }
        return true;
    }

    const PngFile& png_;
    std::array<Rgba, 256> palette_;
};

/// Filters treat each channel by itself, so with a fourth one put in, RGB is unfiltered as RGBA is.
void read_png_rgb(const std::uint8_t* from, Image& image) {
    const Size size = image.bounds().size();
    const auto widened = std::make_unique_for_overwrite<std::uint8_t[]>(
        (1 + 4 * static_cast<std::size_t>(size.width)) * size.height);
    std::uint8_t* to = widened.get();
    for (int y = 0; y < size.height; ++y) {
        *to++ = *from++;
        for (int x = 0; x < size.width; ++x, from += 3, to += 4) {
            std::memcpy(to, from, 3);
            to[3] = 0;
        }
    }
    kernels().unfilter_rgba(rows_of(image), widened.get(), size);
    for (Rgba& pixel : image.values()) pixel.a = 255;
}

void read_png_pass(const PngFile& png, const PngPass& pass, const std::uint8_t* from,
                   Image& image) {
    const Size size = pass.size(png.size);
    if (png.depth == 8 && !png.interlaced) {
        if (png.colour == png_rgba) return kernels().unfilter_rgba(rows_of(image), from, size);
        if (png.colour == png_rgb && png.transparency.empty()) return read_png_rgb(from, image);
    }
    const PngPixels pixels(png);
    const std::size_t length = png.row_bytes(size.width);
    std::vector<std::uint8_t> row(length);
    std::vector<std::uint8_t> above(length);
    for (int y = 0; y < size.height; ++y, from += 1 + length) {
        unfilter_png_row(static_cast<int>(png.row_bytes(1)), row.data(), from, above.data(),
                         length);
        Rgba* to = &image[{pass.first.x, pass.first.y + y * pass.step.y}];
        pixels.convert(row.data(), size.width, to, pass.step.x);
        row.swap(above);
    }
}

Image decode_png(std::string_view bytes, const std::string& file) {
    const PngFile png = read_png_file(bytes, file);
    const auto filtered = inflate_png(png, file);
    const std::uint8_t* next = filtered.get();
    Image image(PixelRect::of(png.size));
    for (const PngPass& pass : passes_of(png)) {
        const Size size = pass.size(png.size);
        const std::uint8_t* const first = next;
        for (int y = 0; y < size.height; ++y, next += 1 + png.row_bytes(size.width)) {
            if (*next > 4)
                throw Error({file}, "the picture is damaged: a row has an unknown filter");
        }
        read_png_pass(png, pass, first, image);
    }
    return image;
}

Size png_size(std::string_view bytes, const std::string& file) {
    BinaryReader in(bytes, file);
    return read_png_header(in, file).size;
}

bool is_png(std::string_view bytes) { return bytes.starts_with(png_signature); }

}  // namespace

const ImageReader png_reader{is_png, png_size, decode_png};

}  // namespace libmap
