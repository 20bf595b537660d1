#include "libmap/image/animation.hpp"

#include <gif_lib.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "libmap/core/error.hpp"
#include "libmap/image/animation_palette.hpp"
#include "libmap/image/png_chunks.hpp"

namespace libmap {
namespace {

/// The box of `now` that a frame has to store. It is never empty, which neither format allows.
PixelRect changed_box(const Image& before, const Image& now) {
    if (before.empty()) return now.bounds();
    if (before.bounds() != now.bounds()) throw Error("the frames of a film differ in size");
    PixelRect box;
    for (const PixelPos at : now.bounds()) {
        if (before[at] != now[at]) box = unite(box, {at.x, at.y, 1, 1});
    }
    return box.empty() ? PixelRect{0, 0, 1, 1} : box;
}

/// Calls `put(before, now, box)` for each frame. Before the first there is an empty picture.
template <class Put>
void for_each_frame(const Animation& animation, const Put& put) {
    Image before;
    for (int index = 0; index < animation.frame_count; ++index) {
        Image now = animation.draw(index);
        put(before, now, changed_box(before, now));
        before = std::move(now);
    }
}

class GifEncoder {
public:
    static constexpr int unchanged = 255;  ///< The transparent colour.

    GifEncoder(AnimationPalette& palette, int centiseconds)
        : palette_(palette),
          centiseconds_(centiseconds),
          file_(EGifOpen(&bytes_, append, nullptr)) {
        check(file_ ? GIF_OK : GIF_ERROR);
    }

    void put_frame(const Image& before, const Image& now, PixelRect box) {
        if (before.empty()) put_header(box.size());
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds_, unchanged};
        std::array<GifByteType, 4> packed{};
        EGifGCBToExtension(&control, packed.data());
        check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));
        check(EGifPutImageDesc(file_.get(), box.x, box.y, box.width, box.height, false, nullptr));
        std::vector<GifPixelType> row(box.width);
        for (int y = box.y; y < box.bottom(); ++y) {
            for (int x = 0; x < box.width; ++x) {
                const PixelPos at{box.x + x, y};
                const bool same = !before.empty() && before[at] == now[at];
                row[x] = same ? unchanged : palette_.index_of(now[at]);
            }
            check(EGifPutLine(file_.get(), row.data(), box.width));
        }
    }

    std::string finish() {
        file_.reset();
        return std::move(bytes_);
    }

private:
    struct Close {
        void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
    };

    static int append(GifFileType* file, const GifByteType* data, int size) {
        static_cast<std::string*>(file->UserData)
            ->append(reinterpret_cast<const char*>(data), size);
        return size;
    }
    static void check(int status) {
        if (status != GIF_OK) throw Error("the film could not be encoded as a GIF");
    }

    void put_header(Size size) {
        std::array<GifColorType, 256> colours{};
        std::transform(palette_.colours().begin(), palette_.colours().end(), colours.begin(),
                       [](Rgba colour) { return GifColorType{colour.r, colour.g, colour.b}; });
        const ColorMapObject table{colours.size(), 8, false, colours.data()};
        EGifSetGifVersion(file_.get(), true);
        check(EGifPutScreenDesc(file_.get(), size.width, size.height, 8, 0, &table));
        constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
        check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(file_.get(), for_ever.size(), for_ever.data()));
        check(EGifPutExtensionTrailer(file_.get()));
    }

    AnimationPalette& palette_;
    int centiseconds_;
    std::string bytes_;
    std::unique_ptr<GifFileType, Close> file_;
};

class ApngEncoder {
public:
    explicit ApngEncoder(const Animation& animation) : animation_(animation) {}

    void put_frame(const Image& before, const Image& now, PixelRect box) {
        if (before.empty()) {
            // Eight bits each of red, green and blue; then the frames, looping for ever.
            append_png_chunk(bytes_, "IHDR",
                             words({box.width, box.height}) + std::string("\x08\x02\0\0\0", 5));
            append_png_chunk(bytes_, "acTL", words({animation_.frame_count, 0}));
        }
        const int delay = animation_.centiseconds << 16 | 100;
        append_png_chunk(bytes_, "fcTL",
                         words({sequence_++, box.width, box.height, box.x, box.y, delay}) +
                             std::string(2, '\0'));
        if (before.empty()) {
            append_png_chunk(bytes_, "IDAT", deflated(now, box));
        } else {
            append_png_chunk(bytes_, "fdAT", words({sequence_++}) + deflated(now, box));
        }
    }

    std::string finish() {
        append_png_chunk(bytes_, "IEND", {});
        return std::move(bytes_);
    }

private:
    /// Big-endian, 32 bits each.
    static std::string words(std::initializer_list<int> values) {
        std::string out;
        for (const int value : values) append_big_endian(out, value);
        return out;
    }

    /// Unfiltered: tiles repeat exactly, which deflate finds by itself.
    static std::string deflated(const Image& image, PixelRect box) {
        std::vector<Bytef> rows;
        for (const PixelPos at : box) {
            if (at.x == box.x) rows.push_back(0);
            rows.insert(rows.end(), {image[at].r, image[at].g, image[at].b});
        }
        uLongf size = compressBound(rows.size());
        std::string out(size, '\0');
        if (compress(reinterpret_cast<Bytef*>(out.data()), &size, rows.data(), rows.size()) !=
            Z_OK) {
            throw Error("the film could not be compressed");
        }
        out.resize(size);
        return out;
    }

    const Animation& animation_;
    std::string bytes_{png_signature};
    int sequence_ = 0;
};

}  // namespace

std::string encode_gif(const Animation& animation) {
    AnimationPalette palette;
    const int samples = std::min(animation.frame_count, 16);
    for (int sample = 0; sample < samples; ++sample) {
        palette.add_sample(animation.draw(sample * animation.frame_count / samples));
    }
    palette.choose(GifEncoder::unchanged);
    GifEncoder encoder(palette, animation.centiseconds);
    for_each_frame(animation, std::bind_front(&GifEncoder::put_frame, &encoder));
    return encoder.finish();
}

std::string encode_apng(const Animation& animation) {
    ApngEncoder encoder(animation);
    for_each_frame(animation, std::bind_front(&ApngEncoder::put_frame, &encoder));
    return encoder.finish();
}

}  // namespace libmap
