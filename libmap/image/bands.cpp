#include <algorithm>
#include <bit>
#include <condition_variable>
#include <mutex>

#include "libmap/core/parallel.hpp"
#include "libmap/image/writers.hpp"

namespace libmap {
namespace {

/// Lets threads pass one at a time, in the order of their tickets.
class Turnstile {
public:
    /// False if the turn will never come.
    bool wait_for(std::size_t ticket) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closed_ || turn_ == ticket; });
        return !closed_;
    }
    void next() {
        const std::scoped_lock lock(mutex_);
        ++turn_;
        changed_.notify_all();
    }
    void close() {
        const std::scoped_lock lock(mutex_);
        closed_ = true;
        changed_.notify_all();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t turn_ = 0;
    bool closed_ = false;
};

}  // namespace

Bands bands_of(const Image& image, int threads) {
    const Size size = image.bounds().size();
    return {.size = size,
            .opaque = kernels().coverage(rows_of(image), size) == Coverage::opaque,
            .threads = threads,
            .draw = [&image](PixelRect band, int) { return rows_of(image).from(band.corner()); }};
}

int band_height(Size size) {
    constexpr unsigned pixels = 1 << 19;
    // A power of two seldom cuts through a row of tiles.
    return static_cast<int>(std::bit_floor(std::clamp(pixels / size.width, 4U, 128U)));
}

void for_each_band(const Bands& bands,
                   const std::function<void(PixelRect band, SourceRows pixels, int worker)>& make,
                   const std::function<void(int worker)>& take) {
    const int height = band_height(bands.size);
    Turnstile turnstile;
    const auto work = [&](std::size_t index, int worker) {
        const int top = static_cast<int>(index) * height;
        const PixelRect band{0, top, bands.size.width, std::min(height, bands.size.height - top)};
        try {
            make(band, bands.draw(band, worker), worker);
            if (!turnstile.wait_for(index)) return;
            take(worker);
            turnstile.next();
        } catch (...) {
            turnstile.close();
            throw;
        }
    };
    parallel_for(ceil_div(bands.size.height, height), bands.threads, work);
}

}  // namespace libmap
