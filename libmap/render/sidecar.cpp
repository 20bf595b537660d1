#include "libmap/render/sidecar.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libmap/core/text.hpp"

namespace libmap {
namespace {

std::string sidecar_text(const std::string& text) {
    std::string quoted = "\"";
    for (const char byte : is_valid_utf8(text) ? text : printable(text)) {
        const int code = static_cast<unsigned char>(byte);
        if (code < ' ' || byte == '"' || byte == '\\' || byte == '<' || byte == '&') {
            quoted += fmt::format("\\u{:04x}", code);
        } else {
            quoted += byte;
        }
    }
    return quoted + '"';
}

std::string sidecar_pair(PixelPoint point) {
    // Adding 0 turns -0 into 0.
    const auto tidy = [](double value) { return std::round(value * 1e9) / 1e9 + 0.0; };
    return fmt::format("[{}, {}]", tidy(point.x), tidy(point.y));
}

template <class Space>
std::string sidecar_rect(Rect<Space> rect) {
    return fmt::format("[{}, {}, {}, {}]", rect.x, rect.y, rect.width, rect.height);
}

}  // namespace

std::string sidecar_json(const View& view, const std::string& map, const std::string& image) {
    const CellFormula formula = cell_formula(view);
    return fmt::format(R"({{
  "map": {},
  "image": {},
  "size": [{}, {}],
  "cells": {},
  "map_pixels": {},
  "cell_to_pixel": {{
    "origin": {},
    "per_x": {},
    "per_y": {},
    "odd_x": {},
    "odd_y": {}
  }}
}}
)",
                       sidecar_text(map), sidecar_text(image), view.size.width, view.size.height,
                       sidecar_rect(view.cells), sidecar_rect(view.area),
                       sidecar_pair(formula.origin), sidecar_pair(formula.per_x),
                       sidecar_pair(formula.per_y), sidecar_pair(formula.odd_x),
                       sidecar_pair(formula.odd_y));
}

}  // namespace libmap
