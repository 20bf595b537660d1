#pragma once

#include <string_view>

/// The fixed parts of the HTML report.
namespace libmap::html {

inline constexpr std::string_view style = R"css(
:root { color-scheme: dark; font: 15px/1.4 system-ui, sans-serif; }
body { margin: 0; background: #181a1e; color: #e8e8e8; }
a { color: #9cc9ff; }
[hidden] { display: none !important; }
.error { --tone: #ff4040; } .warning { --tone: #ffc400; } .note { --tone: #60beff; }
header { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .4em 1.2em;
  align-items: baseline; padding: .6em 1.2em; background: #24272d; }
h1 { margin: 0; font-size: 1.15em; }
h2 { margin: 1.2em 0 .5em; font-size: 1.05em; overflow-wrap: anywhere; }
label, .severity { color: var(--tone); font-weight: 600; }
main { padding: 0 1.2em 2em; }
.map { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); gap: 1em;
  align-items: start; }
.map > :only-child { grid-column: 1 / -1; }
.overview { position: sticky; top: 4em; width: 100%; max-height: calc(100vh - 5em);
  overflow: visible; }
@media (max-width: 900px) { .map { display: block; } .overview { position: static; } }
.ring { fill: #0000; stroke: var(--tone); stroke-width: 3px; filter: drop-shadow(0 0 1px #000); }
.ring, .cell, .mark { vector-effect: non-scaling-stroke; }
.cell, .mark { fill: none; stroke: #fff; stroke-width: 1.5px; }
.mark { stroke: var(--tone); }
.overview a:hover .ring, .overview .lit .ring { fill: var(--tone); stroke: #fff; }
article { display: flex; gap: .8em; margin-bottom: .6em; padding: .6em; background: #24272d;
  border-left: 4px solid var(--tone); scroll-margin-top: 5em; break-inside: avoid; }
article:target { outline: 2px solid var(--tone); }
article > div { flex: 1; min-width: 0; overflow-wrap: anywhere; }
article p { margin: 0 0 .3em; }
.where, .help, figcaption { color: #b0b4bc; font-size: .9em; }
figure { margin: 0; width: 160px; overflow-wrap: anywhere; }
figure svg { display: block; width: 160px; height: 160px; background: #111; }
.many article { content-visibility: auto; contain-intrinsic-size: auto 190px; }
dt { margin-top: .8em; font-weight: 600; scroll-margin-top: 5em; }
dd { margin: 0; max-width: 50em; }
)css";

/// Only filters and highlights: the page reads as well without it.
inline constexpr std::string_view script = R"js(
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const rings = new Map(all(".overview a").map(ring => [ring.getAttribute("href").slice(1), ring]));
function filter() {
  const severities = all("header input:checked").map(box => box.value);
  const rule = document.getElementById("rule").value;
  const words = document.getElementById("words").value.toLowerCase();
  for (const card of all("article")) {
    card.hidden = !severities.includes(card.className) || (rule && card.dataset.rule !== rule) ||
      !card.textContent.toLowerCase().includes(words);
    rings.get(card.id)?.toggleAttribute("hidden", card.hidden);
  }
  for (const section of all("section")) {
    section.hidden = !section.querySelector("article:not([hidden])");
  }
}
document.querySelector("header").addEventListener("input", filter);
for (const type of ["mouseover", "mouseout"]) {
  addEventListener(type, event => {
    rings.get(event.target.closest?.("article")?.id)?.classList.toggle("lit", type === "mouseover");
  });
}
)js";

}  // namespace libmap::html
