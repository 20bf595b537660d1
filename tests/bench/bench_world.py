"""Checking a world beside merely loading it, and a map with very many regions."""

from __future__ import annotations

import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from harness import Bench

MAPS = 1000
SIDE = 256
PORTALS = 20
OTHER_REGIONS = 30

Cell = tuple[int, int]


def tmx_object(number: int, kind: str, box: tuple[int, int, int, int], target: str = "",
               landing: Cell = (0, 0)) -> str:
    """A rectangle, given in cells."""
    x, y, width, height = (16 * value for value in box)
    head = f'<object id="{number}" type="{kind}" x="{x}" y="{y}" width="{width}" height="{height}"'
    if not target:
        return head + "/>\n"
    values = zip(("map", "x", "y"), (target, *landing))
    properties = "".join(f'<property name="dest_{key}" value="{value}"/>' for key, value in values)
    return f"{head}><properties>{properties}</properties></object>\n"


def write_tmx(path: Path, side: int, csv: str, objects: list[str]) -> None:
    """A map with a collision layer alone: the least that there can be to load."""
    path.write_text(
        f'<?xml version="1.0"?>\n<map version="1.8" orientation="orthogonal" width="{side}" '
        f'height="{side}" tilewidth="16" tileheight="16">\n<tileset firstgid="1" name="wall" '
        'tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="../wall.png" '
        f'width="16" height="16"/></tileset>\n<layer id="1" name="collision" width="{side}" '
        f'height="{side}"><data encoding="csv">\n{csv}\n</data></layer>\n'
        f'<objectgroup id="2">\n{"".join(objects)}</objectgroup>\n</map>\n')


def make_terrain(seed: int, side: int) -> tuple[str, list[Cell]]:
    """Rocky ground with scattered trees, as CSV, and the cells of its largest area."""
    generator = np.random.default_rng(seed)
    relief = ndimage.gaussian_filter(generator.random((side, side)), 3)
    blocked = (relief > np.quantile(relief, 0.75)) | (generator.random((side, side)) < 0.05)
    labels, _ = ndimage.label(~blocked)
    ys, xs = np.nonzero(labels == np.bincount(labels[~blocked]).argmax())
    csv = ",\n".join(",".join("01"[int(cell)] for cell in row) for row in blocked)
    return csv, [(int(x), int(y)) for x, y in zip(xs, ys) if x < side - 4 and y < side - 4]


def write_world(folder: Path) -> None:
    """Regions lie at random on open ground, so a few of them are real faults."""
    folder.mkdir()
    chance = random.Random(1)
    terrains = [make_terrain(seed, SIDE) for seed in range(10)]
    for number in range(MAPS):
        csv, cells = terrains[number % len(terrains)]
        objects = []
        for i in range(PORTALS):
            target = chance.randrange(MAPS)
            landing = chance.choice(terrains[target % len(terrains)][1])
            box = (*chance.choice(cells), 2, 1)
            objects.append(tmx_object(i + 1, "portal", box, f"map{target}", landing))
        for i in range(PORTALS, PORTALS + OTHER_REGIONS):
            box = (*chance.choice(cells), 4, 4)
            objects.append(tmx_object(i + 1, chance.choice(("spawn", "trigger")), box))
        write_tmx(folder / f"map{number}.tmx", SIDE, csv, objects)


def write_named_world(folder: Path) -> None:
    """1,200 small maps, whose 4,000 doors land at named objects by the game's own conventions."""
    maps, doors, places, side = 1200, 4000, 8, 64
    folder.mkdir()
    (folder / "tilewright.toml").write_text(
        '[[portals]]\nobjects = { class = "warp" }\nmap = "{to}"\nplace = "{at}"\n')
    chance = random.Random(3)
    terrains = [make_terrain(seed, side) for seed in range(10)]
    for number in range(maps):
        csv, cells = terrains[number % len(terrains)]
        objects = []
        spots = chance.sample(cells, places + len(range(number, doors, maps)))
        for i, (x, y) in enumerate(spots):
            target = (f'<properties><property name="to" value="map{chance.randrange(maps)}"/>'
                      f'<property name="at" value="spot {chance.randrange(places)}"/></properties>')
            objects.append(f'<object id="{i + 1}" name="spot {i}" type="warp" x="{16 * x}" '
                           f'y="{16 * y}" width="16" height="16">{target * (i >= places)}'
                           '</object>\n')
        write_tmx(folder / f"map{number}.tmx", side, csv, objects)


