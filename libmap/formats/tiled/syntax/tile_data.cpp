#include "libmap/formats/tiled/syntax/tile_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "libmap/core/base64.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/syntax/base64.hpp"
#include "libmap/formats/tiled/syntax/csv_scan.hpp"
#include "libmap/formats/tiled/syntax/node.hpp"

namespace libmap::tiled {
namespace {

using Encoding = Packing::Encoding;

[[noreturn]] void refuse_tile_id(std::string_view text, std::string_view word, Place place) {
    place.line = LineCounter(text, place.line).line_at(word.data() - text.data());
    throw Error(place, word.empty() ? "a tile id is missing between two commas"
                                    : fmt::format("\"{}\" is not a tile id", word.substr(0, 24)));
}

std::uint32_t parse_tile_id(std::string_view text, std::string_view word, const Place& place) {
    const auto number = parse_number(word);
    if (!number || *number < 0 || *number > 0xFFFFFFFF || *number != std::floor(*number)) {
        refuse_tile_id(text, word, place);
    }
    return static_cast<std::uint32_t>(*number);
}

/// Calls `visit(word, id)` for each number in a list. Blanks separate numbers too.
template <class Visit>
void scan_csv(std::string_view text, const Place& place, Visit&& visit) {
    const char* at = text.data();
    const char* const end = at + text.size();
    bool after_number = false;
    while (at < end) {
        if (*at >= '0' && *at <= '9') {
            const char* start = std::exchange(at, scan_plain_numbers(at, end, visit));
            if (at != start) after_number = false;
        }
        const std::string_view rest(at, end);
        if (is_blank(*at) || (*at == ',' && std::exchange(after_number, false))) {
            ++at;
        } else if (const std::size_t skipped = markup_length(rest)) {
            at += skipped;
        } else {
            const std::string_view word =
                rest.substr(0, *at == ',' ? 0 : rest.find_first_of(", \t\r\n<&]", 1));
            visit(word, parse_tile_id(text, word, place));
            at += word.size();
            after_number = true;
        }
    }
}

/// Calls `visit(tag, id)` for the start tag of each <tile>.
template <class Visit>
void scan_elements(std::string_view text, const Place& place, Visit&& visit) {
    for (auto at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
        if (const std::size_t skipped = markup_length(text.substr(at))) {
            at += skipped - 1;
            continue;
        }
        std::string_view tag = text.substr(at, text.find('>', at) - at);
        if (tag.ends_with('/')) tag.remove_suffix(1);
        if (tag.substr(0, tag.find_first_of(" \t\r\n")) != "<tile") continue;
        const std::size_t quote = tag.find_first_of("\"'", tag.find("gid"));
        if (quote == std::string_view::npos) {
            visit(tag, 0);
        } else {
            const std::string_view word =
                tag.substr(quote + 1, tag.find(tag[quote], quote + 1) - quote - 1);
            visit(tag, parse_tile_id(text, word, place));
        }
    }
}

template <class Visit>
void scan_tiles(std::string_view text, Encoding encoding, const Place& place, Visit&& visit) {
    if (encoding == Encoding::csv) {
        scan_csv(text, place, visit);
    } else {
        scan_elements(text, place, visit);
    }
}

/// Puts the ids of a list into tiles that are empty, and only counts those that have no room.
struct TileFiller {
    std::span<Tile> tiles;
    std::size_t count = 0;

