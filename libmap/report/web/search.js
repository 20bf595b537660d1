// The search for maps, regions, findings and cells.
/* global world, withoutExtension, element, link, touches, loadRegions, loadFindings */
/* exported setUpSearch */
"use strict";

const MOST_RESULTS = 100;

/** Maps whose names fit, the closest fit first. */
function mapsFitting(wordsOrFiles) {
  const words = wordsOrFiles.map(word => withoutExtension(word) || word);
  const typed = words.join(" ");
  const distance = ({name}) => name.toLowerCase().startsWith(typed) ? name.length : 1e6;
  const found = world.maps.filter(map => words.every(word => map.name.toLowerCase().includes(word)));
  return typed ? found.sort((a, b) => distance(a) - distance(b)) : found;
}

/** Each has a `title`, a line of `detail` and an `href`. A cell with no map is one of `current`. */
async function resultsFor(query, current) {
  const [, rest, x, y] = /^(.*?)(?:(?:^|[\s:(]+)(-?\d+)\s*,\s*(-?\d+)\)?)?$/.exec(query.trim());
  const words = rest.toLowerCase().split(/\s+/).filter(Boolean);
  if (x !== undefined) {
    const cell = [Number(x), Number(y)];
    return (words.length > 0 ? mapsFitting(words) : [current])
      .filter(map => touches(map.cells, [...cell, 1, 1]))
      .map(({name}) => ({title: `cell ${cell}`, detail: name, href: link({map: name, cell})}));
  }
  const fits = ({title, detail}) =>
    words.every(word => `${title} ${detail}`.toLowerCase().includes(word));
  const maps = mapsFitting(words).map(({name, cells}) =>
    ({title: name, detail: `map of ${cells[2]}\u00d7${cells[3]} cells`, href: link({map: name})}));
  const findings = (await loadFindings()).map(({id, severity, rule, message, map}) =>
    ({title: message, detail: `${severity} ${rule}${map ? ` in ${map}` : ""}`, className: severity,
      href: link({finding: id})}));
  if (words.length === 0) return [...findings, ...maps];
  const regions = (await loadRegions()).map(([index, kind, title, cell]) => {
    const map = world.maps[index].name;
    return {title, detail: `${kind} in ${map}`, href: link({map, cell})};
  });
  return [...maps, ...regions.filter(fits), ...findings.filter(fits)];
}

/** `currentMap()` gives the map in sight. The result lists or hides what fits the field's words. */
function setUpSearch(currentMap) {
  const [form, field, list] = ["search", "words", "results"].map(id => document.getElementById(id));
  const remark = text => element("li", {}, element("p", {role: "status"}, text));
  let round = 0;
  const close = () => {
    round++;
    list.hidden = true;
  };
  const open = async () => {
    const mine = ++round;
    const results = await resultsFor(field.value, currentMap()).catch(error => error);
    if (mine !== round) return;
    const items = results instanceof Error ? [remark(results.message)]
      : results.slice(0, MOST_RESULTS).map(({title, detail, href, className = ""}) =>
        element("li", {}, element("a", {href, className}, title, element("small", {}, detail))));
    if (results.length > MOST_RESULTS) items.push(remark(`and ${results.length - MOST_RESULTS} more`));
    list.replaceChildren(...items.length > 0 ? items : [remark("Nothing matches.")]);
    list.hidden = false;
    list.scrollTop = 0;
  };
  for (const type of ["input", "focus", "click"]) field.addEventListener(type, open);
  form.addEventListener("submit", async event => {
    event.preventDefault();
    await open();
    const first = list.querySelector("a");
    if (first) first.click();
  });
  form.addEventListener("keydown", event => {
    const stops = [field, ...list.querySelectorAll("a")];
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
    const next = stops[stops.indexOf(document.activeElement) + step];
    if (step) event.preventDefault();
    if (next) next.focus();
  });
  document.getElementById("map").addEventListener("focusin", close);
  document.getElementById("map").addEventListener("pointerdown", close);
  return {open, close};
}
