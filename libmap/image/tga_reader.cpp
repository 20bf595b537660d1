#include <algorithm>

#include "libmap/core/binary.hpp"
#include "libmap/image/readers.hpp"

namespace libmap {
namespace {

struct TgaHeader {
    static constexpr std::size_t length = 18;

    /// `bytes` holds a whole header.
    explicit TgaHeader(std::string_view bytes) {
        const auto byte = [&](int at) { return int{static_cast<std::uint8_t>(bytes[at])}; };
        const auto word = [&](int at) { return byte(at) | byte(at + 1) << 8; };
        has_palette = byte(1);
        kind = byte(2) & ~8;
        run_length = (byte(2) & 8) != 0;
        data_at = length + byte(0) + (has_palette != 0 ? word(5) * ((byte(7) + 7) / 8) : 0);
        size = {word(12), word(14)};
        bits = byte(16);
        alpha_bits = byte(17) & 15;
        right_to_left = (byte(17) & 16) != 0;
    }

    int has_palette;
    int kind;  ///< 1 indexed, 2 colour, 3 grey.
    bool run_length;
    std::size_t data_at;
    Size size;
    int bits;
    int alpha_bits;
    bool right_to_left;
};

bool is_tga(std::string_view bytes) {
    if (bytes.size() < TgaHeader::length) return false;
    const TgaHeader tga(bytes);
    return tga.kind >= 1 && tga.kind <= 3 && tga.has_palette == (tga.kind == 1 ? 1 : 0) &&
           (tga.bits == 15 || (tga.bits % 8 == 0 && tga.bits >= 8 && tga.bits <= 32));
}

Size tga_size(std::string_view bytes, const std::string& file) {
    const Size size = TgaHeader(bytes).size;
    return checked_image_size(size.width, size.height, file);
}

/// stb would fill in what a cut-off file lacks, without a word.
void require_whole_tga(std::string_view bytes, const TgaHeader& tga, const std::string& file) {
    BinaryReader in(bytes, file);
    in.take(tga.data_at);
    const std::size_t pixel = (tga.bits + 7) / 8;
    const std::size_t area = PixelRect::of(tga.size).area();
    if (!tga.run_length) in.take(area * pixel);
    for (std::size_t done = 0; tga.run_length && done < area;) {
        const unsigned packet = in.read<std::uint8_t>();
        const std::size_t count = packet % 128 + 1;
        in.take(packet >= 128 ? pixel : count * pixel);
        done += count;
    }
}

Image decode_tga(std::string_view bytes, const std::string& file) {
    const TgaHeader tga(bytes);
    const Size size = tga_size(bytes, file);
    require_whole_tga(bytes, tga, file);
    Image image = decode_with_stb(bytes, "TGA", file);
    for (int y = 0; tga.right_to_left && y < size.height; ++y) {
        std::reverse(image.row(y).begin(), image.row(y).end());
    }
    if (tga.alpha_bits == 0) drop_unset_alpha(image);
    return image;
}

}  // namespace

const ImageReader tga_reader{is_tga, tga_size, decode_tga};

}  // namespace libmap
