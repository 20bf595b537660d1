#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/scene/scene.hpp"

/// The container of a `.scene`: a magic, a version, and tagged chunks with checksums.
namespace libmap::scene_file {

inline constexpr std::string_view magic = "\x89TWSCENE";

/// The version that is written. All earlier ones are read.
inline constexpr std::uint32_t version = 2;

using Chunk = SceneChunk;

/// Throws unless the bytes start like a scene of a known version.
std::uint32_t version_of(const Bytes& bytes, const std::string& file);

/// Throws if the file is cut off, damaged or of a later version.
std::vector<Chunk> read_chunks(const Bytes& bytes, const std::string& file);

std::string write_chunks(const std::vector<Chunk>& chunks, bool compress);

}  // namespace libmap::scene_file
