#include "libmap/formats/server/movingai.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/losses.hpp"
#include "libmap/formats/server/cell_rows.hpp"

namespace libmap::server {
namespace {

constexpr std::uint8_t no_terrain = 4;

constexpr auto terrain_table = [] {
    std::array<std::uint8_t, 256> table{};
    table.fill(no_terrain);
    for (const unsigned char open : std::string_view(".GSgs")) table[open] = 0;
    for (const unsigned char wall : std::string_view("@OTot")) table[wall] = solid;
    table['W'] = table['w'] = no_walking;
    return table;
}();

std::uint8_t classify_terrain(char letter) {
    return terrain_table[static_cast<unsigned char>(letter)];
}

char letter_for(std::uint8_t blocking) {
    if (!(blocking & no_walking)) return '.';
    return blocking & no_flying ? '@' : 'W';
}

struct TextRow {
    std::string_view letters;
    int line = 0;
};

/// A map's text, checked against the size that its header states.
struct TextMap {
    Size size;
    std::vector<TextRow> rows;
};

/// Takes one line of the header. Returns whether it was the last one.
bool read_header_line(std::string_view line, const Place& place, Size& size) {
    const auto blank = std::min(line.find_first_of(" \t"), line.size());
    const std::string key = to_lower(line.substr(0, blank));
    const auto value = trim(line.substr(blank));
    if (key == "width" || key == "height") {
        const auto count = parse_integer(value);
        if (!count || *count <= 0) {
            throw Error(place, fmt::format("the {} must be a positive number, not \"{}\"", key,
                                           printable(value.substr(0, 40))));
        }
        limits::side.check(*count, place);
        (key == "width" ? size.width : size.height) = static_cast<int>(*count);
    } else if (key == "map") {
        if (size.width > 0 && size.height > 0) return true;
        throw Error(place, fmt::format("the header gives no {}", size.width ? "height" : "width"));
    } else if (key != "type" || !equal_ignoring_case(value, "octile")) {
        throw Error(place, fmt::format("expected \"type octile\", height, width or map, not \"{}\"",
                                       printable(line.substr(0, 40))));
    }
    return false;
}

TextMap split_text_map(std::string_view text, const std::string& file) {
    TextMap map;
    bool in_rows = false;
    Place place{file};
    for (const auto raw : split_lines(text)) {
        ++place.line;
        const auto line = trim(raw);
        if (line.empty()) continue;
        if (!in_rows) {
            in_rows = read_header_line(line, place, map.size);
        } else if (std::ssize(map.rows) == map.size.height) {
            throw Error(place,
                        fmt::format("the height is {}, and more rows follow", map.size.height));
        } else if (std::ssize(line) != map.size.width) {
            throw Error(place, fmt::format("the row has {}, and the width is {}",
                                           counted(line.size(), "cell"), map.size.width));
        } else {
            map.rows.push_back({line, place.line});
        }
    }
    if (!in_rows) throw Error(place, "the file is cut off in its header");
    if (std::ssize(map.rows) < map.size.height) {
        throw Error(place, fmt::format("the file is cut off: it has {}, and the height is {}",
                                       counted(map.rows.size(), "row"), map.size.height));
    }
    return map;
}

Match match_movingai(const Probe& probe) {
    const std::string head = to_lower(text_head(probe.head).view().substr(0, 256));
    const auto start = trim(head);
    if (!start.starts_with("type")) return Match::no;
    return trim(start.substr(4)).starts_with("octile") ? Match::by_content : Match::no;
}

Scene read_movingai(const Input& input) {
    const DecodedText decoded = decode_text(input.bytes, input.name());
    const TextMap map = split_text_map(decoded.text.view(), input.name());
    Scene scene = scene_of_cells(map.size.width, map.size.height, {input.name()});
    for (int y = 0; y < map.size.height; ++y) {
        const auto [letters, line] = map.rows[y];
        if (!(read_row<char>(letters, y, scene.cells, classify_terrain) & no_terrain)) continue;
        std::size_t x = 0;
        while (classify_terrain(letters[x]) != no_terrain) ++x;
        throw Error({input.name(), line},
                    fmt::format("\"{}\" in column {} is no terrain; expected one of . G S @ O T W",
                                printable(letters.substr(x, 1)), x + 1));
    }
    scene.sources.push_back({"movingai", input.path, input.bytes});
    return scene;
}

/// The letter for a cell: the one that the source has there, while that still describes it.
char letter_at(const Cells& cells, const TextMap& old, int x, int y) {
    const char plain = letter_for(blocking_of(cells, cells.bounds().corner() + CellPos{x, y}));
    if (x >= old.size.width || y >= old.size.height) return plain;
    const char before = old.rows[y].letters[x];
    return letter_for(classify_terrain(before)) == plain ? before : plain;
}

/// The source's text with the changed letters replaced; the size is the same.
std::string spliced_text(const Cells& cells, const TextMap& old, std::string_view old_text) {
    std::string text(old_text);
    for (int y = 0; y < old.size.height; ++y) {
        char* row = text.data() + (old.rows[y].letters.data() - old_text.data());
        for (int x = 0; x < old.size.width; ++x) row[x] = letter_at(cells, old, x, y);
    }
    return text;
}

std::string fresh_text(const Cells& cells, const TextMap& old, std::string_view line_end) {
    const Size size = cells.bounds().size();
    std::string text = fmt::format("type octile{0}height {1}{0}width {2}{0}map{0}", line_end,
                                   size.height, size.width);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) text += letter_at(cells, old, x, y);
        text += line_end;
    }
    return text;
}

std::vector<FileContent> write_movingai(const Scene& scene, const Output& output) {
    const Cells& cells = require_cells(scene);
    DecodedText decoded;
    TextMap old;
    if (const Source* source = find_source(scene, "movingai")) {
        decoded = decode_text(source->bytes, utf8(source->path));
        old = split_text_map(decoded.text.view(), utf8(source->path));
    }
    const auto old_text = decoded.text.view();
    const bool crlf = old_text.find("\r\n") != std::string_view::npos;
    std::string text = old.size == cells.bounds().size()
                           ? spliced_text(cells, old, old_text)
                           : fresh_text(cells, old, crlf ? "\r\n" : "\n");
    return {{output.path, Bytes(encode_text(std::move(text), decoded.encoding))}};
}

}  // namespace

void note_terrain_letters(const Scene& scene, std::string_view format, const Output& output) {
    const Source* source = find_source(scene, "movingai");
    if (!source) return;
    const DecodedText decoded = decode_text(source->bytes, utf8(source->path));
    const auto says_more = [](char letter) {
        return letter != 'w' && letter != letter_for(classify_terrain(letter));
    };
    std::size_t count = 0;
    for (const TextRow& row : split_text_map(decoded.text.view(), utf8(source->path)).rows) {
        count += std::count_if(row.letters.begin(), row.letters.end(), says_more);
    }
    if (count == 0) return;
    note_loss(output, fmt::format("the {} format drops the terrain letters (G, S, O, T) of {}",
                                  format, counted(count, "cell")));
}

}  // namespace libmap::server

const libmap::Format libmap::movingai_format{
    .name = "movingai",
    .extension = ".map",
    .match = server::match_movingai,
    .read = server::read_movingai,
    .write = server::write_movingai,
    .carries = Carries{.water = true},
    .note_source_losses = server::note_terrain_letters,
};
