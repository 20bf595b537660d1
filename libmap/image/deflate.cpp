#include "libmap/image/deflate.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "libmap/core/error.hpp"

#ifdef TILEWRIGHT_HAVE_ISAL

#include <isa-l/igzip_lib.h>

std::size_t libmap::deflate_piece(std::span<const std::uint8_t> bytes, bool last,
                                  std::span<std::uint8_t> to) {
    // With no history, ISA-L's assembly hashes the state's address in place of the third byte, so
    // its output differs from run to run. Here the first byte is stored, and is the rest's history.
    const std::uint8_t stored = bytes.empty() ? 0 : 1;
    const std::array<std::uint8_t, 5> header{0, stored, 0, static_cast<std::uint8_t>(~stored),
                                             0xFF};
    std::copy_n(bytes.begin(), stored, std::copy(header.begin(), header.end(), to.begin()));
    const std::size_t written = header.size() + stored;

    const auto state = std::make_unique<isal_zstream>();
    const auto tables = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
    isal_zstream& stream = *state;
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = tables.get();
    stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream.flush = last ? NO_FLUSH : FULL_FLUSH;
    stream.end_of_stream = last ? 1 : 0;
    auto* const start = const_cast<std::uint8_t*>(bytes.data());
    stream.next_in = start + stored;
    stream.avail_in = static_cast<std::uint32_t>(bytes.size() - stored);
    stream.next_out = to.data() + written;
    stream.avail_out = static_cast<std::uint32_t>(to.size() - written);
    if (isal_deflate_set_dict(&stream, start, stored) != COMP_OK ||
        isal_deflate(&stream) != COMP_OK || stream.avail_out == 0) {
        throw Error("cannot compress the picture");
    }
    return written + stream.total_out;
}

#else

#include <zlib.h>

std::size_t libmap::deflate_piece(std::span<const std::uint8_t> bytes, bool last,
                                  std::span<std::uint8_t> to) {
    constexpr int level = 4;  // The quickest that follows long repeats.
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    stream.next_in = const_cast<std::uint8_t*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = to.data();
    stream.avail_out = static_cast<uInt>(to.size());
    const int status = deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH);
    const std::size_t length = stream.total_out;
    deflateEnd(&stream);
    if (status != (last ? Z_STREAM_END : Z_OK)) throw Error("cannot compress the picture");
    return length;
}

#endif
