#include "libmap/formats/tiled/syntax/compression.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <cstring>
#include <memory>
#include <new>

namespace libmap::tiled {

std::string pack_bytes(std::string_view bytes, Compression compression) {
    if (compression == Compression::none) return std::string(bytes);
    std::string packed;
    if (compression == Compression::zstd) {
        packed.resize(ZSTD_compressBound(bytes.size()));
        const std::size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(),
                                               bytes.size(), ZSTD_CLEVEL_DEFAULT);
        if (ZSTD_isError(size) != 0) throw std::bad_alloc();
        packed.resize(size);
        return packed;
    }
    constexpr int level = 4;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> packer(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!packer) throw std::bad_alloc();
    const auto pack =
        compression == Compression::gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    packed.resize(libdeflate_gzip_compress_bound(packer.get(), bytes.size()));
    packed.resize(pack(packer.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

std::uint64_t unpacked_size_bound(std::string_view packed, Compression compression) {
    // Deflate says at most 258 bytes in two bits, and zstd a block of 128 KiB in four bytes.
    const std::uint64_t ratio = compression == Compression::none   ? 1
                                : compression == Compression::zstd ? 32768
                                                                   : 1032;
    return packed.size() * ratio;
}

std::size_t unpack_bytes(std::string_view packed, Compression compression, std::span<std::byte> out,
                         const Place& place) {
    std::size_t size = packed.size();
    bool too_long = false;
    bool damaged = false;
    if (compression == Compression::none) {
        too_long = size > out.size();
        if (!too_long && size > 0) std::memcpy(out.data(), packed.data(), size);
    } else if (compression == Compression::zstd) {
        size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
        too_long = ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall;
        damaged = ZSTD_isError(size) != 0;
    } else {
        const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
            unpacker(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!unpacker) throw std::bad_alloc();
        // Like Tiled, go by the data's own header where the layer confuses the two.
        const auto unpack = packed.starts_with("\x1F\x8B") ? libdeflate_gzip_decompress
                                                           : libdeflate_zlib_decompress;
        const auto result =
            unpack(unpacker.get(), packed.data(), packed.size(), out.data(), out.size(), &size);
        too_long = result == LIBDEFLATE_INSUFFICIENT_SPACE;
        damaged = result != LIBDEFLATE_SUCCESS;
    }
    if (too_long) {
        throw Error(
            place, fmt::format("the layer's data {} past its stated size of {} bytes",
                               compression == Compression::none ? "runs" : "inflates", out.size()));
    }
    if (damaged) throw Error(place, "the layer's compressed data is damaged or cut off");
    return size;
}

}  // namespace libmap::tiled
