"""pathcheck's routes beside Warthog (or our own A*), and its audit beside scipy.ndimage.label."""

from __future__ import annotations

import math
import os
import struct
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from harness import Bench, checkout

Blocked = NDArray[np.bool_]

SCENARIOS = ("maze512-32-9", "tmw-099-8", "noise512")
# The Moving AI benchmarks (N. Sturtevant, 2012), as their author's HOG2 holds them.
MOVING_AI = "https://github.com/nathansttt/hog2"
MOVING_AI_COMMIT = "70842df4bb970ebba86c2c252c7fe7f7212fe909"
MOVING_AI_MAPS = ("sc1/AcrosstheCape", "sc1/Aftershock", "sc1/TheFrozenSea", "dao/brc202d",
                  "cities/Paris_1_1024", "cities/Berlin_0_512", "rooms/32room_000")
WARTHOG_MODES = ("jps", "jps2", "jps+", "jps2+")
SIDE = 4096


def write_map(path: Path, blocked: Blocked, peak: bool = False) -> Path:
    """Writes a server's map. With `peak`, one blocked cell is raised, which no route notices."""
    units = blocked.astype("<u4")
    if peak:
        units.flat[blocked.argmax()] |= 1 << 16
    height, width = blocked.shape
    path.write_bytes(b"MAPU" + struct.pack("<ii", width, height) + units.tobytes())
    return path


def warthog_seconds(bench: Bench, warthog: str, grid: Path, scenario: Path) -> tuple[str, float]:
    """Warthog's fastest mode, and its time."""
    def seconds(mode: str, runs: int) -> float:
        command = [warthog, "--alg", mode, "--map", str(grid), "--scen", str(scenario)]
        return bench.measure(command, runs).seconds

    first = {mode: seconds(mode, 1) for mode in WARTHOG_MODES}
    best = min(first, key=lambda mode: first[mode])
    return f"Warthog {best}", min(first[best], seconds(best, 2))


def astar_seconds(bench: Bench, grid: Path, scenario: Path) -> tuple[str, float]:
    """Our plain A*, which a limit on steps brings in. It is slow, so a sample stands for all."""
    every = 20
    rows = grid.read_text().splitlines()[4:]
    blocked = np.array([[cell not in ".GS" for cell in row] for row in rows])
    version, *lines = scenario.read_text().splitlines()
    sample = bench.scratch / "sample.scen"
    sample.write_text("\n".join([version, *lines[::every]]))
    hilly = write_map(bench.scratch / "hilly.map", blocked, peak=True)
    cost = bench.measure([bench.tool("pathcheck"), hilly, "--scen", sample, "--max-step", "0",
                          "-j", "1"], runs=1)
    return f"plain A* (from every {every}th route)", cost.seconds * every


def scenarios(bench: Bench) -> list[tuple[Path, Path]]:
    """The maps that can be had, each with its scenario file."""
    found = []
    if bench.have_data():
        grids = [bench.data / "movingai" / f"{name}.map" for name in SCENARIOS]
        found += [(grid, grid.with_suffix(".map.scen")) for grid in grids]
    pairs = [(f"maps/{name}.map", f"scenarios/{name}.map.scen") for name in MOVING_AI_MAPS]
    paths = [path for pair in pairs for path in pair]
    if folder := checkout("movingai", MOVING_AI, MOVING_AI_COMMIT, paths):
        found += [(folder / grid, folder / scenario) for grid, scenario in pairs]
    return found


def routes(bench: Bench) -> None:
    """Whole processes on one core, precomputation included. A wrong length stops the run."""
    warthog = os.environ.get("WARTHOG")
    if not warthog:
        print("  set WARTHOG to the executable of warthog-jps to compare with it")
    ratios = []
    for grid, scenario in scenarios(bench):
        ours = bench.measure([bench.tool("pathcheck"), grid, "--scen", scenario, "-j", "1"], runs=7)
        peer, seconds = (warthog_seconds(bench, warthog, grid, scenario) if warthog
                         else astar_seconds(bench, grid, scenario))
        ratios.append(seconds / ours.seconds)
        bench.report(grid.stem, f"{ours}; {peer} {seconds:.3f} s; {ratios[-1]:.1f} times as fast",
                     "3 times; the goal is 10", ratios[-1] >= 3)
    if ratios:
        mean = math.prod(ratios) ** (1 / len(ratios))
        bench.report("geometric mean", f"{mean:.1f} times as fast")


def noise(side: int) -> Blocked:
    """A quarter of the cells blocked at random."""
    return np.random.default_rng(1).random((side, side)) < 0.25


def maze(side: int) -> Blocked:
    """Corridors one cell wide: each room opens either north or west."""
    blocked = np.ones((side, side), dtype=np.bool_)
    north = np.random.default_rng(2).random((side // 2, side // 2)) < 0.5
    north[0, :], north[1:, 0] = False, True
    blocked[1::2, 1::2] = False
    blocked[0::2, 1::2] = ~north
    blocked[1::2, 0::2] = north
    return blocked


def audit(bench: Bench, make: Callable[[int], Blocked]) -> None:
    """The whole audit, load included, beside the peer's labelling alone."""
    def ours(blocked: Blocked) -> float:
        grid = write_map(bench.scratch / "audit.map", blocked)
        return bench.measure([bench.tool("pathcheck"), grid, "-j", "1"], runs=7).seconds

    blocked = make(SIDE)
    walkable = ~blocked
    peer = math.inf
    for _ in range(3):
        start = time.perf_counter()
        ndimage.label(walkable)
        peer = min(peer, time.perf_counter() - start)
    large = ours(blocked)
    bench.report(f"audit of {SIDE}x{SIDE} {make.__name__}",
                 f"{large:.3f} s; scipy.ndimage.label {peer:.3f} s; "
                 f"{peer / large:.1f} times as fast", "2 times", peer >= 2 * large)
    growth = large / ours(make(round(SIDE / math.sqrt(10) / 2) * 2))
    bench.report("  ten times the cells", f"{growth:.1f} times as long", "12 at most", growth <= 12)


def run(bench: Bench) -> None:
    routes(bench)
    audit(bench, noise)
    audit(bench, maze)
