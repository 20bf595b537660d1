"""LDtk's auto-layer rules on large levels, beside a matcher that goes cell by cell."""

from __future__ import annotations

import json
import os
import subprocess
from pathlib import Path

from harness import Bench

PROJECTS = ["Typical_2D_platformer_example", "AutoLayers_5_Advanced", "Typical_TopDown_example"]
SIDE = 1024


def race(bench: Bench, project: Path, side: int, *more: str) -> tuple[int, float, float, float]:
    """The tiles laid, and the seconds of the plain matcher, of one core and of all."""
    level = json.loads(project.read_text())["levels"][0]["identifier"]
    program = bench.bin.parent / "tests" / "bench-auto-layers"
    words = subprocess.run([str(program), f"{project}#{level}", str(side), *more], check=True,
                           stdout=subprocess.PIPE, text=True).stdout.split()
    return int(words[0]), float(words[1]), float(words[2]), float(words[3])


def enlarge(project: Path, copy: Path, side: int) -> None:
    """Writes the project with one level, whose IntGrid is repeated and which has no tiles."""
    root = json.loads(project.read_text())
    level = root["levels"][0]
    root["levels"] = [level]
    for layer in level["layerInstances"]:
        width, height, old = layer["__cWid"], layer["__cHei"], layer["intGridCsv"]
        if old:
            layer["intGridCsv"] = [old[y % height * width + x % width]
                                   for y in range(side) for x in range(side)]
        layer.update({"__cWid": side, "__cHei": side, "autoLayerTiles": [], "gridTiles": []})
        level["pxWid"] = level["pxHei"] = side * layer["__gridSize"]
    copy.write_text(json.dumps(root))


def run(bench: Bench) -> None:
    if not bench.have_data():
        return
    projects = [bench.data / "ldtk" / f"{name}.ldtk" for name in PROJECTS]
    for project in projects:
        tiles, plain, alone, together = race(bench, project, SIDE)
        bench.report(f"{project.stem}, {SIDE}x{SIDE}, {tiles} tiles",
                     f"{together:.3f} s on {os.cpu_count()} cores, {alone:.3f} s on one; "
                     f"plain matcher {plain:.3f} s, {plain / together:.1f} times as long",
                     "5 times", plain >= 5 * together)
    small, large = (race(bench, projects[0], side, "alone")[3] for side in (SIDE, 2 * SIDE))
    growth = large / small
    bench.report("4 times the cells", f"{growth:.1f} times as long", "5 at most", growth <= 5)
    enlarge(projects[0], bench.scratch / "large.ldtk", SIDE)
    cost = bench.measure([bench.tool("autotile"), "large.ldtk", "-o", "tiled.ldtk"], runs=2)
    size = (bench.scratch / "tiled.ldtk").stat().st_size >> 20
    bench.report(f"autotile: load, tile and save {SIDE}x{SIDE}, {size} MB", str(cost))
