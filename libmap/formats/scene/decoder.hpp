#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "libmap/core/binary.hpp"
#include "libmap/core/limits.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/scene/chunks.hpp"
#include "libmap/formats/scene/fields.hpp"
#include "libmap/formats/scene/version1.hpp"

namespace libmap::scene_file {

/// The conventions of a declaration, made once for all the maps of a batch.
SharedConventions shared_conventions(const Declaration& declaration, Cache& cache);

/// The inverse of `Encoder`, for every version. It allocates only for data that is there.
class Decoder {
public:
    explicit Decoder(const Input& input)
        : input_(input),
          chunks_(read_chunks(input.bytes, input.name())),
          is_version1_(version_of(input.bytes, input.name()) == 1),
          reader_("", input.name()) {
        if (is_version1_) return;
        read_table(paths_tag, paths_, [&] { return next_path(); });
        read_table(pictures_tag, pictures_, [&] { return next_picture(); });
        read_table(building_arts_tag, arts_, [&] { return next_art(); });
    }

    bool is_version1() const { return is_version1_; }

    /// Reads the values that make up a chunk.
    template <class... Values>
    void read(std::string_view tag, Values&... values) {
        read_chunk(tag, [&] { (*this)(values...); });
    }

    std::vector<Chunk> unread_chunks() { return std::move(chunks_); }

    /// Reads a record's next fields. Those that it lacks keep their values.
    template <class... Values>
    void operator()(Values&&... values) {
        ((has_field() ? get(values) : void()), ...);
    }

private:
    struct Record {
        int required = 0;     ///< How many more fields it must have.
        std::size_t end = 0;  ///< In the chunk; 0 in version 1.
    };

    bool has_field() { return record_.required-- > 0 || reader_.offset() < record_.end; }

    template <class Read>
    void read_chunk(std::string_view tag, const Read& read_fields) {
        const auto chunk = std::find_if(chunks_.begin(), chunks_.end(),
                                        [&](const Chunk& c) { return c.tag == tag; });
        const std::string title = "the chunk \"" + std::string(tag) + '"';
        if (chunk == chunks_.end()) throw Error({input_.name()}, title + " is missing");
        content_ = chunk->content;
        chunks_.erase(chunk);
        reader_ = BinaryReader(content_.view(), input_.name());
        record_ = {first_fields_of_chunk(tag), is_version1_ ? 0 : content_.size()};
        try {
            read_fields();
            if (is_version1_ && reader_.remaining() > 0)
                reader_.fail("it is longer than its content");
        } catch (const Error& error) {
            throw Error({input_.name()},
                        "in " + title + ": " +
                            (error.place().file == input_.name() ? error.cause() : error.what()));
        }
    }

    template <class T, class Next>
    void read_table(std::string_view tag, std::vector<T>& table, const Next& next_entry) {
        read_chunk(tag, [&] {
            for (auto count = next_count(); count > 0; --count) table.push_back(next_entry());
        });
    }

    /// Calls `get_fields()` within a record, and skips the fields that it leaves.
    template <class GetFields>
    void get_record(int required, const GetFields& get_fields) {
        std::size_t end = 0;
        if (!is_version1_) {
            const std::uint64_t length = next_count();
            expect(length);
            end = reader_.offset() + length;
        }
        const Record outer = std::exchange(record_, {required, end});
        get_fields();
        record_ = outer;
        if (is_version1_) return;
        if (reader_.offset() > end) reader_.fail("a record is longer than it says");
        reader_.take(end - reader_.offset());
    }

    std::uint64_t next_count() {
        if (is_version1_) return reader_.read<std::uint64_t>();
        std::uint64_t count = 0;
        for (int shift = 0; shift < 63; shift += 7) {
            const auto byte = reader_.read<std::uint8_t>();
            count |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return count;
        }
        reader_.fail("a count is too long");
    }

    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }

    template <class T>
    void get(T& value) {
        if constexpr (std::is_arithmetic_v<T>) {
            value = reader_.read<T>();
        } else if constexpr (std::is_enum_v<T>) {
            value = static_cast<T>(reader_.read<std::uint8_t>());
            if (value > last(value)) reader_.fail("a kind of thing is unknown");
        } else {
            get_record(first_fields(&value), [&] { fields(*this, value); });
        }
    }

    void get(bool& value) { value = reader_.read<std::uint8_t>() != 0; }
    void get(double& value) {
        value = reader_.read<double>();
        if (!std::isfinite(value)) reader_.fail("a number is not finite");
    }

    std::string_view take_counted() { return reader_.take(next_count()); }
    void get(std::string& text) { text = take_counted(); }
    void get(Bytes& bytes) { bytes = content_.slice(take_counted()); }
    void get(WangId& id) { fill(std::span<std::uint8_t>(id)); }

    template <class T>
    void fill(std::span<T> values) {
        const std::string_view bytes = reader_.take(values.size_bytes());
        if (!bytes.empty())
            std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
    }

    /// Throws unless that many bytes are left.
    void expect(std::size_t bytes) {
        if (bytes > reader_.remaining()) reader_.take(bytes);
    }

    /// Reads the number of a table's entry. Version 1 has each entry after its first number.
    template <class T, class Next>
    T numbered(std::vector<T>& table, const Next& next_entry) {
        const std::uint64_t number = is_version1_ ? reader_.read<std::uint32_t>() : next_count();
        if (is_version1_ && number == table.size()) table.push_back(next_entry());
        if (number >= table.size()) reader_.fail("a reference leads nowhere");
        return table[number];
    }