def compare_with_loading(bench: Bench, what: str, folder: str) -> None:
    load = bench.measure([bench.tool("mapinfo"), folder], runs=5)
    bench.report(f"{what}, mapinfo", str(load))
    lint = [bench.tool("region-lint"), "--world", folder]
    for flags in ((), ("--start", "map0")):
        check = bench.measure([*lint, *flags], runs=5, worst_exit=1)
        ratio = check.seconds / load.seconds
        bench.report(" ".join([f"{what}, region-lint --world", *flags]),
                     f"{check}, {ratio:.2f} times mapinfo", "at most 2 times", ratio <= 2)


def measure_suggestion(bench: Bench, folder: str) -> None:
    load = bench.measure([bench.tool("mapinfo"), folder], runs=5)
    suggest = bench.measure([bench.tool("mapinfo"), folder, "--suggest-config"], runs=5)
    ratio = suggest.seconds / load.seconds
    bench.report("the same, mapinfo --suggest-config", f"{suggest}, {ratio:.2f} times mapinfo",
                 "at most 5 times", ratio <= 5)


def measure_crowds(bench: Bench) -> None:
    """Ten times the regions would take a hundred times as long if the cost were quadratic."""
    side = 1024
    csv, cells = make_terrain(0, side)
    chance = random.Random(2)

    def somewhere() -> Cell:
        return chance.choice(cells)

    layouts: dict[str, Callable[[int], str]] = {
        "scattered triggers": lambda n: tmx_object(n, "trigger", (*somewhere(), 3, 3)),
        "piled triggers": lambda n: tmx_object(n, "trigger", (*cells[0], 3, 3)),
        "scattered portals":
            lambda n: tmx_object(n, "portal", (*somewhere(), 1, 1), "crowd", somewhere()),
        "piled portals with one target":
            lambda n: tmx_object(n, "portal", (*cells[0], 3, 3), "crowd", cells[-1]),
        "piled portals that land in the pile":
            lambda n: tmx_object(n, "portal", (0, 0, 64, 64), "crowd", (n % 64, n // 64 % 64)),
    }
    path = bench.scratch / "crowds" / "crowd.tmx"
    path.parent.mkdir()
    command: list[str | Path] = [bench.tool("region-lint"), "--world", "--start", "crowd", path]
    for what, make_object in layouts.items():
        seconds = []
        for count in (10_000, 100_000):
            write_tmx(path, side, csv, [make_object(n + 1) for n in range(count)])
            seconds.append(bench.measure(command, worst_exit=1).seconds)
        growth = seconds[1] / seconds[0]
        bench.report(f"100,000 {what}", f"{seconds[1]:.3f} s, {growth:.1f} times that of 10,000",
                     "not quadratic: under 25 times", growth < 25)


def run(bench: Bench) -> None:
    Image.new("RGB", (16, 16)).save(bench.scratch / "wall.png")
    write_world(bench.scratch / "tmx")
    compare_with_loading(bench, "1,000 TMX maps", "tmx")
    bench.measure([bench.tool("mapconv"), "tmx", "--format", "map", "--out-dir", "map"], runs=1)
    compare_with_loading(bench, "1,000 .map and .rgn", "map")
    route = bench.measure([bench.tool("pathcheck"), "--world", "map", "--from", "map0",
                           "--to", "map777"])
    bench.report("a route across those maps, with loading", str(route))
    write_named_world(bench.scratch / "named")
    compare_with_loading(bench, "1,200 maps with 4,000 named landings", "named")
    measure_suggestion(bench, "named")
    measure_crowds(bench)
