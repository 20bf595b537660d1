#include <fmt/core.h>

#include "libmap/core/text.hpp"
#include "libmap/render/pyramid.hpp"
#include "libmap/render/sidecar.hpp"

namespace libmap {
namespace {

constexpr std::string_view pyramid_style = R"css(
body { margin: 0; background: #14161c; color: #e8eaf0; font: 14px system-ui, sans-serif; }
#map { position: fixed; inset: 0; overflow: hidden; cursor: grab; touch-action: none; }
#map img { position: absolute; pointer-events: none; user-select: none; }
#map.close img { image-rendering: pixelated; }
aside { position: fixed; top: 12px; left: 12px; max-width: 60vw; padding: 10px 12px;
        border-radius: 6px; background: #14161cd9; overflow-wrap: anywhere; }
h1 { margin: 0 0 8px; font-size: 16px; }
button { min-width: 32px; height: 28px; border: 0; border-radius: 4px; background: #394052;
         color: inherit; font: inherit; cursor: pointer; }
p { margin: 6px 0 0; }
i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; }
)css";

constexpr std::string_view pyramid_script = R"js(
const map = document.getElementById("map");
const [width, height] = picture.size;
const tiles = new Map();
const pointers = new Map();
let left = 0, upper = 0, scale = 1;  // The picture's corner on the screen, and its size there.

const fitting = () => Math.min(map.clientWidth / width, map.clientHeight / height);

function place(image) {
  // Edges are rounded, not sizes, so that no gap opens between tiles.
  const {z, x, y} = image.tile;
  const span = side * 2 ** (deepest - z) * scale;
  const edge = (start, n) => Math.round((start + n * span) * devicePixelRatio) / devicePixelRatio;
  Object.assign(image.style, {
    left: edge(left, x) + "px", width: edge(left, x + 1) - edge(left, x) + "px",
    top: edge(upper, y) + "px", height: edge(upper, y + 1) - edge(upper, y) + "px"});
}

function tilesInSight() {
  const wanted = deepest + Math.ceil(Math.log2(scale * devicePixelRatio) - 0.1);
  const z = Math.max(0, Math.min(deepest, wanted));
  const span = side * 2 ** (deepest - z);
  const range = (start, screen, length) =>
    [Math.max(0, Math.floor(-start / scale / span)),
     Math.ceil(Math.min(length, (screen - start) / scale) / span)];
  const [x0, x1] = range(left, map.clientWidth, width);
  const [y0, y1] = range(upper, map.clientHeight, height);
  const found = new Map();
  for (let y = y0; y < y1; y++) {
    for (let x = x0; x < x1; x++) found.set(`${z}/${x}/${y}.png`, {z, x, y});
  }
  return found;
}

function draw() {
  const inSight = tilesInSight();
  for (const [name, tile] of inSight) {
    if (tiles.has(name)) continue;
    const image = Object.assign(new Image(), {src: name, alt: "", tile, onload: draw});
    tiles.set(name, map.appendChild(image));
  }
  // The tiles of the last level stay until those of the new one have come.
  const ready = [...inSight.keys()].every(name => tiles.get(name).complete);
  for (const [name, image] of tiles) {
    if (inSight.has(name) || (!ready && image.complete)) {
      place(image);
    } else {
      image.remove();
      tiles.delete(name);
    }
  }
  map.classList.toggle("close", scale > 1.5);
}

function pan(dx, dy) {
  const within = (start, screen, length) =>
    Math.max(screen / 2 - length * scale, Math.min(screen / 2, start));
  left = within(left + dx, map.clientWidth, width);
  upper = within(upper + dy, map.clientHeight, height);
  draw();
}

function zoom(factor, x = map.clientWidth / 2, y = map.clientHeight / 2) {
  const change = Math.max(fitting() / 2, Math.min(Math.max(8, fitting()), scale * factor)) / scale;
  scale *= change;
  pan((left - x) * (change - 1), (upper - y) * (change - 1));
}

function fit() {
  scale = fitting();
  left = (map.clientWidth - width * scale) / 2;
  upper = (map.clientHeight - height * scale) / 2;
  draw();
}

// Of the cells near the formula's inverse, the one whose centre is nearest.
function cellAt(px, py) {
  const {origin, per_x, per_y, odd_x, odd_y} = picture.cell_to_pixel;
  const area = per_x[0] * per_y[1] - per_x[1] * per_y[0];
  const steps = (dx, dy) =>
    [(dx * per_y[1] - dy * per_y[0]) / area, (dy * per_x[0] - dx * per_x[1]) / area];
  const [u, v] = steps(px - origin[0], py - origin[1]);
  let best, least = Infinity;
  for (let y = Math.round(v) - 1; y <= Math.round(v) + 1; y++) {
    for (let x = Math.round(u) - 1; x <= Math.round(u) + 1; x++) {
      const [du, dv] = steps(...[0, 1].map(i => (x & 1) * odd_x[i] + (y & 1) * odd_y[i]));
      const distance = Math.hypot(x + du - u, y + dv - v);
      if (distance < least) [best, least] = [[x, y], distance];
    }
  }
  const [x0, y0, columns, rows] = picture.cells;
  return best[0] >= x0 && best[1] >= y0 && best[0] < x0 + columns && best[1] < y0 + rows && best;
}

map.onpointerdown = event => {
  pointers.set(event.pointerId, event);
  map.setPointerCapture(event.pointerId);
};
map.onpointerup = map.onpointercancel = event => pointers.delete(event.pointerId);
map.onpointermove = event => {
  const last = pointers.get(event.pointerId);
  if (last) {
    pointers.set(event.pointerId, event);
    pan((event.x - last.x) / pointers.size, (event.y - last.y) / pointers.size);
    const other = [...pointers.values()].find(pointer => pointer !== event);
    const gap = from => Math.max(1, Math.hypot(from.x - other.x, from.y - other.y));
    if (other) zoom(gap(event) / gap(last), (event.x + other.x) / 2, (event.y + other.y) / 2);
  }
  const cell = cellAt((event.x - left) / scale, (event.y - upper) / scale);
  document.getElementById("cell").textContent = cell ? `cell ${cell}` : "";
};
map.addEventListener("wheel", event => {
  event.preventDefault();
  zoom(2 ** (-event.deltaY / (event.deltaMode ? 6 : 240)), event.x, event.y);
}, {passive: false});
map.ondblclick = event => zoom(2, event.x, event.y);

const keys = {
  "+": () => zoom(2), "=": () => zoom(2), "-": () => zoom(0.5), "0": fit,
  ArrowLeft: () => pan(100, 0), ArrowRight: () => pan(-100, 0),
  ArrowUp: () => pan(0, 100), ArrowDown: () => pan(0, -100)};
onkeydown = event => void (event.ctrlKey || event.metaKey || keys[event.key]?.());
for (const button of document.querySelectorAll("button")) button.onclick = keys[button.value];
onresize = draw;
fit();
)js";

}  // namespace

std::string pyramid_page(const View& view, const std::string& title,
                         std::span<const LegendEntry> legend) {
    std::string entries;
    for (const auto& [colour, text] : legend) {
        entries += fmt::format("<p><i style=\"background: rgb({}, {}, {})\"></i>{}</p>\n", colour.r,
                               colour.g, colour.b, escape_markup(text));
    }
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
<div id="map"></div>
<aside>
<h1>{0}</h1>
<button value="+" title="Zoom in">+</button>
<button value="-" title="Zoom out">&minus;</button>
<button value="0" title="Show the whole map">fit</button>
<span id="cell"></span>
{2}</aside>
<script>
"use strict";
const side = {3}, deepest = {4};
const picture = {5};{6}</script>
</html>
)",
                       escape_markup(title), pyramid_style, entries, pyramid_tile_side,
                       deepest_level(view.size), trim(sidecar_json(view, title, "{z}/{x}/{y}.png")),
                       pyramid_script);
}

}  // namespace libmap
