#pragma once

#include <cmath>
#include <map>

#include "libmap/core/binary.hpp"
#include "libmap/core/limits.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/scene/chunks.hpp"
#include "libmap/formats/scene/fields.hpp"

namespace libmap::scene_file {

/// The inverse of `Encoder`. It allocates only for data that is there.
class Decoder {
public:
    explicit Decoder(const Input& input) : input_(input), reader_("", input.name()) {}

    /// Reads the values that make up a chunk.
    template <class... Values>
    void read(const Chunk& chunk, Values&... values) {
        content_ = chunk.content;
        reader_ = BinaryReader(content_.view(), input_.name());
        try {
            (get(values), ...);
            if (reader_.remaining() > 0) reader_.fail("it is longer than its content");
        } catch (const Error& error) {
            throw Error(error.place(), "in the chunk \"" + chunk.tag + "\": " + error.cause());
        }
    }

    template <class... Values>
    void operator()(Values&&... values) {
        (get(values), ...);
    }

private:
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
            fields(*this, value);
        }
    }

    void get(bool& value) { value = reader_.read<std::uint8_t>() != 0; }
    void get(double& value) {
        value = reader_.read<double>();
        if (!std::isfinite(value)) reader_.fail("a number is not finite");
    }

    std::string_view take_counted() { return reader_.take(reader_.read<std::uint64_t>()); }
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
    void expect(std::size_t bytes) const { BinaryReader(reader_).take(bytes); }

    /// Reads a number, and `make()` if it is a new one.
    template <class T, class Make>
    T numbered(std::vector<T>& known, const Make& make) {
        const auto number = reader_.read<std::uint32_t>();
        if (number > known.size()) reader_.fail("a reference leads nowhere");
        if (number == known.size()) known.push_back(make());
        return known[number];
    }

    void get(FileName<std::string>& name) {
        name.text = numbered(paths_, [&] {
            const auto text = next<std::string>();
            const bool rebased = input_.path != "-" && is_path(text);
            return rebased ? utf8(resolve_path(input_.path.parent_path(), text)) : text;
        });
    }
    void get(Path& path) {
        std::string text;
        (*this)(FileName{text});
        path = path_from_utf8(text);
    }

    template <class Space, class T>
    void get(Point<Space, T>& point) {
        (*this)(point.x, point.y);
    }
    template <class Space>
    void get(Rect<Space>& rect) {
        (*this)(rect.x, rect.y, rect.width, rect.height);
        constexpr int farthest = 1 << 29;
        const auto [low, high] = std::minmax({rect.x, rect.y, rect.width, rect.height});
        if (low < -farthest || high > farthest || rect.width < 0 || rect.height < 0) {
            reader_.fail("a rectangle is out of range");
        }
    }
    template <class T, class Space>
    void get(Grid<T, Space>& grid) {
        const auto bounds = next<Rect<Space>>();
        expect(bounds.area() * sizeof(T));
        grid = Grid<T, Space>(bounds);
        fill(grid.values());
    }
    template <class T>
    void get(std::optional<T>& value) {
        if (next<bool>()) value = next<T>();
    }
    template <class T>
    void get(std::vector<T>& values) {
        const auto count = reader_.read<std::uint64_t>();
        expect(count);
        if constexpr (std::is_same_v<T, Layer>)
            limits::layers.check(layers_ += count, {input_.name()});
        if constexpr (std::is_same_v<T, Object> || std::is_same_v<T, Region> ||
                      std::is_same_v<T, Entity> || std::is_same_v<T, Building>) {
            limits::objects.check(count, {input_.name()});
        }
        for (std::uint64_t i = 0; i < count; ++i) get(values.emplace_back());
    }
    template <class T>
    void get(std::map<int, T>& values) {
        for (auto count = reader_.read<std::uint64_t>(); count > 0; --count) {
            const int key = next<int>();
            values[key] = next<T>();
        }
    }

    void get(Layer& layer) {
        limits::nesting.check(depth_++, {input_.name()});
        fields(*this, layer);
        --depth_;
    }

    void get(std::shared_ptr<const Tileset>& tileset) {
        tileset = std::make_shared<const Tileset>(next<Tileset>());
    }
    void get(std::shared_ptr<const BuildingArt>& art) {
        art = numbered(arts_,
                       [&] { return std::make_shared<const BuildingArt>(next<BuildingArt>()); });
    }

    void get(Picture& picture) {
        if (!next<bool>()) return;
        if (next<bool>()) {
            picture = numbered(pictures_, [&] {
                auto image = next<Image>();
                if (image.bounds().corner() != PixelPos{})
                    reader_.fail("a picture does not start at (0,0)");
                return Picture::embed(std::move(image));
            });
            return;
        }
        const auto file = next<Path>();
        if (file.empty()) reader_.fail("a picture has no file");
        picture = shared_picture(file, next<std::optional<Rgba>>(), input_.options);
        input_.journal.files.push_back(file);
    }

    void get(Cells& cells) {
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
    }

    const Input& input_;
    Bytes content_;
    BinaryReader reader_;
    std::int64_t layers_ = 0;
    int depth_ = 0;
    std::vector<std::string> paths_;
    std::vector<Picture> pictures_;
    std::vector<std::shared_ptr<const BuildingArt>> arts_;
};

}  // namespace libmap::scene_file
