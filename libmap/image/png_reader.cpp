// General decoders spend most of a batch of minimaps on the tilesets. For full colour, this one
// inflates in a single call, and undoes the filters with vector code straight into the picture.
// It would be no faster than stb on other kinds of pixel, so those it only checks and hands on.

#include <libdeflate.h>

#include <cstring>
#include <memory>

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

/// It and zlib's checksum are passed over: the chunks have checksums of their own.
constexpr std::size_t zlib_header = 2;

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
    std::string_view header;
    std::string_view palette;
    std::string_view transparency;
    std::string compressed;

    /// Of a whole row, with its filter's number.
    std::size_t row_bytes() const {
        return 1 + (static_cast<std::size_t>(size.width) * channels * depth + 7) / 8;
    }
};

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
    PngFile png{.header = data};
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

/// The rows, each after its filter's number. Throws unless they fit the stated size.
std::unique_ptr<std::uint8_t[]> inflate_png(const PngFile& png, const std::string& file) {
    // The passes of an interlaced file have about twice the rows, each with its own padding.
    const std::size_t spare =
        png.interlaced ? 4 * static_cast<std::size_t>(png.size.height) + 16 : 0;
    const std::size_t length = png.row_bytes() * png.size.height;
    constexpr std::size_t best_ratio = 1032;  // Of the deflate format.
    if (zlib_header + length / best_ratio <= png.compressed.size()) {
        auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(length + spare);
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!inflater) throw std::bad_alloc();
        std::size_t inflated = 0;
        if (libdeflate_deflate_decompress(inflater.get(), &png.compressed[zlib_header],
                                          png.compressed.size() - zlib_header, rows.get(),
                                          length + spare, &inflated) == LIBDEFLATE_SUCCESS &&
            inflated >= length) {
            return rows;
        }
    }
    throw Error({file}, "the picture is damaged: its data does not inflate to the stated size");
}

/// The file with only the chunks that make its pixels, and those in the lengths that stb insists
/// on.
std::string png_for_stb(const PngFile& png) {
    constexpr std::size_t most_colours = 256;
    std::string bytes(png_signature);
    append_png_chunk(bytes, "IHDR", png.header);
    if (png.colour == png_indexed) {
        std::string palette(png.palette.substr(0, png.palette.size() / 3 * 3));
        palette.resize(3 * most_colours);
        append_png_chunk(bytes, "PLTE", palette);
        append_png_chunk(
            bytes, "tRNS",
            png.transparency.substr(0, std::min(png.palette.size() / 3, most_colours)));
    } else if (png.channels % 2 == 1 && std::ssize(png.transparency) == 2 * png.channels) {
        append_png_chunk(bytes, "tRNS", png.transparency);
    }
    append_png_chunk(bytes, "IDAT", "\x78\x01" + png.compressed.substr(zlib_header));
    append_png_chunk(bytes, "IEND", {});
    return bytes;
}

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

Image decode_png(std::string_view bytes, const std::string& file) {
    const PngFile png = read_png_file(bytes, file);
    // Also where stb decodes, since it would inflate a file to any size.
    const auto rows = inflate_png(png, file);
    const bool full_colour =
        png.colour == png_rgba || (png.colour == png_rgb && png.transparency.empty());
    if (!full_colour || png.depth != 8 || png.interlaced)
        return decode_with_stb(png_for_stb(png), "PNG", file);

    for (int y = 0; y < png.size.height; ++y) {
        if (rows[y * png.row_bytes()] > 4)
            throw Error({file}, "the picture is damaged: a row has an unknown filter");
    }
    Image image(PixelRect::of(png.size));
    if (png.colour == png_rgba) {
        kernels().unfilter_rgba(rows_of(image), rows.get(), png.size);
    } else {
        read_png_rgb(rows.get(), image);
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