    void operator()(std::string_view /*word*/, std::uint32_t id) {
        if (count < tiles.size()) tiles[count].bits = id;
        ++count;
    }
    void repeat(std::uint32_t id, std::size_t times) {
        if (id != 0 && count + times <= tiles.size()) std::fill_n(&tiles[count], times, Tile{id});
        count += times;
    }
};

[[noreturn]] void refuse_count(std::string_view found, TileRect area, const Place& place) {
    throw Error(place, fmt::format("the layer's data holds {}, but {}x{} needs {}", found,
                                   area.width, area.height, counted(area.area(), "tile")));
}

TileGrid decode_binary(std::string_view text, Compression compression, TileRect area,
                       const Place& place) {
    const std::optional<std::string> packed = decode_base64(text);
    if (!packed) throw Error(place, "the layer's data is not base64");
    const std::size_t wanted = area.area() * sizeof(Tile);
    if (unpacked_size_bound(*packed, compression) < wanted) {
        refuse_count("only " + counted(packed->size(), "byte"), area, place);
    }
    TileGrid tiles(area);
    const std::size_t size =
        unpack_bytes(*packed, compression, std::as_writable_bytes(tiles.values()), place);
    if (size != wanted) refuse_count(counted(size / sizeof(Tile), "tile"), area, place);
    return tiles;
}

/// The tiles of `area` in reading order. They are copied to `spare` unless they are all of `tiles`.
std::span<const Tile> tiles_within(const TileGrid& tiles, TileRect area, TileGrid& spare) {
    if (area == tiles.bounds() && !tiles.is_sparse()) return tiles.values();
    spare = TileGrid(area);
    for (const TilePos at : intersect(area, tiles.bounds())) spare[at] = tiles[at];
    return spare.values();
}

void append_tile(Tile tile, Encoding encoding, std::string& out) {
    std::array<char, 10> digits{};
    const auto length =
        std::to_chars(digits.data(), digits.data() + digits.size(), tile.bits).ptr - digits.data();
    const std::string_view number(digits.data(), length);
    if (encoding == Encoding::csv) {
        out += number;
    } else if (tile.bits == 0) {
        out += "<tile";
    } else {
        ((out += "<tile gid=\"") += number) += '"';
    }
}

/// A copy of a text with some parts replaced, from first to last.
class TextPatch {
public:
    explicit TextPatch(std::string_view text) : rest_(text) {}

    /// Returns the copy, to which the caller appends what stands for `part`.
    std::string& replace(std::string_view part) {
        if (!copy_) copy_.emplace().reserve(rest_.size() + rest_.size() / 4);
        const auto kept = static_cast<std::size_t>(part.data() - rest_.data());
        copy_->append(rest_.substr(0, kept));
        rest_.remove_prefix(kept + part.size());
        return *copy_;
    }

    /// Nothing if nothing was replaced.
    std::optional<std::string> finish() {
        if (copy_) *copy_ += rest_;
        return std::move(copy_);
    }

private:
    std::string_view rest_;
    std::optional<std::string> copy_;
};

std::string encode_binary(std::span<const Tile> tiles, Compression compression) {
    return encode_base64(
        pack_bytes({reinterpret_cast<const char*>(tiles.data()), tiles.size_bytes()}, compression));
}

}  // namespace

TileGrid decode_tiles(std::string_view text, Packing packing, TileRect area, const Place& place) {
    if (packing.encoding == Encoding::base64)
        return decode_binary(text, packing.compression, area, place);
    // A text too short for the area is only counted, so that a wrong size costs no memory.
    TileGrid tiles(text.size() >= area.area() ? area : TileRect{});
    TileFiller filler{tiles.values()};
    scan_tiles(text, packing.encoding, place, filler);
    if (filler.count != area.area()) refuse_count(counted(filler.count, "tile"), area, place);
    return tiles;
}

std::string encode_tiles(const TileGrid& tiles, TileRect area, Packing packing,
                         std::string_view newline) {
    TileGrid spare;
    const std::span<const Tile> values = tiles_within(tiles, area, spare);
    std::string text(newline);
    if (packing.encoding == Encoding::base64) {
        return text.append("   ")
            .append(encode_binary(values, packing.compression))
            .append(newline)
            .append("  ");
    }
    text.reserve(values.size() * 3);
    const bool csv = packing.encoding == Encoding::csv;
    int column = 0;
    for (const Tile& tile : values) {
        if (!csv) text += "   ";
        append_tile(tile, packing.encoding, text);
        if (!csv) text += "/>";
        if (csv && &tile != &values.back()) text += ',';
        if (!csv || ++column == area.width) {
            text += newline;
            column = 0;
        }
    }
    return text;
}

std::optional<std::string> splice_tiles(std::string_view text, const TileGrid& tiles, TileRect area,
                                        Packing packing) {
    TileGrid spare;
    const std::span<const Tile> values = tiles_within(tiles, area, spare);
    TextPatch patch(text);
    if (packing.encoding != Encoding::base64) {
        const Tile* next = values.data();
        scan_tiles(text, packing.encoding, {},
                   [&, end = next + values.size()](std::string_view word, std::uint32_t id) {
                       if (next == end) return;
                       if (next->bits != id)
                           append_tile(*next, packing.encoding, patch.replace(word));
                       ++next;
                   });
    } else if (const TileGrid old = decode_tiles(text, packing, area, {});
               !std::equal(values.begin(), values.end(), old.values().begin())) {
        patch.replace(trim(text)) += encode_binary(values, packing.compression);
    }
    return patch.finish();
}

}  // namespace libmap::tiled
