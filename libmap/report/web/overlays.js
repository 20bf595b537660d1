// Walls, areas and the shapes of regions, drawn from each map's details.
/* global world, touches, isNear, loadDetails, cellCentre, cellCorners, toGrid, CanvasLayer */
/* exported isShown, overlayLayer, areaAt, regionsAt */
"use strict";

const REGION_COLOURS = {portal: "#46dcff", spawn: "#ff8c3c", start: "#78ff78", trigger: "#ffe650"};
const SIDES = [[-1, 0], [1, 0], [0, -1], [0, 1]];  // In the order of their bits.

const isShown = name => document.getElementById("switches").elements[name].checked;

/** A row is a list of lengths and areas by turns. Area 0 is blocked, and the others count from 1. */
function* runsOf(map, y) {
  const row = map.loaded.rows[y - map.cells[1]] || [];
  for (let i = 0, left = map.cells[0]; i < row.length; left += row[i], i += 2) {
    yield {left, right: left + row[i], area: row[i + 1]};
  }
}

/** Undefined where the map does not say. */
function areaAt(map, [x, y]) {
  const run = [...runsOf(map, y)].find(({left, right}) => left <= x && x < right);
  return run && run.area;
}

const outlineOf = ({box}, region) => region.outline.map(([x, y]) => [box[0] + x, box[1] + y]);

function regionsAt(map, cell) {
  const [x, y] = cellCentre(map, cell);
  const holds = corners => corners.filter(([x0, y0], i) => {
    const [x1, y1] = corners[(i + 1) % corners.length];
    return y0 > y !== y1 > y && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0);
  }).length % 2 === 1;
  return map.loaded.regions.filter(region =>
    String(region.cell) === String(cell) || (region.closed && holds(outlineOf(map, region))));
}

function addLine(path, points, closed = true) {
  points.forEach((point, i) => i === 0 ? path.moveTo(...point) : path.lineTo(...point));
  if (closed) path.lineTo(...points[0]);
  return path;
}

/** The cells from `left` up to `right`: one shape, unless the grid is staggered. */
function addRun(path, map, y, left, right) {
  const {per_x: along, per_y: down, odd_x: oddX, odd_y: oddY} = map.grid;
  if ([...oddX, ...oddY].some(Boolean)) {
    for (let x = left; x < right; x++) addLine(path, cellCorners(map, [x, y]));
    return;
  }
  const start = cellCentre(map, [left, y]);
  const corner = (u, v) => [0, 1].map(i => start[i] + u * along[i] + v * down[i]);
  const end = right - left - 0.5;
  addLine(path, [corner(-0.5, -0.5), corner(end, -0.5), corner(end, 0.5), corner(-0.5, 0.5)]);
}

function paintCells(context, map, [x, y, side]) {
  const corners = [[x, y], [x + side, y], [x, y + side], [x + side, y + side]];
  const [[firstX, endX], [firstY, endY]] = [0, 1].map(axis => {
    const values = corners.map(corner => toGrid(map, corner)[axis]);
    return [Math.max(Math.floor(Math.min(...values)) - 1, map.cells[axis]),
      Math.min(Math.ceil(Math.max(...values)) + 2, map.cells[axis] + map.cells[axis + 2])];
  });
  // One path to a colour leaves no seams between the cells.
  const paths = new Map();
  const [walls, areas] = [isShown("walls"), isShown("areas")];
  for (let row = firstY; row < endY; row++) {
    for (const {left, right, area} of runsOf(map, row)) {
      if (right <= firstX || left >= endX || !(area === 0 ? walls : areas)) continue;
      // Steps of the golden angle keep the hues of neighbouring numbers far apart.
      const colour = area === 0 ? "#e8282878" : `hsla(${70 + (area % 32) * 137.5}, 90%, 55%, 0.45)`;
      if (!paths.has(colour)) paths.set(colour, new Path2D());
      addRun(paths.get(colour), map, row, Math.max(left, firstX), Math.min(right, endX));
    }
  }
  for (const [colour, path] of paths) {
    context.fillStyle = colour;
    context.fill(path);
  }
}

/** A line just within each side by which no step leaves a cell. */
function paintBarredSides(context, map) {
  const path = new Path2D();
  const {per_x: along, per_y: down} = map.grid;
  for (const [x, y, sides] of map.loaded.barred) {
    const centre = cellCentre(map, [x, y]);
    const point = (u, v) => [0, 1].map(i => centre[i] + 0.46 * (u * along[i] + v * down[i]));
    SIDES.forEach(([u, v], bit) => {
      if (sides >> bit & 1) addLine(path, [point(u - v, v - u), point(u + v, v + u)], false);
    });
  }
  context.strokeStyle = "#ff3030";
  context.stroke(path);
}

function paintRegions(context, map) {
  for (const region of map.loaded.regions) {
    const path = addLine(new Path2D(), outlineOf(map, region), region.closed);
    context.strokeStyle = REGION_COLOURS[region.kind] || "#e090ff";
    context.fillStyle = context.strokeStyle + "28";
    if (region.closed && !region.whole_map) context.fill(path);
    context.stroke(path);
  }
}

async function paintOverlays(context, box, zoom) {
  const cells = isShown("walls") || isShown("areas");
  if (!cells && !isShown("regions")) return;
  // Who asks for walls or areas wants them from further away than regions, which are on at first.
  const maps = world.stack.filter(map => touches(map.box, box) && isNear(map, zoom + (cells ? 2 : 0)));
  await Promise.all(maps.map(loadDetails));
  context.lineWidth = 2 / 2 ** zoom;
  for (const map of maps) {
    if (cells) paintCells(context, map, box);
    if (isShown("walls")) paintBarredSides(context, map);
    if (isShown("regions") && isNear(map, zoom)) paintRegions(context, map);
  }
}

const overlayLayer = new CanvasLayer({paint: paintOverlays, zIndex: 2});
