#pragma once

#include <memory>
#include <optional>

#include "libmap/core/path.hpp"
#include "libmap/image/image.hpp"

namespace libmap {

/// A piece of art: a file that is decoded when first needed, or embedded pixels.
/// Copies share the pixels, and may be used from several threads.
class Picture {
public:
    /// No picture.
    Picture() = default;
    /// Pixels of the `key` colour become transparent. Nothing is read yet.
    static Picture from_file(Path path, std::optional<Rgba> key = std::nullopt);
    static Picture embed(Image pixels);

    explicit operator bool() const { return state_ != nullptr; }
    bool embedded() const;
    /// Empty if the picture is embedded.
    const Path& path() const;
    std::optional<Rgba> key() const;

    /// Throws an `Error` if the file cannot be read.
    const Image& pixels() const;
    /// Like `pixels().bounds().size()`, without decoding.
    Size size() const;

    /// The same file and key colour, or the same embedded pixels.
    friend bool operator==(const Picture& a, const Picture& b);

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace libmap
