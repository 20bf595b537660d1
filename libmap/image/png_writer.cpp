#include <libdeflate.h>
#include <zlib.h>

#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "libmap/core/error.hpp"
#include "libmap/image/deflate.hpp"
#include "libmap/image/png_chunks.hpp"
#include "libmap/image/writers.hpp"

namespace libmap {
namespace {

std::string png_start(const Bands& bands) {
    std::string header;
    append_big_endian(header, bands.size.width);
    append_big_endian(header, bands.size.height);
    header += {8, bands.opaque ? '\2' : '\6', 0, 0, 0};
    std::string start(png_signature);
    append_png_chunk(start, "IHDR", header);
    append_png_chunk(start, "IDAT", "\x78\x01");  // zlib's header.
    return start;
}

std::string png_end(std::uint32_t adler) {
    std::string checksum;
    append_big_endian(checksum, adler);
    std::string end;
    append_png_chunk(end, "IDAT", checksum);
    append_png_chunk(end, "IEND", {});
    return end;
}

/// Turns one band after another into a chunk of the file.
class PngBandEncoder {
public:
    explicit PngBandEncoder(const Bands& bands)
        : bands_(bands), row_bytes_((bands.opaque ? 3 : 4) * std::size_t(bands.size.width)) {}

    void encode(PixelRect band, SourceRows pixels) {
        length = (1 + row_bytes_) * band.height;
        const std::size_t room = deflated_bound(length);
        // No band is larger than the first that a worker gets.
        if (!memory_) memory_ = std::make_unique_for_overwrite<std::uint8_t[]>(length + room);
        std::uint8_t* const filtered = memory_.get();
        filter(pixels, band.height, filtered);
        adler = libdeflate_adler32(1, filtered, length);
        const bool last = band.bottom() == bands_.size.height;
        const std::size_t size = deflate_piece({filtered, length}, last, {filtered + length, room});
        chunk.clear();
        chunk.reserve(size + 12);
        append_png_chunk(chunk, "IDAT", {reinterpret_cast<char*>(filtered + length), size});
    }

    std::string chunk;
    std::size_t length = 0;   ///< Of the band before compression.
    std::uint32_t adler = 1;  ///< Likewise.

private:
    /// Tiles repeat, even in a reduced picture, and predicting pixels would hide that from the
    /// compressor. So only a row that equals the one above, as in an enlargement, is predicted.
    void filter(SourceRows pixels, int height, std::uint8_t* to) const {
        constexpr std::uint8_t as_it_is = 0;
        constexpr std::uint8_t less_above = 2;
        const int width = bands_.size.width;
        for (int y = 0; y < height; ++y, to += row_bytes_) {
            const Rgba* const row = pixels.row(y);
            // The row above a band's first belongs to another thread.
            const bool again =
                y > 0 && std::memcmp(row, pixels.row(y - 1), width * sizeof(Rgba)) == 0;
            *to++ = again ? less_above : as_it_is;
            if (again) {
                std::memset(to, 0, row_bytes_);
            } else if (bands_.opaque) {
                kernels().pack_rgb(to, row, width);
            } else {
                std::memcpy(to, row, row_bytes_);
            }
        }
    }

    const Bands& bands_;
    std::size_t row_bytes_;
    std::unique_ptr<std::uint8_t[]> memory_;  ///< The filtered band, then the compressed one.
};

}  // namespace

void write_png(const Bands& bands, const ByteSink& sink) {
    if (PixelRect::of(bands.size).empty()) throw Error("a PNG cannot be empty");
    std::vector<PngBandEncoder> encoders;
    encoders.reserve(bands.threads);
    for (int i = 0; i < bands.threads; ++i) encoders.emplace_back(bands);
    uLong adler = 1;
    sink(png_start(bands));
    for_each_band(
        bands,
        [&](PixelRect band, SourceRows pixels, int worker) {
            encoders[worker].encode(band, pixels);
        },
        [&](int worker) {
            const PngBandEncoder& done = encoders[worker];
            adler = adler32_combine(adler, done.adler, static_cast<z_off_t>(done.length));
            sink(done.chunk);
        });
    sink(png_end(static_cast<std::uint32_t>(adler)));
}

}  // namespace libmap
