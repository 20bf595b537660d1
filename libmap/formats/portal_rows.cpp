#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "libmap/core/text.hpp"
#include "libmap/formats/json/json.hpp"
#include "libmap/formats/portal_table.hpp"

namespace libmap {
namespace {

/// A column's name as it is documented, however a spreadsheet or a database spells it.
std::string column_name(std::string_view heading) {
    std::string name = to_lower(trim(heading));
    std::replace_if(name.begin(), name.end(), [](char c) { return c == '-' || c == ' '; }, '_');
    return name;
}

/// One row's values by column. An empty value counts as none.
class RowFields {
public:
    explicit RowFields(Place place) : place_(std::move(place)) {}

    void add(const std::string& column, std::string_view value) {
        if (!values_.try_emplace(column, trim(value)).second && !column.empty())
            throw Error(place_, fmt::format("the column \"{}\" is there twice", column));
    }

    PortalRow to_row(const Path& folder) const {
        PortalRow row{.map = required("map"),
                      .tiles = {number("x"), number("y"), size("width"), size("height")},
                      .target = {.map = required("to_map")},
                      .name = text("name"),
                      .on_arrival = flag("on_arrival"),
                      .conditional = flag("conditional"),
                      .place = place_};
        row.target.place = text("to_place");
        if (row.target.place.empty()) {
            row.target.tile = TilePos{number("to_x"), number("to_y")};
        } else if (!text("to_x").empty() || !text("to_y").empty()) {
            throw Error(place_, "the row gives both to_place and to_x, to_y; keep one");
        }
        if (const std::string file = text("file"); !file.empty()) {
            if (!is_valid_utf8(file)) throw Error(place_, "the row's \"file\" is not UTF-8");
            row.place = {utf8(resolve_path(folder, file)),
                         text("line").empty() ? 0 : number("line", 0, most_lines)};
        }
        return row;
    }

private:
    static constexpr int farthest_tile = 1 << 20;
    static constexpr int most_lines = 1 << 30;

    std::string text(const std::string& column) const {
        const auto found = values_.find(column);
        return found == values_.end() ? "" : found->second;
    }

    std::string required(const std::string& column) const {
        if (std::string value = text(column); !value.empty()) return value;
        static const std::vector<std::string> known{"map",  "x",    "y",    "to_map", "to_x",
                                                    "to_y", "name", "file", "line",   "to_place"};
        std::vector<std::string> others;
        for (const auto& [name, value] : values_) {
            if (std::count(known.begin(), known.end(), name) == 0) others.push_back(name);
        }
        throw Error(place_, fmt::format("the row lacks \"{}\"{}{}", column,
                                        column == "to_x" ? ", or else \"to_place\"" : "",
                                        column.size() > 1 ? did_you_mean(column, others) : ""));
    }

    int number(const std::string& column, int least = -farthest_tile,
               int most = farthest_tile) const {
        const std::string written = required(column);
        const auto value = parse_number(written);
        if (value && *value == std::floor(*value) && *value >= least && *value <= most)
            return static_cast<int>(*value);
        throw Error(place_, fmt::format("{} is \"{}\"; it must be a whole number from {} to {}",
                                        column, written, least, most));
    }

    int size(const std::string& column) const {
        return text(column).empty() ? 1 : number(column, 1);
    }

    std::optional<bool> flag(const std::string& column) const {
        const std::string written = text(column);
        const auto value = parse_bool(written);
        if (value || written.empty()) return value;
        throw Error(place_, fmt::format("{} is \"{}\"; it must be true or false", column, written));
    }