    std::string next_path() {
        const auto text = next<std::string>();
        const bool rebased = input_.path != "-" && is_path(text);
        return rebased ? utf8(resolve_path(input_.path.parent_path(), text)) : text;
    }
    Picture next_picture() {
        auto image = next<Image>();
        if (image.bounds().corner() != PixelPos{})
            reader_.fail("a picture does not start at (0,0)");
        return Picture::embed(std::move(image));
    }
    std::shared_ptr<const BuildingArt> next_art() {
        return std::make_shared<const BuildingArt>(next<BuildingArt>());
    }

    void get(FileName<std::string>& name) {
        name.text = numbered(paths_, [&] { return next_path(); });
    }
    void get(Path& path) {
        std::string text;
        FileName name{text};
        get(name);
        path = path_from_utf8(text);
    }

    template <class Space, class T>
    void get(Point<Space, T>& point) {
        point = {next<T>(), next<T>()};
    }
    template <class Space>
    void get(Rect<Space>& rect) {
        rect = {next<int>(), next<int>(), next<int>(), next<int>()};
        check(rect);
    }
    template <class Space>
    void check(Rect<Space> rect) {
        constexpr int farthest = 1 << 29;
        const auto [low, high] = std::minmax({rect.x, rect.y, rect.width, rect.height});
        if (low < -farthest || high > farthest || rect.width < 0 || rect.height < 0) {
            reader_.fail("a rectangle is out of range");
        }
    }
    template <class T, class Space>
    void get(Grid<T, Space>& grid) {
        Rect<Space> bounds{next<int>(), next<int>(), next<int>(), next<int>()};
        const bool sparse = std::is_same_v<Space, TileSpace> && bounds.height < 0 &&
                            bounds.height >= -limits::side.most &&
                            bounds.width <= limits::side.most;
        if (sparse) bounds.height = -bounds.height;
        check(bounds);
        if (!sparse) {
            expect(bounds.area() * sizeof(T));
            grid = Grid<T, Space>(bounds);
            return fill(grid.values());
        }
        limits::layers.check(++sparse_grids_, {input_.name()});
        grid = Grid<T, Space>::sparse(bounds);
        for (int y = bounds.y; y < bounds.bottom(); ++y) {
            if (next<bool>()) fill(grid.row(y));
        }
    }
    template <class T>
    void get(std::optional<T>& value) {
        if (next<bool>()) value = next<T>();
    }
    template <class T>
    void get(std::vector<T>& values) {
        const std::uint64_t count = next_count();
        expect(count);
        if constexpr (std::is_same_v<T, Layer>)
            limits::layers.check(layers_ += count, {input_.name()});
        if constexpr (std::is_same_v<T, Object> || std::is_same_v<T, Region> ||
                      std::is_same_v<T, Entity> || std::is_same_v<T, Building>) {
            limits::objects.check(count, {input_.name()});
        }
        for (std::uint64_t i = 0; i < count; ++i) get(values.emplace_back());
    }
    template <class Key, class T>
    void get(std::map<Key, T>& values) {
        for (auto count = next_count(); count > 0; --count) {
            const Key key = next<Key>();
            values[key] = next<T>();
        }
    }

    void get(Layer& layer) {
        limits::nesting.check(depth_++, {input_.name()});
        get<Layer>(layer);
        --depth_;
    }

    void get(std::shared_ptr<const Tileset>& tileset) {
        tileset = std::make_shared<const Tileset>(next<Tileset>());
    }
    void get(std::shared_ptr<const BuildingArt>& art) {
        art = numbered(arts_, [&] { return next_art(); });
    }
    void get(SharedConventions& conventions) {
        conventions = shared_conventions(next<Declaration>(), *input_.options.cache);
    }

    void get(Picture& picture) {
        if (!next<bool>()) return;
        if (next<bool>()) {
            picture = numbered(pictures_, [&] { return next_picture(); });
            return;
        }
        const auto file = next<Path>();
        if (file.empty()) reader_.fail("a picture has no file");
        picture = shared_picture(file, next<std::optional<Rgba>>(), input_.options);
        input_.journal.files.push_back(file);
    }

    void get(Cells& cells) {
        get_record(0, [&] { get_planes(cells); });
    }
    void get_planes(Cells& cells) {
        const auto bounds = next<CellRect>();
        limits::side.check(std::max(bounds.width, bounds.height), {input_.name()});
        expect(bounds.area() / 4);
        if (!bounds.empty()) cells = Cells(bounds);
        for (BitGrid* plane : {&cells.walk_blocked(), &cells.fly_blocked()}) {
            for (int y = bounds.y; !bounds.empty() && y < bounds.bottom(); ++y) {
                const auto row = plane->row(y);
                fill(row);
                row.back() &= ~std::uint64_t{0} >> (-bounds.width & 63);
            }
        }
        if (next<bool>()) fill(cells.edit_heights().values());
        if (next<bool>()) {
            expect(bounds.area() * sizeof(int));
            fill(cells.edit_roofs().values());
        }
        if (has_field() && next<bool>()) {
            expect(bounds.area());
            fill(cells.edit_barred().values());
            for (std::uint8_t& sides : cells.edit_barred().values()) sides &= side::all;
        }
    }

    const Input& input_;
    std::vector<Chunk> chunks_;  ///< Those not read yet.
    int sparse_grids_ = 0;
    bool is_version1_;
    Bytes content_;
    BinaryReader reader_;
    Record record_;
    std::int64_t layers_ = 0;
    int depth_ = 0;
    std::vector<std::string> paths_;
    std::vector<Picture> pictures_;
    std::vector<std::shared_ptr<const BuildingArt>> arts_;
};

}  // namespace libmap::scene_file
