// Filters and highlights: the report reads as well without it. The filter is kept in the address's
// query, which leaves the fragment to name a finding.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const [header] = all("header");
const [rule, words, nothing] = ["rule", "words", "nothing"].map(id => document.getElementById(id));
const severities = all("header [type=checkbox]");
const cards = new Map(all("article").map(card => [card, card.textContent.toLowerCase()]));

// A ring stands for all the findings on its cell, the worst first.
const rings = new Map(all(".overview a").map(ring =>
  [ring, ring.dataset.cards.split(" ").map(id => document.getElementById(id))]));
const ringOf = new Map([...rings].flatMap(([ring, own]) => own.map(card => [card, ring])));
const severityOf = card => card.classList[0];

function filter() {
  const shown = severities.filter(box => box.checked).map(box => box.value);
  const wanted = words.value.toLowerCase().split(/\s+/);
  for (const [card, text] of cards) {
    card.hidden = !shown.includes(severityOf(card)) || !wanted.every(word => text.includes(word)) ||
      (rule.value !== "" && card.dataset.rule !== rule.value);
  }
  for (const [ring, own] of rings) {
    const left = own.filter(card => !card.hidden);
    ring.toggleAttribute("hidden", left.length === 0);
    if (left.length === 0) continue;
    ring.setAttribute("href", `#${left[0].id}`);
    ring.setAttribute("class", severityOf(left[0]));
    ring.querySelector("text").textContent = left.length > 1 ? left.length : "";
  }
  for (const section of all("section")) section.hidden = !section.querySelector("article:not([hidden])");
  nothing.hidden = cards.size === 0 || [...cards.keys()].some(card => !card.hidden);
}

function setControls(query) {
  const hidden = query.getAll("hide");
  for (const box of severities) box.checked = !hidden.includes(box.value);
  rule.value = query.get("rule") || "";
  if (rule.selectedIndex < 0) rule.value = "";
  words.value = query.get("q") || "";
  filter();
}

function readAddress() {
  setControls(new URLSearchParams(location.search));
  const target = document.getElementById(location.hash.slice(1));
  document.getElementById("gone").hidden = Boolean(target) || !location.hash.startsWith("#f-");
  for (const card of all(".beside")) card.classList.remove("beside");
  for (const card of rings.get(ringOf.get(target)) || []) card.classList.add("beside");
  if (!target || !target.hidden) return;
  // A link to a finding counts for more than the filter that hides it.
  history.replaceState(null, "", location.pathname + location.hash);
  setControls(new URLSearchParams());
  target.scrollIntoView();
}

header.addEventListener("input", () => {
  const fields = [["q", words.value], ["rule", rule.value],
    ...severities.filter(box => !box.checked).map(box => ["hide", box.value])];
  const query = String(new URLSearchParams(fields.filter(([, value]) => value)));
  history.replaceState(null, "", location.pathname + (query && `?${query}`));
  readAddress();
  scrollTo(0, 0);
});
for (const type of ["pageshow", "popstate"]) addEventListener(type, readAddress);
for (const type of ["mouseover", "mouseout"]) {
  document.body.addEventListener(type, event => {
    const ring = ringOf.get(event.target.closest("article"));
    if (ring) ring.classList.toggle("lit", type === "mouseover");
  });
}

const measureHeader = () =>
  document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`);
new ResizeObserver(measureHeader).observe(header);
measureHeader();
readAddress();
