#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/bytes.hpp"

/// The container of a `.scene`: a magic, a version, and tagged chunks with checksums.
namespace libmap::scene_file {

inline constexpr std::string_view magic = "\x89TWSCENE";

struct Chunk {
    std::string tag;  ///< Four letters.
    Bytes content;
};

/// Throws if the file is cut off, damaged or of a later version.
std::vector<Chunk> read_chunks(const Bytes& bytes, const std::string& file);

std::string write_chunks(const std::vector<Chunk>& chunks, bool compress);

}  // namespace libmap::scene_file
