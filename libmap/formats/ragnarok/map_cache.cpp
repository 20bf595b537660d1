#include "libmap/formats/ragnarok/map_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "libmap/core/binary.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/ragnarok/ragnarok.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/server/cell_rows.hpp"
#include "libmap/scene/map_path.hpp"

namespace libmap::ragnarok {
namespace {

constexpr std::size_t cache_header_size = 8;  // The file's size, the count, and padding.
constexpr std::size_t name_field_size = longest_map_name + 1;
constexpr std::size_t entry_header_size = name_field_size + 8;

std::string_view name_in(std::string_view field) { return field.substr(0, field.find('\0')); }

bool is_plain_name(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
}

/// There is no magic, so this looks for a name that is followed by zlib's first byte.
Match match_map_cache(const Probe& probe) {
    const std::string_view head = probe.head;
    if (head.size() < cache_header_size) return Match::no;
    const bool is_dat = probe.extension == ".dat";
    const bool size_fits = server::value_at<std::uint32_t>(head, 0) == probe.length;
    constexpr std::size_t first_data = cache_header_size + entry_header_size;
    if ((is_dat || size_fits) && head.size() > first_data && head[first_data] == '\x78' &&
        is_plain_name(name_in(head.substr(cache_header_size, name_field_size)))) {
        return Match::by_content;
    }
    return is_dat && size_fits ? Match::by_length : Match::no;
}

std::shared_ptr<const MapCache> map_cache_of(const Input& input) {
    return input.parsed<MapCache>([&] { return MapCache(input.path, input.bytes); });
}

std::vector<MapEntry> list_map_cache(const Input& input) {
    const auto cache = map_cache_of(input);
    if (cache->damage()) input.journal.findings.push_back(*cache->damage());
    std::vector<MapEntry> maps;
    for (const MapCache::Entry& entry : cache->entries()) maps.push_back({.name = entry.name});
    return maps;
}

Scene read_map_cache(const Input& input) { return map_cache_of(input)->read(input.map); }

/// All of an entry that follows its name.
std::string encode_entry(const CellTypes& types) {
    const std::string packed = deflate_types(types);
    std::string out;
    append_binary(out, static_cast<std::int16_t>(types.size.width));
    append_binary(out, static_cast<std::int16_t>(types.size.height));
    append_binary(out, static_cast<std::uint32_t>(packed.size()));
    return out + packed;
}

Bytes with_its_size(std::string cache) {
    const auto size = static_cast<std::uint32_t>(cache.size());
    std::memcpy(cache.data(), &size, sizeof size);
    return Bytes(std::move(cache));
}

std::vector<FileContent> write_map_cache(const Scene& scene, const Output& output) {
    std::string name = short_name(scene);
    if (!is_plain_name(name) || name.size() > longest_map_name) {
        throw Error({utf8(output.path)},
                    fmt::format(R"(a map in a cache needs a name of 1 to {} letters, not "{}")",
                                longest_map_name, name));
    }
    name.resize(name_field_size);
    std::string out(sizeof(std::uint32_t), '\0');
    append_binary<std::uint32_t>(out, 1);  // The count, with its padding.
    out += name + encode_entry(types_of(scene, stored_types(scene), output));
    return {{output.path, with_its_size(std::move(out))}};
}

std::vector<FileContent> write_back_map_cache(std::span<const Scene* const> scenes,
                                              const Output& output) {
    const Source& source = *find_source(*scenes.front(), map_cache_format.name);
    const MapCache cache(source.path, source.bytes);
    std::map<std::string_view, std::string> changed;
    for (const Scene* scene : scenes) {
        if (find_source(*scene, map_cache_format.name)->path != source.path)
            throw Error({utf8(output.path)}, "the maps come from several caches; name just one");
        const CellTypes before = cache.types_of(scene->name);
        const CellTypes types = types_of(*scene, before, output);
        if (types != before) changed[scene->name] = encode_entry(types);
    }
    if (changed.empty()) return {{output.path, source.bytes}};

    const std::string_view old = source.bytes.view();
    std::string out;
    std::size_t copied = 0;
    for (const MapCache::Entry& entry : cache.entries()) {
        const auto found = changed.find(entry.name);
        if (found == changed.end()) continue;
        out += old.substr(copied, entry.offset + name_field_size - copied);
        out += found->second;
        copied = entry.offset + entry_header_size + entry.packed.size();
    }
    out += old.substr(copied);
    return {{output.path, with_its_size(std::move(out))}};
}

void note_map_cache_losses(const Scene& scene, std::string_view other, const Output& output) {
    note_lost_types(scene, map_cache_format, other, output);
}

}  // namespace

MapCache::MapCache(Path file, Bytes bytes) : file_(std::move(file)), bytes_(std::move(bytes)) {
    BinaryReader reader(bytes_.view(), utf8(file_));
    std::string part = "its header";
    try {
        const int count = server::value_at<std::uint16_t>(reader.take(cache_header_size), 2);
        for (int number = 1; number <= count; ++number) {
            part = fmt::format("map {} of {}", number, count);
            Entry entry{.offset = reader.offset()};
            entry.name = printable(name_in(reader.take(name_field_size)));
            entry.size = {reader.read<std::int16_t>(), reader.read<std::int16_t>()};
            const auto length = reader.read<std::uint32_t>();
            if (length <= reader.remaining()) entry.packed = reader.take(length);
            const bool is_cut = entry.packed.size() != length;
            if (!entry.name.empty() && by_name_.emplace(entry.name, entries_.size()).second)
                entries_.push_back(std::move(entry));
            if (is_cut) reader.take(length);
        }
    } catch (const Error& error) {
        damage_ = make_finding(rules::cache_damaged, error.place(),
                               fmt::format("in {}, {}", part, error.cause()));
    }
}

const MapCache::Entry* MapCache::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : &entries_[found->second];
}

CellTypes MapCache::types_of(std::string_view name) const {
    const Place place{utf8(file_)};
    const Entry* entry = find(name);
    if (damage_ && (entry == nullptr || entry->packed.empty())) {
        throw Error(place, fmt::format(R"(at byte {}: the file is cut off, and lacks the map "{}")",
                                       bytes_.size(), name));
    }
    if (entry == nullptr) throw Error(place, fmt::format(R"(it has no map "{}")", name));
    return inflate_types(entry->size, entry->packed, place,
                         fmt::format(R"(at byte {}, in the map "{}")", entry->offset, name));
}

Scene MapCache::read(std::string_view name) const {
    Scene scene = scene_of_types(types_of(name), {utf8(file_)});
    scene.sources.push_back({std::string(map_cache_format.name), file_, bytes_});
    return scene;
}

}  // namespace libmap::ragnarok

const libmap::Format libmap::map_cache_format{
    .name = "map-cache",
    .other_extensions = {".dat"},
    .match = ragnarok::match_map_cache,
    .list = ragnarok::list_map_cache,
    .read = ragnarok::read_map_cache,
    .write = ragnarok::write_map_cache,
    .write_back = ragnarok::write_back_map_cache,
    .carries = ragnarok::carried_by_types,
    .note_source_losses = ragnarok::note_map_cache_losses,
};
