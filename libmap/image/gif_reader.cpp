#include <gif_lib.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "libmap/core/error.hpp"
#include "libmap/image/readers.hpp"

namespace libmap {
namespace {

/// The first frame of a GIF, which is all that Tiled shows of one.
class GifFrame {
public:
    /// Reads up to the frame's pixels.
    GifFrame(std::string_view bytes, const std::string& file) : rest_(bytes), file_(file) {
        int ignored = 0;
        gif_.reset(DGifOpen(this, take_bytes, &ignored));
        require(gif_ != nullptr);
        for (GifRecordType record = next_record(); record != IMAGE_DESC_RECORD_TYPE;
             record = next_record()) {
            require(record == EXTENSION_RECORD_TYPE);
            read_extension();
        }
        require(DGifGetImageDesc(gif_.get()) == GIF_OK);
    }
    GifFrame(const GifFrame&) = delete;
    GifFrame& operator=(const GifFrame&) = delete;

    /// Of the whole picture, of which the frame may fill only a part.
    Size size() const {
        const PixelRect frame = place();
        return checked_image_size(gif_->SWidth > 0 ? gif_->SWidth : frame.right(),
                                  gif_->SHeight > 0 ? gif_->SHeight : frame.bottom(), file_);
    }

    Image decode() {
        const PixelRect frame = place();
        // A code takes more than a byte by the time that it stands for this many pixels.
        constexpr std::size_t most_pixels_per_byte = 4096;
        cut_off_ = frame.area() / most_pixels_per_byte > rest_.size();
        require(!cut_off_ && !frame.empty());
        const std::vector<Rgba> colours = palette();
        const auto background = static_cast<std::size_t>(gif_->SBackGroundColor);
        const bool filled = transparent_ == NO_TRANSPARENT_COLOR && background < colours.size();
        Image image(PixelRect::of(size()), filled ? colours[background] : Rgba{});
        std::vector<GifPixelType> line(frame.width);
        for (const int y : row_order()) {
            require(DGifGetLine(gif_.get(), line.data(), frame.width) == GIF_OK);
            for (int x = 0; x < frame.width; ++x) {
                const PixelPos at = frame.corner() + PixelPos{x, y};
                if (line[x] == transparent_ || !image.bounds().contains(at)) continue;
                require(line[x] < colours.size());
                image[at] = colours[line[x]];
            }
        }
        return image;
    }

private:
    struct Closer {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    static int take_bytes(GifFileType* gif, GifByteType* to, int wanted) {
        GifFrame& self = *static_cast<GifFrame*>(gif->UserData);
        const std::string_view taken = self.rest_.substr(0, wanted);
        std::copy(taken.begin(), taken.end(), to);
        self.rest_.remove_prefix(taken.size());
        self.cut_off_ |= std::ssize(taken) < wanted;
        return static_cast<int>(taken.size());
    }

    void require(bool holds) const {
        if (!holds) throw Error({file_}, cut_off_ ? "the GIF is cut off" : "the GIF is damaged");
    }

    GifRecordType next_record() {
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        require(DGifGetRecordType(gif_.get(), &record) == GIF_OK);
        return record;
    }

    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;  // Its length, then its bytes.
        require(DGifGetExtension(gif_.get(), &code, &block) == GIF_OK);
        if (GraphicsControlBlock control{};
            code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
            DGifExtensionToGCB(*block, block + 1, &control) == GIF_OK)
            transparent_ = control.TransparentColor;
        while (block != nullptr) require(DGifGetExtensionNext(gif_.get(), &block) == GIF_OK);
    }

    PixelRect place() const {
        return {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height};
    }

    std::vector<Rgba> palette() const {
        const ColorMapObject* table =
            gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        std::vector<Rgba> colours;
        for (int i = 0; table != nullptr && i < table->ColorCount; ++i) {
            const GifColorType colour = table->Colors[i];
            colours.push_back({colour.Red, colour.Green, colour.Blue, 255});
        }
        return colours;
    }

    /// The frame's rows in the order in which they are stored.
    std::vector<int> row_order() const {
        using Passes = std::vector<std::pair<int, int>>;
        const Passes passes =
            gif_->Image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}};
        std::vector<int> rows;
        for (const auto& [first, step] : passes) {
            for (int y = first; y < gif_->Image.Height; y += step) rows.push_back(y);
        }
        return rows;
    }

    std::string_view rest_;
    const std::string& file_;
    bool cut_off_ = false;
    int transparent_ = NO_TRANSPARENT_COLOR;
    std::unique_ptr<GifFileType, Closer> gif_;
};

}  // namespace

const ImageReader gif_reader{
    [](std::string_view bytes) {
        return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a");
    },
    [](std::string_view bytes, const std::string& file) { return GifFrame(bytes, file).size(); },
    [](std::string_view bytes, const std::string& file) { return GifFrame(bytes, file).decode(); }};

}  // namespace libmap
