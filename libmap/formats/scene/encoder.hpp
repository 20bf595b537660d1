#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "libmap/core/binary.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/formats/scene/fields.hpp"

namespace libmap::scene_file {

/// Turns values into bytes. A path, embedded picture or kind of building is a number into a table,
/// so a reader that skips one misses nothing that it needs later.
class Encoder {
public:
    /// Paths are made relative to `folder`; with none, they stay as they are.
    explicit Encoder(std::optional<Path> folder) : folder_(std::move(folder)) {}

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    template <class... Values>
    void write(std::string_view tag, const Values&... values) {
        (put(values), ...);
        chunks_.push_back({std::string(tag), Bytes(std::exchange(out_, {}))});
    }

    /// The chunks that were written, followed by the tables.
    std::vector<SceneChunk> finish() {
        // Each of these may add to the later ones.
        write(building_arts_tag, arts_.entries);
        write(pictures_tag, pictures_.entries);
        write(paths_tag, paths_.entries);
        return std::move(chunks_);
    }

private:
    template <class Key, class Entry>
    struct Table {
        std::map<Key, std::size_t> numbers;
        std::vector<Entry> entries;
    };

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_arithmetic_v<T>) {
            append_binary(out_, value);
        } else if constexpr (std::is_enum_v<T>) {
            put(static_cast<std::uint8_t>(value));
        } else {
            constexpr bool bulky = std::is_same_v<T, Layer> || std::is_same_v<T, Source>;
            put_record(bulky, [&] { fields(*this, value); });
        }
    }
    template <class T>
    void put(const T* entry) {
        put(*entry);
    }

    /// Seven bits to a byte, lowest first, in at least `width` bytes.
    static void append_count(std::string& out, std::size_t count, std::size_t width = 1) {
        for (std::size_t used = 1; count > 0x7F || used < width; ++used, count >>= 7)
            out += static_cast<char>(count | 0x80);
        out += static_cast<char>(count);
    }

    /// Writes the length of what `put_fields()` writes, before it. A bulky record gets room for a
    /// long length, so that it need not be moved.
    template <class PutFields>
    void put_record(bool bulky, const PutFields& put_fields) {
        const std::size_t start = out_.size();
        const std::size_t room = bulky ? 5 : 1;
        out_.append(room, '\0');
        put_fields();
        std::string length;
        append_count(length, out_.size() - start - room, room);
        out_.replace(start, room, length);
    }

    template <class T>
    void put_raw(std::span<const T> values) {
        if (!values.empty())
            out_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    }

    /// Writes the number of `key`, whose entry is `make()` if the table lacks it.
    template <class Key, class Entry, class Make>
    void put_number(Table<Key, Entry>& table, const Key& key, const Make& make) {
        const auto [known, added] = table.numbers.try_emplace(key, table.entries.size());
        if (added) table.entries.push_back(make());
        put_count(known->second);
    }

    void put_count(std::size_t count) { append_count(out_, count); }
    void put(std::string_view text) {
        put_count(text.size());
        out_ += text;
    }
    void put(const std::string& text) { put(std::string_view(text)); }
    void put(const Bytes& bytes) { put(bytes.view()); }
    void put(const WangId& id) { put_raw(std::span<const std::uint8_t>(id)); }

    void put(const FileName<const std::string>& name) {
        put_number(paths_, name.text, [&] {
            const bool rebased = folder_ && is_path(name.text);
            return rebased ? relative_reference(path_from_utf8(name.text), *folder_) : name.text;
        });
    }
    void put(const Path& path) {
        const std::string text = utf8(path);
        put(FileName{text});
    }

    template <class Space, class T>
    void put(const Point<Space, T>& point) {
        (*this)(point.x, point.y);
    }
    template <class Space>
    void put(const Rect<Space>& rect) {
        (*this)(rect.x, rect.y, rect.width, rect.height);
    }
    template <class T, class Space>
    void put(const Grid<T, Space>& grid) {
        const Rect<Space> bounds = grid.bounds();
        if (!grid.is_sparse()) {
            put(bounds);
            return put_raw(grid.values());
        }
        (*this)(bounds.x, bounds.y, bounds.width, -bounds.height);
        for (int y = bounds.y; y < bounds.bottom(); ++y) {
            put(!grid.is_untouched(y));
            if (!grid.is_untouched(y)) put_raw(grid.row(y));
        }
    }
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }
    template <class T>
    void put(const std::vector<T>& values) {
        put_count(values.size());
        for (const T& value : values) put(value);
    }
    template <class Key, class T>
    void put(const std::map<Key, T>& values) {
        put_count(values.size());
        for (const auto& [key, value] : values) (*this)(key, value);
    }

    void put(const std::shared_ptr<const Tileset>& tileset) { put(*tileset); }
    void put(const std::shared_ptr<const BuildingArt>& art) {
        put_number(arts_, art.get(), [&] { return art.get(); });
    }
    void put(const SharedConventions& conventions) { put(conventions->declaration); }

    void put(const Picture& picture) {
        put(static_cast<bool>(picture));
        if (!picture) return;
        put(picture.embedded());
        if (!picture.embedded()) {
            (*this)(picture.path(), picture.key());
            return;
        }
        const Image& image = picture.pixels();
        const std::string_view bytes(reinterpret_cast<const char*>(image.values().data()),
                                     image.values().size_bytes());
        put_number(pictures_, std::pair(image.bounds().width, hash_bytes(bytes)),
                   [&] { return &image; });
    }

    void put(const Cells& cells) {
        put_record(true, [&] {
            const CellRect bounds = cells.bounds();
            put(bounds);
            for (const BitGrid* plane : {&cells.walk_blocked(), &cells.fly_blocked()}) {
                for (int y = bounds.y; y < bounds.bottom(); ++y) put_raw(plane->row(y));
            }
            put_plane(cells.heights());
            put_plane(cells.roofs());
            put_plane(cells.barred());
        });
    }

    /// A plane of zeros is left out, so that equal scenes give equal bytes.
    template <class T>
    void put_plane(const Grid<T, CellSpace>& plane) {
        const auto values = plane.values();
        const bool used =
            std::any_of(values.begin(), values.end(), [](T value) { return value != 0; });
        put(used);
        if (used) put_raw(values);
    }

    std::optional<Path> folder_;
    std::string out_;
    std::vector<SceneChunk> chunks_;
    Table<std::string, std::string> paths_;
    Table<std::pair<int, std::uint64_t>, const Image*> pictures_;
    Table<const BuildingArt*, const BuildingArt*> arts_;
};

}  // namespace libmap::scene_file
