#pragma once

#include <cstdint>
#include <span>

namespace libmap {

/// Room enough for what `deflate_piece` makes of so many bytes.
constexpr std::size_t deflated_bound(std::size_t size) { return size + size / 8 + 1024; }

/// Compresses one piece of a raw deflate stream, and returns its length. Pieces know nothing of
/// each other, so they can be made at once and then joined; `last` ends the stream.
std::size_t deflate_piece(std::span<const std::uint8_t> bytes, bool last,
                          std::span<std::uint8_t> to);

}  // namespace libmap
