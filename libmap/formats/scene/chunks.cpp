#include "libmap/formats/scene/chunks.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "libmap/core/binary.hpp"
#include "libmap/core/hash.hpp"

namespace libmap::scene_file {
namespace {

constexpr std::string_view end_tag = "END ";

std::uint64_t checksum(std::string_view header, std::string_view stored) {
    return mix(hash_bytes(header)) ^ hash_bytes(stored);
}

bool checksums_count() {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    return false;  // A fuzzer would never get past them.
#else
    return true;
#endif
}

/// Memory grows with the data that really comes, so a false size costs nothing.
std::string inflate(std::string_view stored, std::uint64_t size, const BinaryReader& reader) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    std::string content;
    ZSTD_inBuffer in{stored.data(), stored.size(), 0};
    ZSTD_outBuffer out{nullptr, 0, 0};
    std::size_t status = 1;
    while (status != 0 && ZSTD_isError(status) == 0 && out.pos == out.size && out.size < size) {
        content.resize(std::min<std::uint64_t>(size, 2 * content.size() + 32 * stored.size() + 1));
        out = {content.data(), content.size(), out.pos};
        status = ZSTD_decompressStream(context.get(), &out, &in);
    }
    if (status != 0 || out.pos != size || in.pos != in.size) {
        reader.fail("a chunk does not inflate to its stated size");
    }
    return content;
}

void append_chunk(std::string& out, std::string_view tag, std::string_view content, bool compress) {
    std::string packed;
    std::string_view stored = content;
    if (compress) {
        packed.resize(ZSTD_compressBound(content.size()));
        const auto length =
            ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(), 1);
        if (ZSTD_isError(length) == 0 && length < content.size()) stored = {packed.data(), length};
    }
    std::string header(tag);
    append_binary<std::uint64_t>(header, content.size());
    append_binary<std::uint64_t>(header, stored.size());
    out.append(header).append(stored);
    append_binary(out, checksum(header, stored));
}

}  // namespace

std::uint32_t version_of(const Bytes& bytes, const std::string& file) {
    BinaryReader reader(bytes.view(), file);
    if (!magic.starts_with(bytes.view().substr(0, magic.size()))) {
        throw Error({file}, "not a scene file: it lacks the magic number");
    }
    reader.take(magic.size());
    const auto found = reader.read<std::uint32_t>();
    if (found < 1 || found > version) {
        throw Error(
            {file},
            fmt::format("scene version {} is unknown; this Tilewright reads versions 1 to {}",
                        found, version));
    }
    return found;
}

std::vector<Chunk> read_chunks(const Bytes& bytes, const std::string& file) {
    version_of(bytes, file);
    BinaryReader reader(bytes.view(), file);
    reader.take(magic.size() + sizeof version);
    std::vector<Chunk> chunks;
    for (;;) {
        const BinaryReader start = reader;
        const std::string_view tag = reader.take(end_tag.size());
        const auto size = reader.read<std::uint64_t>();
        const auto stored_size = reader.read<std::uint64_t>();
        const auto header = bytes.view().substr(start.offset(), reader.offset() - start.offset());
        const std::string_view stored = reader.take(stored_size);
        if (reader.read<std::uint64_t>() != checksum(header, stored) && checksums_count()) {
            start.fail(fmt::format("the chunk \"{}\" is damaged: its checksum is wrong", tag));
        }
        if (tag == end_tag) break;
        chunks.push_back({std::string(tag), size == stored_size
                                                ? bytes.slice(stored)
                                                : Bytes(inflate(stored, size, start))});
    }
    if (reader.remaining() > 0)
        reader.fail("more follows the end of the scene; a file or pipe holds one");
    return chunks;
}

std::string write_chunks(const std::vector<Chunk>& chunks, bool compress) {
    std::string out(magic);
    append_binary(out, version);
    std::size_t total = 0;
    for (const Chunk& chunk : chunks) total += chunk.content.size() + 64;
    if (!compress) out.reserve(total + 64);
    for (const Chunk& chunk : chunks) append_chunk(out, chunk.tag, chunk.content.view(), compress);
    append_chunk(out, end_tag, "", false);
    return out;
}

}  // namespace libmap::scene_file
