#include "libmap/image/deflate.hpp"

#include <memory>

#include "libmap/core/error.hpp"

#ifdef TILEWRIGHT_HAVE_ISAL

#include <isa-l/igzip_lib.h>

std::size_t libmap::deflate_piece(std::span<const std::uint8_t> bytes, bool last,
                                  std::span<std::uint8_t> to) {
    struct State {
        isal_zstream stream;
        std::uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
    };
    const auto state = std::make_unique_for_overwrite<State>();
    isal_zstream& stream = state->stream;
    isal_deflate_stateless_init(&stream);
    stream.level = 1;
    stream.level_buf = state->tables;
    stream.level_buf_size = sizeof state->tables;
    stream.flush = last ? NO_FLUSH : FULL_FLUSH;
    stream.end_of_stream = last ? 1 : 0;
    stream.next_in = const_cast<std::uint8_t*>(bytes.data());
    stream.avail_in = static_cast<std::uint32_t>(bytes.size());
    stream.next_out = to.data();
    stream.avail_out = static_cast<std::uint32_t>(to.size());
    if (isal_deflate_stateless(&stream) != COMP_OK) throw Error("cannot compress the picture");
    return stream.total_out;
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
