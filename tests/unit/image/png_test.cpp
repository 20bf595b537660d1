#include <zlib.h>

#include <thread>

#include "libmap/core/hash.hpp"
#include "libmap/image/deflate.hpp"
#include "libmap/image/writers.hpp"
#include "tests/unit/image/pictures.hpp"

using namespace libmap;
using namespace std::string_literals;

namespace {

std::string four_bytes(std::size_t value) {
    return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

std::string chunk_of(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return four_bytes(data.size()) + body +
           four_bytes(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

/// A file made by the specification, from rows that each start with their filter's number.
std::string png_file(Size size, char depth, char colour, const std::string& rows,
                     const std::string& more_chunks = {}, char interlace = 0) {
    uLongf length = compressBound(rows.size());
    std::string compressed(length, 0);
    compress(reinterpret_cast<Bytef*>(compressed.data()), &length,
             reinterpret_cast<const Bytef*>(rows.data()), rows.size());
    compressed.resize(length);
    return "\x89PNG\r\n\x1A\n" +
           chunk_of("IHDR", four_bytes(size.width) + four_bytes(size.height) +
                                std::string{depth, colour, 0, 0, interlace}) +
           more_chunks + chunk_of("IDAT", compressed.substr(0, 3)) +
           chunk_of("IDAT", compressed.substr(3)) + chunk_of("IEND", "");
}

std::vector<Rgba> pixels_in(const std::string& file) {
    const Image image = decode_image(file, "art");
    return {image.values().begin(), image.values().end()};
}

std::string written_png(const Bands& bands) {
    std::string png;
    write_png(bands, [&](std::string_view bytes) { png += bytes; });
    return png;
}

}  // namespace

TEST_CASE("a PNG comes back as it was written, with the same bytes on any number of threads") {
    for (const Size size : {Size{1, 1}, Size{3, 129}, Size{70, 300}}) {
        for (const bool opaque : {false, true}) {
            Image image = test::noise(size, 3);
            for (Rgba& pixel : image.values()) pixel.a = opaque ? 255 : pixel.a;
            const std::string png = encode_png(image);
            CHECK(decode_image(png, "art") == image);
            CHECK(decode_image_size(png, "art") == size);
            CHECK(written_png(bands_of(image, 3)) == png);
            for (int y = 1; y < size.height; y += 1 + y % 3)
                std::ranges::copy(image.row(y - 1), image.row(y).begin());
            CHECK(decode_image(encode_png(image), "art") == image);
        }
    }
}

TEST_CASE("a failed write stops all threads and is passed on") {
    const Image image = test::noise({8, 2000}, 1);
    int pieces = 0;
    const auto sink = [&](std::string_view) {
        if (++pieces == 4) throw Error("the disk is full");
    };
    CHECK(test::error_of([&] { write_png(bands_of(image, 4), sink); }) == "the disk is full");
    CHECK(pieces == 4);
}

TEST_CASE("every kind of PNG pixel is read") {
    using Pixels = std::vector<Rgba>;
    CHECK(pixels_in(png_file({3, 1}, 2, 0, "\0\x1C"s)) ==
          Pixels{{0, 0, 0, 255}, {85, 85, 85, 255}, {255, 255, 255, 255}});
    CHECK(pixels_in(png_file({1, 1}, 16, 4, "\0\x80\x80\x40\x40"s)) == Pixels{{128, 128, 128, 64}});
    CHECK(pixels_in(png_file({2, 1}, 8, 2, "\1\1\2\3\1\1\1", chunk_of("tRNS", "\0\1\0\2\0\3"s))) ==
          Pixels{{1, 2, 3, 0}, {2, 3, 4, 255}});
    CHECK(pixels_in(png_file({2, 1}, 4, 3, "\0\x10"s,
                             chunk_of("PLTE", "\1\2\3\4\5\6") + chunk_of("tRNS", "\7"))) ==
          Pixels{{4, 5, 6, 255}, {1, 2, 3, 7}});
}

TEST_CASE("chunks that break the rules but cost no pixel are passed over") {
    using Pixels = std::vector<Rgba>;
    CHECK(pixels_in(png_file({1, 1}, 8, 4, "\0\5\6"s,
                             chunk_of("tRNS", "\0\5"s) + chunk_of("ODDS", "?"))) ==
          Pixels{{5, 5, 5, 6}});
    CHECK(pixels_in(png_file({2, 1}, 8, 3, "\0\0\1"s,
                             chunk_of("PLTE", "\1\2\3") + chunk_of("tRNS", "\7\7"))) ==
          Pixels{{1, 2, 3, 7}, {0, 0, 0, 255}});
}

TEST_CASE("an interlaced PNG is put together from its passes") {
    const auto pixels = pixels_in(png_file({3, 2}, 8, 0, "\0\1\0\3\0\2\0\4\5\6"s, {}, 1));
    for (int i = 0; i < 6; ++i) CHECK(pixels[i].r == i + 1);
}

TEST_CASE("a PNG that is cut off or damaged anywhere is refused") {
    const std::string png = encode_png(test::noise({5, 4}, 9));
    for (std::size_t at = 0; at < png.size(); ++at) {
        CHECK(test::decoding_error(png.substr(0, at)).starts_with("art: "));
        std::string damaged = png;
        damaged[at] ^= 4;
        CHECK(test::decoding_error(damaged).starts_with("art: "));
    }
}

TEST_CASE("a PNG's stated size is checked before memory is taken") {
    CHECK(test::mentions(test::decoding_error(png_file({60'000, 60'000}, 8, 6, "")), "pixels"));
    CHECK(test::mentions(test::decoding_error(png_file({16'000, 16'000}, 8, 6, "")), "inflate"));
    CHECK(test::mentions(test::decoding_error(png_file({1, 1}, 8, 6, std::string(9000, 0))),
                         "inflate"));
    CHECK(test::mentions(test::decoding_error(png_file({0, 1}, 8, 6, "")), "0x1"));
}

TEST_CASE("compressed bytes do not depend on where in memory the work is done") {
    for (const std::size_t size : {0, 1, 2, 40, 3000, 200'000}) {
        for (const int variety : {3, 256}) {
            std::vector<std::uint8_t> bytes(size);
            for (std::size_t i = 0; i < size; ++i) bytes[i] = mix(i) % variety;
            const auto compressed = [&] {
                std::vector<std::uint8_t> out(deflated_bound(size));
                out.resize(deflate_piece(bytes, true, out));
                return out;
            };
            auto first = compressed();
            // Memory that is held moves the compressor's state to another address each time.
            std::vector<std::unique_ptr<char[]>> held;
            for (int round = 0; round < 20; ++round) {
                held.push_back(std::make_unique_for_overwrite<char[]>(400'000));
                std::thread([&] { CHECK((compressed() == first)); }).join();
            }

            std::vector<std::uint8_t> back(size + 1);
            z_stream stream{.next_in = first.data(), .avail_in = uInt(first.size())};
            stream.next_out = back.data();
            stream.avail_out = back.size();
            inflateInit2(&stream, -MAX_WBITS);
            CHECK(inflate(&stream, Z_FINISH) == Z_STREAM_END);
            back.resize(stream.total_out);
            inflateEnd(&stream);
            CHECK((back == bytes));
        }
    }
}
