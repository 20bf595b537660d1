#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "libmap/image/kernels.hpp"

namespace libmap {

/// A picture that is made band by band while it is written, so that it is never whole in memory.
struct Bands {
    Size size;
    bool opaque = false;  ///< Promises that every pixel is, which saves a channel.
    int threads = 1;
    /// Gives the pixels of a band of full rows. They must stay until that worker's next call.
    /// `worker` is below `threads`, and calls with different workers run at once.
    std::function<SourceRows(PixelRect band, int worker)> draw;
};

/// `image` must outlive the result.
Bands bands_of(const Image& image, int threads = 1);

/// Takes a file's bytes piece by piece, in order. It throws if it cannot.
using ByteSink = std::function<void(std::string_view bytes)>;

// The bytes that are written do not depend on the number of threads.

void write_png(const Bands& bands, const ByteSink& sink);

/// JPEG has no alpha: what is transparent comes out black. `quality` is from 1 to 100. Throws if a
/// side is longer than the format allows.
void write_jpeg(const Bands& bands, int quality, const ByteSink& sink);

/// Lossy with a `quality`, from 1 to 100, and else lossless. libwebp needs the whole picture in
/// memory. Throws if a side is longer than the format allows.
void write_webp(const Bands& bands, std::optional<int> quality, const ByteSink& sink);

// stb needs the whole picture in memory. Both have an alpha channel unless the bands are opaque.
void write_bmp(const Bands& bands, const ByteSink& sink);
void write_tga(const Bands& bands, const ByteSink& sink);

/// Throws if a side is longer than a format's `longest`.
void require_sides_within(int longest, std::string_view format, Size size);

enum class PictureFormat : std::uint8_t { png, jpeg, webp, bmp, tga };

/// With the dot.
std::string_view extension_for(PictureFormat format);
/// `extension` is in lower case, with the dot.
std::optional<PictureFormat> picture_format_for(std::string_view extension);

struct PictureEncoding {
    PictureFormat format = PictureFormat::png;
    std::optional<int> quality;  ///< Of a JPEG or a lossy WebP.
};

void write_picture(const Bands& bands, const PictureEncoding& encoding, const ByteSink& sink);
/// A whole picture as a file's bytes.
std::string encode_picture(const Image& image, const PictureEncoding& encoding);

/// How many rows the writers put in one band of a picture.
int band_height(Size size);

/// Calls `make` for each band on several threads, and then, on the same thread but one at a time
/// and from the top, `take`.
void for_each_band(const Bands& bands,
                   const std::function<void(PixelRect band, SourceRows pixels, int worker)>& make,
                   const std::function<void(int worker)>& take);

}  // namespace libmap
