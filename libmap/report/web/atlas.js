// The view, and the address that stands for it.
/* global world, element, link, toLatLng, boundsOf, isNear, spotAt, raise, cellCentre, cellCorners,
   cellSide, loadFindings, pictureLayer, overlayLayer, isShown, areaAt, regionsAt, updateMarks,
   showCards, doorLink, nearestWithin, setUpSearch, withoutExtension */
"use strict";

const byId = id => document.getElementById(id);
const switches = [...byId("switches").elements];
const everything = boundsOf([0, 0, ...world.size]);

const view = L.map("map", {
  crs: L.extend({}, L.CRS.Simple, {transformation: new L.Transformation(1, 0, 1, 0)}),
  minZoom: -30, zoomSnap: 0.25, maxBounds: everything.pad(8),
  attributionControl: false, fadeAnimation: false, keyboard: false, tap: false,
});
const outline = L.polygon([], {color: "#fff", weight: 3, fill: false, interactive: false});

let chosen = {};     // A `map`, and maybe a `cell` and a `finding`.
let pointer = null;  // Where the mouse is, within the view.

const toPoint = ({lng, lat}) => [lng, lat];
const centre = () => toPoint(view.getCenter());

function mapInSight() {
  const point = centre();
  const distance = map => Math.hypot(...nearestWithin(map, point).map((at, i) => at - point[i]));
  return world.stack.reduce((best, map) => distance(map) <= distance(best) ? map : best);
}

const search = setUpSearch(mapInSight);

function showCell() {
  const spot = pointer ? spotAt(toPoint(view.containerPointToLatLng(pointer)))
    : chosen.cell && byId("sight").hidden ? chosen : spotAt(centre());
  const facts = spot ? [`${world.maps.length > 1 ? `${spot.map.name}: ` : ""}cell ${spot.cell}`] : [];
  if (spot && spot.map.loaded) {
    const area = areaAt(spot.map, spot.cell);
    if (area !== undefined) facts.push(area === 0 ? "blocked" : `area ${area}`);
    facts.push(...regionsAt(spot.map, spot.cell).map(region => region.name));
  }
  byId("cell").textContent = facts.join(" \u00b7 ");
}

/** `at` is the view's centre in the map's own pixels, so it outlasts a new layout of the world. */
function writeAddress() {
  const map = chosen.map || mapInSight();
  const fields = {map: map.name, cell: chosen.cell, finding: chosen.finding,
    at: centre().map((at, i) => Math.round(at - map.box[i])), zoom: view.getZoom(),
    show: switches.filter(box => box.checked).map(box => box.name), q: byId("words").value};
  history.replaceState(null, "", link(Object.entries(fields).filter(([, value]) => value || value === 0)));
}

function choose(choice) {
  chosen = choice;
  if (chosen.map && raise(chosen.map)) pictureLayer.redraw();
  outline.setLatLngs(chosen.cell ? cellCorners(chosen.map, chosen.cell).map(toLatLng) : []);
  byId("sight").hidden = true;
  showCards(chosen);
}

function refresh() {
  writeAddress();
  showCell();
  updateMarks(view).then(showCell);
}

const fit = bounds => view.fitBounds(bounds, {animate: false, padding: [12, 12]});

/** Turning the screen changes how far one must zoom out to see everything. */
function limitZoom(current = Infinity) {
  const {x, y} = view.getSize();
  const fitting = Math.log2(Math.max(1, Math.min(x, y)) / Math.max(...world.size));
  view.options.minZoom = Math.min(Math.floor(fitting) - 1, 0, current);
  view.options.maxZoom = Math.max(Math.ceil(fitting) + 1, 3);
}

/**
 * Goes where the address says. A link has a `map` and maybe a `cell`, or a `finding`, and leaves the
 * rest as it is. An address with `at` is a whole view, with `zoom`, `show` and the search as `q`.
 */
