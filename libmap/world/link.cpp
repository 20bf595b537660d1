#include "libmap/world/link.hpp"

#include <fmt/core.h>

#include "libmap/core/error.hpp"
#include "libmap/core/text.hpp"
#include "libmap/nav/route_end.hpp"

namespace libmap {
namespace {

/// Whether the colon at `at` is that of a Windows drive, as in C:\maps.
bool is_drive_colon(std::string_view text, std::size_t at) {
    return at == 1 && text.size() > 2 && (text[2] == '/' || text[2] == '\\');
}

}  // namespace

Spot parse_spot(std::string_view text) {
    text = trim(text);
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || is_drive_colon(text, colon)) {
        if (const auto cell = parse_cell(text)) return {"", cell};
        if (!text.empty()) return {std::string(text), std::nullopt};
    } else if (const auto cell = parse_cell(text.substr(colon + 1)); cell && colon > 0) {
        return {std::string(trim(text.substr(0, colon))), cell};
    }
    throw Error(fmt::format(R"(expected MAP or MAP:X,Y, not "{}")", text));
}

Link parse_link(std::string_view text) {
    const std::size_t arrow = text.find("->");
    if (arrow != std::string_view::npos && arrow == text.rfind("->")) {
        const bool both_ways = arrow > 0 && text[arrow - 1] == '<';
        Link link{parse_spot(text.substr(0, both_ways ? arrow - 1 : arrow)),
                  parse_spot(text.substr(arrow + 2)), both_ways};
        if (!link.from.map.empty() && !link.to.map.empty()) return link;
    }
    throw Error(
        fmt::format(R"(expected a link such as "a -> b" or "a:3,4 -> b:9,9", not "{}")", text));
}

std::string to_string(const Spot& spot) {
    if (!spot.cell) return spot.map;
    return fmt::format("{}{}{},{}", spot.map, spot.map.empty() ? "" : ":", spot.cell->x,
                       spot.cell->y);
}

std::string to_string(const Link& link) {
    return to_string(link.from) + (link.both_ways ? " <-> " : " -> ") + to_string(link.to);
}

}  // namespace libmap
