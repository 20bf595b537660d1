#pragma once

#include <map>
#include <utility>

#include "libmap/core/binary.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/formats/scene/fields.hpp"

namespace libmap::scene_file {

/// Turns values into bytes. A path, embedded picture or kind of building is a number, followed by
/// its content only the first time; the numbering runs through all the chunks of a file.
class Encoder {
public:
    /// Paths are made relative to `folder`; with none, they stay as they are.
    explicit Encoder(std::optional<Path> folder) : folder_(std::move(folder)) {}

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    /// What was encoded since the last call.
    Bytes take() { return Bytes(std::exchange(out_, {})); }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (std::is_arithmetic_v<T>) {
            append_binary(out_, value);
        } else if constexpr (std::is_enum_v<T>) {
            put(static_cast<std::uint8_t>(value));
        } else {
            fields(*this, value);
        }
    }

    template <class T>
    void put_raw(std::span<const T> values) {
        if (!values.empty())
            out_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    }

    /// Writes the number of `key`, and tells whether it is new.
    template <class Key>
    bool put_number(std::map<Key, std::uint32_t>& known, const Key& key) {
        const auto [entry, added] =
            known.try_emplace(key, static_cast<std::uint32_t>(known.size()));
        put(entry->second);
        return added;
    }

    void put_count(std::size_t count) { put(static_cast<std::uint64_t>(count)); }
    void put(std::string_view text) {
        put_count(text.size());
        out_ += text;
    }
    void put(const std::string& text) { put(std::string_view(text)); }
    void put(const Bytes& bytes) { put(bytes.view()); }
    void put(const WangId& id) { put_raw(std::span<const std::uint8_t>(id)); }

    void put(const FileName<const std::string>& name) {
        if (!put_number(paths_, name.text)) return;
        const bool rebased = folder_ && is_path(name.text);
        put(rebased ? relative_reference(path_from_utf8(name.text), *folder_) : name.text);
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
        put(grid.bounds());
        put_raw(grid.values());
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
    template <class T>
    void put(const std::map<int, T>& values) {
        put_count(values.size());
        for (const auto& [key, value] : values) (*this)(key, value);
    }

    void put(const std::shared_ptr<const Tileset>& tileset) { put(*tileset); }
    void put(const std::shared_ptr<const BuildingArt>& art) {
        if (put_number(arts_, art.get())) put(*art);
    }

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
        if (put_number(pictures_, std::pair(image.bounds().width, hash_bytes(bytes)))) put(image);
    }

    void put(const Cells& cells) {
        put(cells.bounds());
        for (const BitGrid* plane : {&cells.walk_blocked(), &cells.fly_blocked()}) {
            for (int y = cells.bounds().y; y < cells.bounds().bottom(); ++y) put_raw(plane->row(y));
        }
        put_plane(cells.heights());
        put_plane(cells.roofs());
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
    std::map<std::string, std::uint32_t> paths_;
    std::map<std::pair<int, std::uint64_t>, std::uint32_t> pictures_;
    std::map<const BuildingArt*, std::uint32_t> arts_;
};

}  // namespace libmap::scene_file