async function follow() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const pair = name => {
    const numbers = (fields.get(name) || "").split(",").map(Number);
    return numbers.length === 2 && numbers.every(Number.isFinite) ? numbers : null;
  };
  const id = fields.get("finding");
  const finding = id && (await loadFindings().catch(() => [])).find(each => each.id === id);
  const name = finding && finding.map || fields.get("map");
  const map = world.byName.get(name) || world.byName.get(withoutExtension(name || ""));
  const cell = map && (finding ? finding.cell : pair("cell") && pair("cell").map(Math.round));
  const at = map && pair("at");
  const zoom = parseFloat(fields.get("zoom"));

  if (fields.has("show")) {
    const shown = fields.get("show").split(",");
    for (const box of switches) box.checked = shown.includes(box.name);
    overlayLayer.redraw();
  }
  if (at || fields.has("q")) byId("words").value = fields.get("q") || "";
  const notice = id && !finding ? "This atlas has no such finding. It may have been fixed."
    : name && !map ? `This atlas has no map "${name}".` : "";
  choose({map: cell || !at ? map : null, cell, finding: finding && id, notice});

  if (at || cell) {
    const point = at ? at.map((value, i) => value + map.box[i])
      : nearestWithin(map, cellCentre(map, cell));
    const closeUp = Math.max(Math.round(Math.log2(24 / cellSide(map))), view.getZoom() || -Infinity);
    view.setView(toLatLng(point), Number.isFinite(zoom) ? zoom : closeUp, {reset: true});
  } else {
    fit(map ? boundsOf(map.box) : everything);
  }
  pointer = null;  // Until the mouse moves again, the readout is of the place arrived at.
  search.close();
  byId("map").focus({preventScroll: true});
  if (!at && fields.has("q")) search.open();
  refresh();
}

/** A click or Enter: goes closer to a map, through a door, or chooses a cell. */
function press(point) {
  const spot = spotAt(point);
  const doors = spot && spot.map.loaded && isShown("regions") ? regionsAt(spot.map, spot.cell) : [];
  const href = spot && !isNear(spot.map, view.getZoom()) ? link({map: spot.map.name})
    : doors.map(doorLink).find(Boolean);
  if (href) return location.assign(href);
  choose(spot || {});
  return refresh();
}

const pan = (x, y) => () => view.panBy([x, y], {animate: false});
const zoomBy = steps => () => view.setZoom(view.getZoom() + steps, {animate: false});
const keys = new Map(Object.entries({
  "+": zoomBy(1), "=": zoomBy(1), "-": zoomBy(-1), "0": () => fit(everything),
  "ArrowLeft": pan(-100, 0), "ArrowRight": pan(100, 0), "ArrowUp": pan(0, -100), "ArrowDown": pan(0, 100),
  "Enter": () => press(centre()), "/": () => byId("words").focus(),
}));

addEventListener("keydown", event => {
  if (event.key === "Escape") return byId("map").focus();
  const elsewhere = event.target.closest("#search, #cards") ||
    (event.key === "Enter" && event.target !== byId("map"));
  if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || !keys.has(event.key)) return null;
  event.preventDefault();
  byId("sight").hidden = pointer !== null;
  return keys.get(event.key)();
});

for (const type of ["pointermove", "pointerdown", "pointerleave"]) {
  byId("map").addEventListener(type, event => {
    const hovers = event.pointerType !== "touch" && type !== "pointerleave";
    pointer = hovers ? view.mouseEventToContainerPoint(event) : null;
    byId("sight").hidden = true;
    if (hovers) showCell();
  });
}

// A drag that starts on a link ends on it too, since the link moves along.
byId("map").addEventListener("click", event => {
  if (event.detail > 0 && event.target.closest(".mark") && view.dragging.moved()) event.preventDefault();
}, true);

view.on("click", ({latlng, originalEvent}) => originalEvent.target.closest("a") || press(toPoint(latlng)));
view.on("moveend", refresh);
view.on("resize", () => limitZoom(view.getZoom()));
byId("words").addEventListener("input", writeAddress);
byId("switches").addEventListener("change", () => {
  overlayLayer.redraw();
  showCards(chosen);
  refresh();
});
addEventListener("hashchange", follow);

byId("switches").hidden = !world.regions;
byId("switches").elements.findings.parentElement.hidden = !world.findings;
byId("legend").append(...world.legend.map(({colour, text}) =>
  element("li", {}, element("i", {style: `background: ${colour}`}), text)));
limitZoom();
for (const layer of [pictureLayer, overlayLayer, outline]) layer.addTo(view);
follow();
