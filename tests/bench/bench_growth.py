"""Each tool at a usual size and at ten times that, which may cost 15 times as much at most."""

from __future__ import annotations

import math
import os
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

import growth_maps as maps
from harness import Bench

MOST_GROWTH = 15
# Divides every size, for a quick trial of this script.
SHRINK = int(os.environ.get("TILEWRIGHT_BENCH_SHRINK", "1"))

Command = Sequence[str | Path]

EDITS = ["-e", "paint sand 2,2,4,4", "-e", "wall 3,8", "-e", "set 1 mood=calm"]
ON_ONE_MAP: list[list[str]] = [
    ["mapinfo"],
    ["mapconv", "-o", "out.tmj"],
    ["mapconv", "-o", "out.scene"],
    ["autotile", "-o", "out.tmx"],
    ["wallfix", "-o", "out.tmx"],
    ["mapedit", *EDITS, "--out-dir", "out"],
    ["pathcheck"],
    ["region-lint"],
    ["bake-minimap", "-o", "out.png"],
    ["scenesim", "--players", "20", "--seconds", "5"],
]
SPARSE = ("mapinfo", "mapconv", "mapedit", "pathcheck", "region-lint")
ON_A_WORLD: list[list[str]] = [
    ["mapconv", "--out-dir", "out", "--depfile", "out.d"],
    ["autotile", "--out-dir", "out"],
    ["pathcheck", "--start", "m0"],
    ["region-lint", "--start", "m0", "--depfile", "out.d"],
    ["region-lint", "--start", "m0", "--out-dir", "out", "--depfile", "out.d"],
    ["bake-minimap", "--size", "32", "--out-dir", "out", "--depfile", "out.d"],
    ["scenesim", "--world", "--players", "20", "--seconds", "5"],
]

DECLARED = """
[[cells]]
tiles = { layer = "Collision" }
effect = "block"

[[cells]]
objects = { class = "rock" }
effect = "block"

[[triggers]]
objects = { class = "trigger" }
script = "{script}"
"""


class Growth:
    """Compares commands at two sizes, and remembers those that grew too much."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.missed: list[str] = []

    def folders(self, name: str, usual: int) -> list[tuple[Path, int]]:
        """An empty folder for each of the two sizes."""
        sizes = [max(usual // SHRINK, 2) * factor for factor in (1, 10)]
        made = [(self.bench.scratch / f"{name.replace(' ', '-')}-{size}", size) for size in sizes]
        for folder, _ in made:
            folder.mkdir()
            maps.write_sheet(folder)
        return made

    def compare(self, what: str, usual: Command, tenfold: Command) -> None:
        def cost_of(command: Command, runs: int) -> tuple[float, float]:
            cost = self.bench.measure([self.bench.tool(str(command[0])), *command[1:]], runs, 1)
            return cost.seconds, cost.megabytes

        small, large = cost_of(usual, 2), cost_of(tenfold, 1)
        if large[0] > MOST_GROWTH * small[0]:  # One slow run may be the machine's doing.
            large = min(large, cost_of(tenfold, 2))
        time, memory = large[0] / small[0], large[1] / small[1]
        met = max(time, memory) <= MOST_GROWTH
        result = f"{large[0]:.2f} s ({time:.1f}x), {large[1]:.0f} MB ({memory:.1f}x)"
        self.bench.report(what, result, f"{MOST_GROWTH}x", met)
        if not met:
            self.missed.append(what)

    def along(self, name: str, usual: int, write: Callable[[Path, int], Path],
              commands: list[list[str]]) -> None:
        small, large = (write(folder, size) for folder, size in self.folders(name, usual))
        for command in commands:
            written = [word for word in command if word.startswith("out.")]
            self.compare(" ".join([f"{name}:", command[0], *written]),
                         [*command, small], [*command, large])

    def edits(self, name: str, extension: str, config: str = "") -> None:
        """Ten times the commands on ten times the map: each must cost what it did."""
        commands: list[Command] = []
        for folder, size in self.folders(name, 2000):
            (folder / "tilewright.toml").write_text(config)
            source = maps.many_regions(folder, size)
            file = folder / f"edited.{extension}"
            subprocess.run([self.bench.tool("mapconv"), "-q", source, "-o", file], check=True)
            has_art = extension in ("tmx", "tmj", "scene")
            (folder / "script").write_text(edit_script(size, has_art))
            commands.append(["mapedit", file, "--script", folder / "script", "--out-dir", "out"])
        self.compare(f"{name}: mapedit", *commands)

    def towns(self) -> None:
        made: list[list[Command]] = []
        for folder, size in self.folders("towns", 40_000):
            side = max(math.isqrt(size), 48)
            town = folder / "town.scene"
            options = ["--kind", "town", "--size", f"{side}x{side}", "-q", "-o", str(town)]
            made.append([["mapgen", *options],
                         ["mapedit", town, "-e", "resize 40x40", "-o", "out.scene"]])
        for small, large in zip(*made):
            self.compare(f"buildings: {small[0]}", small, large)


def edit_script(regions: int, has_art: bool) -> str:
    across = math.isqrt(regions)
    lines = []
    for n in range(regions // 20):
        x, y = 2 * (n % across), 2 * (n // across) + 3
        lines += [f"block {x},{y}", f"add trigger {x + 1},{y} script=extra",
                  f"move trigger {n + 2} {x},{y + 1}", f"set trigger {n + 2} script=changed",
                  f"list in {x},{y},3,3", f"add trigger {x},{y} script=undone", "undo"]
        if has_art:
            lines += [f"paint sand {x},{y}", f"wall {x},{y}", f"unwall {x},{y}"]
    return "\n".join(lines) + "\n"


def run(bench: Bench) -> None:
    growth = Growth(bench)
    growth.along("cells", 400_000, maps.many_cells, ON_ONE_MAP)
    growth.along("layers", 50, maps.many_layers, ON_ONE_MAP)
    growth.along("objects", 10_000, maps.many_objects, ON_ONE_MAP)
    growth.along("regions", 4000, maps.many_regions, ON_ONE_MAP)
    growth.along("properties", 5000, maps.many_properties, ON_ONE_MAP)
    growth.along("JSON members", 10_000, maps.many_members(bench.tool("mapconv")), ON_ONE_MAP)
    growth.along("tilesets", 100, maps.many_tilesets, ON_ONE_MAP)
    # The other tools visit every place between the chunks, so their cost follows that area.
    growth.along("distance", 400, maps.distant_chunks, [c for c in ON_ONE_MAP if c[0] in SPARSE])
    growth.along("space between chunks", 400_000,
                 lambda folder, area: maps.distant_chunks(folder, math.isqrt(area) // 16 * 16),
                 [c for c in ON_ONE_MAP if c[0] not in SPARSE])
    growth.along("maps", 100, maps.many_maps, ON_A_WORLD)
    growth.towns()
    for extension in ("tmx", "tmj", "scene", "scn"):
        growth.edits(f"edits of a .{extension}", extension)
    growth.edits("edits by declared conventions", "tmx", DECLARED)

    (folder, _), (_, count) = growth.folders("limit", 100_000)
    file = maps.many_objects(folder, count - 1)
    for source, target in ((str(file), "all.tmj"), ("all.tmj", "all.tmx")):
        cost = bench.measure([bench.tool("mapconv"), source, "-o", target], runs=1)
        bench.report(f"{count} objects to {target}", str(cost), "2 GB", cost.megabytes <= 2048)
        if cost.megabytes > 2048:
            growth.missed.append(target)
    if growth.missed:
        raise SystemExit("growth: past the bound: " + "; ".join(growth.missed))