    Place place_;
    std::map<std::string, std::string> values_;
};

/// Reads RFC 4180's records, with any line end, and a comma, semicolon or tab between fields.
class CsvRecords {
public:
    CsvRecords(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {
        // Excel may name the separator on a line of its own.
        if (text_.starts_with("sep=") && text_.size() > 4) {
            separator_ = text_[4];
            at_ = 5;
        } else if (const auto first = text_.find_first_of(",;\t");
                   first != std::string_view::npos) {
            separator_ = text_[first];
        }
    }

    /// The next record that is not blank; none at the end.
    std::vector<std::string> next() {
        while (at_ < text_.size()) {
            start_line_ = line_;
            std::vector<std::string> fields{field()};
            while (take(separator_)) fields.push_back(field());
            take_line_end();
            const auto filled = [](const std::string& value) { return !trim(value).empty(); };
            if (std::any_of(fields.begin(), fields.end(), filled)) return fields;
        }
        return {};
    }

    /// Of the last record.
    Place place() const { return {file_, start_line_}; }

private:
    bool take(char c) {
        if (at_ == text_.size() || text_[at_] != c) return false;
        ++at_;
        return true;
    }

    bool take_line_end() {
        const bool carriage_return = take('\r');
        if (!take('\n') && !carriage_return) return false;
        ++line_;
        return true;
    }

    std::string field() {
        std::string value;
        while (separator_ != ' ' && take(' ')) {
        }
        if (take('"')) {
            while (!take('"') || (at_ < text_.size() && text_[at_] == '"')) {
                if (at_ == text_.size()) throw Error(place(), "a quotation mark is never closed");
                value += take_line_end() ? '\n' : text_[at_++];
            }
        }
        while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\r' &&
               text_[at_] != '\n') {
            value += text_[at_++];
        }
        return value;
    }

    std::string_view text_;
    std::string file_;
    char separator_ = ',';
    std::size_t at_ = 0;
    int line_ = 1;
    int start_line_ = 1;
};

std::vector<PortalRow> rows_of_csv(std::string_view text, const Path& file) {
    CsvRecords records(text, utf8(file));
    std::vector<std::string> columns = records.next();
    std::transform(columns.begin(), columns.end(), columns.begin(), column_name);
    if (std::count(columns.begin(), columns.end(), "map") == 0) {
        throw Error(records.place(),
                    "the header lacks \"map\"; a portal table begins with a line such as "
                    "map,x,y,to_map,to_x,to_y");
    }
    std::vector<PortalRow> rows;
    for (auto values = records.next(); !values.empty(); values = records.next()) {
        RowFields fields(records.place());
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (i < columns.size()) {
                fields.add(columns[i], values[i]);
            } else if (!trim(values[i]).empty()) {
                throw Error(records.place(),
                            fmt::format("the row has {}, but the header only {}",
                                        counted(values.size(), "value"), columns.size()));
            }
        }
        rows.push_back(fields.to_row(file.parent_path()));
    }
    return rows;
}

std::vector<PortalRow> rows_of_json(const Bytes& text, const Path& file) {
    using json_syntax::Json;
    const std::string name = utf8(file);
    const Json list = json_syntax::parse_json(text, name, {});
    const auto require = [&](const Json& value, Json::Kind kind) {
        if (value.kind != kind)
            throw Error({name, value.line}, "a portal table in JSON is a list of objects");
    };
    require(list, Json::Kind::array);
    std::vector<PortalRow> rows;
    for (const Json& item : list.items) {
        require(item, Json::Kind::object);
        RowFields fields({name, item.line});
        for (const Json& member : item.items) {
            if (member.kind != Json::Kind::null && !member.is_container())
                fields.add(column_name(member.key), member.value());
        }
        rows.push_back(fields.to_row(file.parent_path()));
    }
    return rows;
}

}  // namespace

std::vector<PortalRow> parse_portal_table(const Bytes& bytes, const Path& file) {
    const Bytes text = decode_text(bytes, utf8(file)).text;
    const std::size_t first = text.view().find_first_not_of(" \t\r\n");
    const bool is_json =
        first != std::string_view::npos && (text.view()[first] == '[' || text.view()[first] == '{');
    return is_json ? rows_of_json(text, file) : rows_of_csv(text.view(), file);
}

}  // namespace libmap
