// What the page knows of the world, and how its coordinates relate. All maps lie on one plane of
// pixels, and a box on it is [x, y, width, height].
/* exported world, element, link, receive, touches, toLatLng, boundsOf, isNear, cellCentre, cellAt,
   cellCorners, cellSide, toGrid, spotAt, raise, loadDetails, loadFindings, loadRegions, worst,
   withoutExtension */
"use strict";

const world = JSON.parse(document.getElementById("index").textContent);
world.byName = new Map(world.maps.map(map => [map.name, map]));
world.stack = [...world.maps];  // Lowest first.

/** Findings name a map by its file, and people copy that. */
const withoutExtension = name => name.replace(/\.[a-z]+$/i, "");

/** Makes an element. Strings among the children stay text. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The address of a place; see `follow` in atlas.js for the fields. */
function link(fields) {
  return "#" + new URLSearchParams(fields).toString().replace(/%2C/g, ",");
}

// Data comes in scripts, since a page that is opened from the disk may fetch nothing else.
const scripts = new Map();

/** Each such script is one call of this. */
function receive(data) {
  document.currentScript.data = data;
}

/** A script's data. One that failed to load is tried again when it is next asked for. */
function load(path) {
  if (!scripts.has(path)) {
    scripts.set(path, new Promise((resolve, reject) => {
      const script = element("script", {src: path});
      script.onload = script.onerror = () => {
        script.remove();
        if (script.data) return resolve(script.data);
        scripts.delete(path);
        return reject(new Error(`${path} could not be loaded`));
      };
      document.head.append(script);
    }));
  }
  return scripts.get(path);
}

/** Makes sure that `map.loaded` has its `rows` of cells, its `barred` sides and its `regions`. */
async function loadDetails(map) {
  const {rows = "", barred = "", regions = []} = map.details ? await load(map.details) : {};
  const lists = text => text.split(";").slice(0, -1).map(list => list.split(" ").map(Number));
  if (!map.loaded) map.loaded = {rows: lists(rows), barred: lists(barred), regions};
}

const loadRegions = async () => world.regions ? load(world.regions) : [];
const loadFindings = async () => world.findings ? load(world.findings) : [];

const worst = findings =>
  ["error", "warning", "note"].find(level => findings.some(each => each.severity === level));

const touches = (a, b) =>
  a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];
const toLatLng = ([x, y]) => L.latLng(y, x);
const boundsOf = ([x, y, width, height]) => L.latLngBounds([y, x], [y + height, x + width]);

/** Whether a map is shown large enough for its details to be worth loading. */
const isNear = (map, zoom) => Math.max(map.box[2], map.box[3]) * 2 ** zoom >= 180;

/** Brings a map to the top. Tells whether another covered a part of it. */
function raise(map) {
  const covered =
    world.stack.slice(world.stack.indexOf(map) + 1).some(other => touches(map.box, other.box));
  if (covered) world.stack = [...world.stack.filter(other => other !== map), map];
  return covered;
}

function cellCentre({grid}, [x, y]) {
  return [0, 1].map(i => grid.origin[i] + x * grid.per_x[i] + y * grid.per_y[i] +
    (x & 1) * grid.odd_x[i] + (y & 1) * grid.odd_y[i]);
}

function cellCorners(map, cell) {
  const [x, y] = cellCentre(map, cell);
  return map.grid.corners.map(([dx, dy]) => [x + dx, y + dy]);
}

const cellArea = ({per_x: u, per_y: v}) => u[0] * v[1] - u[1] * v[0];
const cellSide = map => Math.sqrt(Math.abs(cellArea(map.grid)));

/** A point in cells and their fractions, as if no row or column were shifted. */
function toGrid({grid}, point) {
  const [x, y] = [point[0] - grid.origin[0], point[1] - grid.origin[1]];
  return [(x * grid.per_y[1] - y * grid.per_y[0]) / cellArea(grid),
    (y * grid.per_x[0] - x * grid.per_x[1]) / cellArea(grid)];
}

/** Of the cells around a point, the one whose centre is nearest. It may lie outside the map. */
function cellAt(map, point) {
  const [u, v] = toGrid(map, point);
  let best = null;
  for (let y = Math.round(v) - 1; y <= Math.round(v) + 1; y++) {
    for (let x = Math.round(u) - 1; x <= Math.round(u) + 1; x++) {
      const centre = toGrid(map, cellCentre(map, [x, y]));
      const distance = Math.hypot(centre[0] - u, centre[1] - v);
      if (!best || distance < best.distance) best = {cell: [x, y], distance};
    }
  }
  return best.cell;
}

/** The topmost `map` at a point, and its `cell` there; null between the maps. */
function spotAt(point) {
  for (const map of world.stack.filter(each => touches(each.box, [...point, 1e-6, 1e-6])).reverse()) {
    const cell = cellAt(map, point);
    if (touches(map.cells, [...cell, 1, 1])) return {map, cell};
  }
  return null;
}
