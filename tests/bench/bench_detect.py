"""How many of a published tileset's terrain tags mapconv reads again from its pixels."""

from __future__ import annotations

import xml.etree.ElementTree as xml
from pathlib import Path

from harness import Bench

CAVE = "games/sourceofmana/data/graphics/tilesets/{}/cave/Cave.tsx"
CAVE_TERRAINS = ("Ground 1=1", "Ground 2=6", "Water=113", "Carpet=215")
# The tileset, a plain tile of each of its terrains, and the least percentage.
SHEETS = (
    ("tiled/desert.tsx", ("Desert=29", "Brick=9", "Cobblestone=33", "Dirt=14"), 95),
    ("lpc/terrain.tsx", ("Base=97", "Dark=100", "Hole=115", "Dark-Hole=118", "Black-Hole=121",
                         "Grass=289", "Dark-Grass=295"), 95),
    (CAVE.format("aemil"), CAVE_TERRAINS, 80),
    (CAVE.format("tonori"), CAVE_TERRAINS, 80),
)


def tags_of(file: Path) -> dict[str, list[str]]:
    """The terrains around each tagged tile. A terrain without a name has its set's."""
    tags: dict[str, list[str]] = {}
    for wang_set in xml.parse(file).iter("wangset"):
        names = ["-", *(colour.get("name") or wang_set.attrib["name"]
                        for colour in wang_set.iter("wangcolor"))]
        for tile in wang_set.iter("wangtile"):
            tags.setdefault(tile.attrib["tileid"], []).extend(
                names[int(number)] for number in tile.attrib["wangid"].split(","))
    return tags


def run(bench: Bench) -> None:
    if not bench.have_data():
        return
    for name, terrains, least in SHEETS:
        file = bench.data / name
        root = xml.parse(file).getroot()
        bench.measure([bench.tool("mapconv"),
                       file.parent / next(root.iter("image")).attrib["source"],
                       "--tile", f"{root.get('tilewidth')}x{root.get('tileheight')}",
                       "--margin", root.get("margin", "0"), "--spacing", root.get("spacing", "0"),
                       *(f"--terrain={terrain}" for terrain in terrains),
                       "--layout", "detect", "-o", "read.tsx"], runs=1)
        wanted, read = tags_of(file), tags_of(bench.scratch / "read.tsx")
        same = sum(read.get(tile) == tag for tile, tag in wanted.items())
        others = len(read.keys() - wanted.keys())
        bench.report(name, f"{same} of {len(wanted)} tags, and {others} other tiles",
                     f"{least}%", 100 * same >= least * len(wanted))
