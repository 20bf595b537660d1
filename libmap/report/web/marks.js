// What can be clicked: the names of maps, doors, and the rings and cards of findings. All are plain
// links, so that they work with the keyboard, Back, and "open in a new tab".
/* global world, element, link, touches, toLatLng, isNear, loadDetails, loadFindings, worst, isShown,
   cellCentre, cellSide */
/* exported updateMarks, showCards, doorLink, nearestWithin */
"use strict";

const MOST_MARKS = 1500;
const marksShown = new Map();
let marksRound = 0;

/** A landing may lie outside its map, and is then shown at the edge. */
const nearestWithin = ({box}, point) =>
  [0, 1].map(i => Math.max(box[i], Math.min(box[i] + box[i + 2], point[i])));

const cellLink = (map, cell) => link(cell ? {map, cell} : {map});
const doorLink = ({target}) => target && target.found ? cellLink(target.map, target.cell) : null;

/** The findings of each map, by cell: each with the `role` that the cell has in it. */
function groupFindings(findings) {
  if (findings.byMap) return findings.byMap;
  const byMap = new Map(world.maps.map(map => [map.name, new Map()]));
  const add = (finding, {map, cell}, role) => {
    const cells = byMap.get(map);
    if (cells && !cells.has(String(cell))) cells.set(String(cell), {cell, findings: []});
    if (cells) cells.get(String(cell)).findings.push({...finding, role});
  };
  for (const finding of findings) {
    add(finding, finding, finding.landing ? "door" : "");
    if (finding.landing) add(finding, finding.landing, "landing");
  }
  return Object.assign(findings, {byMap}).byMap;
}

// Each of these yields marks: a `key`, a `point`, a `level` among the others, and how to `make` it.

function* nameMark(map, zoom, cells) {
  const width = Math.floor(map.box[2] * 2 ** zoom);
  const severity = worst([...cells.values()].flatMap(group => group.findings)) || "";
  const named = width >= 56;
  if (world.maps.length === 1 || !(named || severity)) return;
  yield {key: `name ${width} ${severity}`, point: map.box.slice(0, 2), level: 0, make: () =>
    element("a", {href: link({map: map.name}), className: `${named ? "name" : "dot"} ${severity}`,
      title: map.name, style: `max-width: ${width}px`}, named ? map.name : "")};
}

function* regionMarks(map, zoom) {
  for (const [key, region] of map.loaded.regions.entries()) {
    const point = cellCentre(map, region.cell);
    if (region.target) {
      const href = doorLink(region);
      const text = `${region.name} to ${href ? "" : "the unknown map "}${region.target.map}`;
      yield {key, point, level: 3, make: () =>
        element("a", {href: href || cellLink(map.name, region.cell), ariaLabel: text,
          className: href ? "door" : "door dead"}, element("span", {}, text))};
    } else if (cellSide(map) * 2 ** zoom >= 24) {
      yield {key, point, level: 1, make: () => element("span", {className: "label"}, region.name)};
    }
  }
}

/** One ring for all the findings on a cell. */
function* findingMarks(map, cells) {
  for (const {cell, findings} of cells.values()) {
    if (!cell) continue;
    const roles = [...new Set(findings.map(finding => finding.role))].filter(Boolean).join(", ");
    const text = `${roles}${findings.length > 1 ? ` \u00d7${findings.length}` : ""}`.trim();
    yield {key: `ring ${cell}`, point: nearestWithin(map, cellCentre(map, cell)), level: 2, make: () =>
      element("a", {href: cellLink(map.name, cell), className: `ring ${worst(findings)}`,
        title: findings.map(finding => finding.message).join("\n")},
      text && element("span", {}, text))};
  }
}

/** Puts each ring's label under or over it, clear of doors and other labels, or else hides it. */
function spreadLabels() {
  const boxOf = part => {
    const {x, y, width, height} = part.getBoundingClientRect();
    return [x, y, width, height];
  };
  const labels = [...document.querySelectorAll(".ring span")];
  for (const label of labels) label.className = "";
  const taken = [...document.querySelectorAll(".door")].map(boxOf);
  for (const [label, under, ring] of labels.map(each => [each, boxOf(each), boxOf(each.parentNode)])) {
    const over = [under[0], 2 * ring[1] + ring[3] - under[1] - under[3], under[2], under[3]];
    const free = [under, over].find(box => !taken.some(other => touches(box, other)));
    if (free) taken.push(free);
    label.className = free === under ? "" : free ? "over" : "crowded";
  }
}

/** Makes the marks that are in sight, and removes the others. Those that stay keep the focus. */
async function updateMarks(view) {
  const round = ++marksRound;
  const zoom = view.getZoom();
  const bounds = view.getBounds().pad(0.1);
  const sight = [bounds.getWest(), bounds.getSouth(), bounds.getEast() - bounds.getWest(),
    bounds.getNorth() - bounds.getSouth()];
  const maps = world.maps.filter(map => touches(map.box, sight));
  const needed = [loadFindings(), ...maps.filter(map => isNear(map, zoom)).map(loadDetails)];
  const [findings] = await Promise.all(needed.map(loading => loading.catch(() => [])));
  if (round !== marksRound) return;

  const wanted = new Map();
  for (const map of maps) {
    const cells = isShown("findings") ? groupFindings(findings).get(map.name) : new Map();
    const near = isNear(map, zoom);
    for (const mark of [...nameMark(map, zoom, cells), ...near ? findingMarks(map, cells) : [],
      ...near && map.loaded && isShown("regions") ? regionMarks(map, zoom) : []]) {
      if (wanted.size < MOST_MARKS && touches([...mark.point, 0, 0], sight)) {
        wanted.set(`${mark.key} ${map.name}`, mark);
      }
    }
  }
  for (const [key, marker] of marksShown) {
    if (!wanted.has(key) && marksShown.delete(key)) marker.remove();
  }
  for (const [key, {point, level, make}] of wanted) {
    if (marksShown.has(key)) continue;
    const icon = L.divIcon({html: make(), className: "mark", iconSize: [0, 0]});
    const marker = L.marker(toLatLng(point), {icon, keyboard: false, zIndexOffset: level * 10000});
    marksShown.set(key, marker.addTo(view));
  }
  spreadLabels();
}

function cardFor(finding) {
  const place = (role, {map, cell}) =>
    element("a", {href: cellLink(map, cell)}, `${role}${map}${cell ? ` (${cell})` : ""}`);
  return element("article", {className: finding.severity},
    element("p", {}, element("b", {}, finding.severity), ` ${finding.rule}`),
    element("p", {}, finding.message),
    element("small", {}, finding.where),
    element("small", {}, finding.help && `Help: ${finding.help}`),
    finding.landing ? place("door: ", finding) : "",
    finding.landing ? place("landing: ", finding.landing) : "",
    element("a", {href: link({finding: finding.id})}, "link to this finding"));
}

/** Shows the finding that was asked for, or else all those on the chosen cell or map. */
async function showCards({map, cell, finding: id, notice}) {
  const all = await loadFindings().catch(() => []);
  const group = map && isShown("findings") && groupFindings(all).get(map.name).get(String(cell));
  const findings = id ? all.filter(finding => finding.id === id) : group ? group.findings : [];
  const cards = [...new Map(findings.map(finding => [finding.id, finding])).values()].map(cardFor);
  if (notice) cards.push(element("article", {}, notice));
  document.getElementById("cards").replaceChildren(...cards);
}
