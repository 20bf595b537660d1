#include "libmap/image/picture.hpp"

#include <atomic>
#include <mutex>

#include "libmap/core/file.hpp"
#include "libmap/image/codec.hpp"

namespace libmap {

struct Picture::State {
    Path path;
    std::optional<Rgba> key;
    std::mutex mutex;
    std::atomic<bool> decoded{false};
    std::optional<Size> size;
    Image pixels;
};

Picture Picture::from_file(Path path, std::optional<Rgba> key) {
    Picture picture;
    picture.state_ = std::make_shared<State>();
    picture.state_->path = std::move(path);
    picture.state_->key = key;
    return picture;
}

Picture Picture::embed(Image pixels) {
    Picture picture;
    picture.state_ = std::make_shared<State>();
    picture.state_->pixels = std::move(pixels);
    picture.state_->decoded = true;
    return picture;
}

bool Picture::embedded() const { return state_ && state_->path.empty(); }

const Path& Picture::path() const {
    static const Path none;
    return state_ ? state_->path : none;
}

std::optional<Rgba> Picture::key() const { return state_ ? state_->key : std::nullopt; }

const Image& Picture::pixels() const {
    static const Image none;
    if (!state_) return none;
    State& state = *state_;
    if (state.decoded) return state.pixels;
    const std::scoped_lock lock(state.mutex);
    if (state.decoded) return state.pixels;
    state.pixels = decode_image(read_file(state.path).view(), utf8(state.path));
    if (const auto key = state.key) {
        for (Rgba& pixel : state.pixels.values()) {
            if (pixel.r == key->r && pixel.g == key->g && pixel.b == key->b) pixel = {};
        }
    }
    state.decoded = true;
    return state.pixels;
}

Size Picture::size() const {
    if (!state_ || state_->decoded) return pixels().bounds().size();
    const std::scoped_lock lock(state_->mutex);
    if (!state_->size) state_->size = decode_image_size(read_file(path()).view(), utf8(path()));
    return *state_->size;
}

bool operator==(const Picture& a, const Picture& b) {
    if (a.state_ == b.state_) return true;
    if (a.embedded() && b.embedded()) return a.pixels() == b.pixels();
    return a && b && a.path() == b.path() && a.key() == b.key();
}

}  // namespace libmap
