// stb decodes the pixels. It refuses runs and two-bit pixels, and misreads several kinds of header,
// so those are read here.

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdlib>

#include "libmap/core/binary.hpp"
#include "libmap/image/readers.hpp"

namespace libmap {
namespace {

enum BmpMethod : std::uint8_t {
    bmp_plain = 0,
    bmp_rle8 = 1,
    bmp_rle4 = 2,
    bmp_masks = 3,
    bmp_masks_with_alpha = 6
};

constexpr std::size_t bmp_file_header = 14;
constexpr std::uint32_t bmp_core_header = 12;
constexpr std::uint32_t bmp_info_header = 40;

struct BmpHeader {
    std::size_t data_at = 0;
    std::uint32_t length = 0;  ///< Of the header that follows the file's; it tells the version.
    Size size;
    bool top_down = false;
    int bits = 0;
    std::uint32_t method = bmp_plain;
    std::array<std::uint32_t, 4> masks{};  ///< Red, green, blue, alpha.

    bool run_length() const { return method == bmp_rle8 || method == bmp_rle4; }
    int row_of(int stored) const { return top_down ? stored : size.height - 1 - stored; }
};

using BmpPalette = std::array<Rgba, 256>;

bool is_known_kind(const BmpHeader& bmp) {
    if (bmp.run_length()) return bmp.bits == (bmp.method == bmp_rle8 ? 8 : 4);
    if (bmp.method == bmp_masks || bmp.method == bmp_masks_with_alpha) {
        return bmp.bits == 16 || bmp.bits == 32;
    }
    return bmp.method == bmp_plain &&
           (bmp.bits == 24 || (bmp.bits <= 32 && std::has_single_bit(unsigned(bmp.bits))));
}

/// Only a file that names an alpha mask has alpha: elsewhere the fourth byte is padding.
void read_bmp_masks(BinaryReader& in, BmpHeader& bmp) {
    if (bmp.method == bmp_plain) {
        bmp.masks = {0xFF0000, 0xFF00, 0xFF, 0};
        if (bmp.bits == 16) bmp.masks = {0x7C00, 0x3E0, 0x1F, 0};
        return;
    }
    in.take(bmp_file_header + bmp_info_header - in.offset());
    const bool has_alpha = bmp.method == bmp_masks_with_alpha || bmp.length >= bmp_info_header + 16;
    for (int i = 0; i < (has_alpha ? 4 : 3); ++i) bmp.masks[i] = in.read<std::uint32_t>();
}

BmpHeader read_bmp_header(std::string_view bytes, const std::string& file) {
    BinaryReader in(bytes, file);
    BmpHeader bmp;
    in.take(10);
    bmp.data_at = in.read<std::uint32_t>();
    bmp.length = in.read<std::uint32_t>();
    const bool core = bmp.length == bmp_core_header;
    if (!core && (bmp.length < bmp_info_header || bmp.length > 124)) {
        in.fail("the picture has an unknown kind of BMP header");
    }
    const std::int64_t width = core ? in.read<std::uint16_t>() : in.read<std::int32_t>();
    const std::int64_t height = core ? in.read<std::uint16_t>() : in.read<std::int32_t>();
    bmp.size = checked_image_size(width, std::abs(height), file);
    bmp.top_down = height < 0;
    in.take(2);
    bmp.bits = in.read<std::uint16_t>();
    if (!core) bmp.method = in.read<std::uint32_t>();
    if (!is_known_kind(bmp)) {
        in.fail(fmt::format("a BMP of {} bits a pixel with compression {} cannot be read", bmp.bits,
                            bmp.method));
    }
    if (bmp.bits > 8) read_bmp_masks(in, bmp);
    return bmp;
}

/// `table` is what lies between the header and the pixels.
BmpPalette read_bmp_palette(std::string_view table, const BmpHeader& bmp) {
    const std::size_t entry = bmp.length == bmp_core_header ? 3 : 4;
    BmpPalette palette;
    palette.fill({0, 0, 0, 255});
    for (std::size_t i = 0; i < std::min(table.size() / entry, palette.size()); ++i) {
        const auto* bgr = reinterpret_cast<const std::uint8_t*>(table.data()) + i * entry;
        palette[i] = {bgr[2], bgr[1], bgr[0], 255};
    }
    return palette;
}

int packed_index(std::string_view bytes, int x, int bits) {
    const int bit = x * bits;
    return static_cast<std::uint8_t>(bytes[bit / 8]) >> (8 - bits - bit % 8) & ((1 << bits) - 1);
}

/// The highest eight bits of a mask, which is as many as stb takes.
std::uint32_t top_of_mask(std::uint32_t mask) {
    while (std::popcount(mask) > 8) mask &= mask - 1;
    return mask;
}

/// The start of a file with the same pixels, in the one kind of header that stb reads whole.
std::string header_for_stb(const BmpHeader& bmp, const BmpPalette& palette) {
    constexpr std::uint32_t length = 108;
    const std::uint32_t colours = bmp.bits <= 8 ? 1U << bmp.bits : 0;
    const std::uint32_t method = bmp.bits == 16 || bmp.bits == 32 ? bmp_masks : bmp_plain;
    std::string head = "BM";
    for (const std::uint32_t field : std::initializer_list<std::uint32_t>{
             0, 0, static_cast<std::uint32_t>(bmp_file_header + length + 4 * colours), length,
             static_cast<std::uint32_t>(bmp.size.width),
             static_cast<std::uint32_t>(bmp.top_down ? -bmp.size.height : bmp.size.height),
             static_cast<std::uint32_t>(1 | bmp.bits << 16), method}) {
        append_binary(head, field);
    }
    head.resize(bmp_file_header + bmp_info_header);
    for (const std::uint32_t mask : bmp.masks) append_binary(head, top_of_mask(mask));
    head.resize(bmp_file_header + length);
    for (const Rgba colour : std::span(palette).first(colours))
        append_binary<std::uint32_t>(head, colour.b | colour.g << 8 | colour.r << 16);
    return head;
}

Image read_bmp_rows(BinaryReader& in, const BmpHeader& bmp, const BmpPalette& palette,
                    const std::string& file) {
    const std::size_t used = (static_cast<std::size_t>(bmp.size.width) * bmp.bits + 7) / 8;
    const std::size_t stride = (used + 3) / 4 * 4;
    // Some writers leave out the last row's padding.
    const std::string_view rows = in.take(stride * (bmp.size.height - 1) + used);
    if (bmp.bits != 2) {
        Image image = decode_with_stb(header_for_stb(bmp, palette).append(rows), "BMP", file);
        drop_unset_alpha(image);
        return image;
    }
    Image image(PixelRect::of(bmp.size));
    for (const PixelPos at : image.bounds())
        image[at] = palette[packed_index(rows.substr(stride * bmp.row_of(at.y)), at.x, bmp.bits)];
    return image;
}

/// Pixels that the runs skip stay transparent, and those past a row's end are dropped.
Image read_bmp_runs(BinaryReader& in, const BmpHeader& bmp, const BmpPalette& palette) {
    Image image(PixelRect::of(bmp.size));
    PixelPos at;
    const auto put = [&](int index) {
        if (at.x < bmp.size.width) image[{at.x++, bmp.row_of(at.y)}] = palette[index];
    };
    const auto filled = [&] { return at == PixelPos{bmp.size.width, bmp.size.height - 1}; };
    while (at.y < bmp.size.height && !filled()) {
        const int repeats = in.read<std::uint8_t>();
        const std::string_view value = in.take(1);
        const int code = static_cast<std::uint8_t>(value[0]);
        if (repeats > 0) {
            for (int i = 0; i < repeats; ++i)
                put(packed_index(value, i % (8 / bmp.bits), bmp.bits));
        } else if (code == 0) {
            at = {0, at.y + 1};
        } else if (code == 1) {
            break;
        } else if (code == 2) {
            at.x = std::min(at.x + in.read<std::uint8_t>(), bmp.size.width);
            at.y += in.read<std::uint8_t>();
        } else {
            const std::string_view literal = in.take((code * bmp.bits + 15) / 16 * 2);
            for (int i = 0; i < code; ++i) put(packed_index(literal, i, bmp.bits));
        }
    }
    return image;
}

Image decode_bmp(std::string_view bytes, const std::string& file) {
    const BmpHeader bmp = read_bmp_header(bytes, file);
    BinaryReader in(bytes, file);
    in.take(bmp_file_header + bmp.length);
    if (bmp.data_at < in.offset()) in.fail("the picture's pixels start within its header");
    const BmpPalette palette = read_bmp_palette(in.take(bmp.data_at - in.offset()), bmp);
    if (bmp.run_length()) return read_bmp_runs(in, bmp, palette);
    return read_bmp_rows(in, bmp, palette, file);
}

Size bmp_size(std::string_view bytes, const std::string& file) {
    return read_bmp_header(bytes, file).size;
}

bool is_bmp(std::string_view bytes) { return bytes.starts_with("BM"); }

}  // namespace

const ImageReader bmp_reader{is_bmp, bmp_size, decode_bmp};

}  // namespace libmap
