#include "libmap/formats/server/nav_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/binary.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/losses.hpp"
#include "libmap/formats/server/cell_rows.hpp"

namespace libmap::server {
namespace {

using NavCell = std::uint32_t;
constexpr std::size_t nav_header_size = 4;

Size nav_size(std::string_view bytes) {
    if (bytes.size() < nav_header_size) return {};
    return {value_at<std::uint16_t>(bytes, 0), value_at<std::uint16_t>(bytes, 1)};
}

std::uint64_t nav_length(Size size) {
    return nav_header_size + CellRect::of(size).area() * std::uint64_t{sizeof(NavCell)};
}

std::string_view nav_row(std::string_view bytes, int y) {
    return bytes.substr(nav_length({nav_size(bytes).width, y}));
}

/// The file that the scene came from; empty if there is none.
std::string_view stored_nav(const Scene& scene) {
    const Source* source = find_source(scene, "nav");
    const auto bytes = source ? source->bytes.view() : std::string_view{};
    return bytes.size() == nav_length(nav_size(bytes)) ? bytes : std::string_view{};
}

Match match_nav(const Probe& probe) {
    const Size size = nav_size(probe.head);
    if (probe.extension != ".map" && !CellRect::of(size).empty() &&
        nav_length(size) == probe.length) {
        return Match::by_length;
    }
    return probe.extension == ".nav" ? Match::by_name : Match::no;
}

Scene read_nav(const Input& input) { return decode_nav(input.path, input.name(), input.bytes); }

std::vector<FileContent> write_nav(const Scene& scene, const Output& output) {
    return {{output.path, encode_nav(scene)}};
}

}  // namespace

Scene decode_nav(const Path& path, const std::string& name, const Bytes& bytes) {
    if (bytes.size() < nav_header_size) {
        throw Error({name},
                    bytes.size() ? "the file is cut off in its header" : "the file is empty");
    }
    const Size size = nav_size(bytes.view());
    if (bytes.size() != nav_length(size)) {
        throw Error(
            {name},
            fmt::format("the file is {}, or no .nav: {}x{} cells take {} bytes, and it has {}",
                        bytes.size() < nav_length(size) ? "cut off" : "too long", size.width,
                        size.height, nav_length(size), bytes.size()));
    }
    Scene scene = scene_of_cells(size.width, size.height, {name});
    for (int y = 0; y < size.height; ++y) {
        read_row<NavCell>(nav_row(bytes.view(), y), y, scene.cells,
                          [](NavCell value) -> std::uint8_t { return value != 0 ? solid : 0; });
    }
    scene.closed_border = true;
    scene.sources.push_back({"nav", path, bytes});
    return scene;
}

Bytes encode_nav(const Scene& scene) {
    const BitGrid& blocked = require_cells(scene).walk_blocked();
    const CellRect bounds = blocked.bounds();
    const std::string_view old = stored_nav(scene);
    const Size old_size = nav_size(old);

    std::string out;
    out.reserve(nav_length(bounds.size()));
    append_binary(out, static_cast<std::uint16_t>(bounds.width));
    append_binary(out, static_cast<std::uint16_t>(bounds.height));
    std::vector<NavCell> row(bounds.width);
    for (int y = 0; y < bounds.height; ++y) {
        const int kept = y < old_size.height ? old_size.width : 0;
        const auto old_row = kept > 0 ? nav_row(old, y) : std::string_view{};
        for (int x = 0; x < bounds.width; ++x) {
            // A cell that was blocked by a value other than 1 keeps it.
            const NavCell before = x < kept ? value_at<NavCell>(old_row, x) : 0;
            row[x] = blocked[bounds.corner() + CellPos{x, y}] ? std::max<NavCell>(before, 1) : 0;
        }
        out.append(reinterpret_cast<const char*>(row.data()), row.size() * sizeof(NavCell));
    }
    return Bytes(std::move(out));
}

void note_nav_values(const Scene& scene, std::string_view format, const Output& output) {
    if (format == "scn") return;  // It writes the .nav as its companion.
    const std::string_view old = stored_nav(scene);
    std::size_t count = 0;
    for (std::size_t at = nav_header_size; at < old.size(); at += sizeof(NavCell)) {
        if (value_at<NavCell>(old.substr(at), 0) > 1) ++count;
    }
    if (count == 0) return;
    note_loss(output, fmt::format("the {} format drops the .nav values above 1 of {}", format,
                                  counted(count, "blocked cell")));
}

}  // namespace libmap::server

const libmap::Format libmap::nav_format{
    .name = "nav",
    .extension = ".nav",
    .match = server::match_nav,
    .read = server::read_nav,
    .write = server::write_nav,
    .carries = Carries{.closed_border = true},
    .note_source_losses = server::note_nav_values,
};
