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

from harness import Bench

Blocked = NDArray[np.bool_]

SCENARIOS = ("maze512-32-9", "tmw-099-8", "noise512")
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


def routes(bench: Bench) -> None:
    """Whole processes on one core, precomputation included."""
    warthog = os.environ.get("WARTHOG")
    if not warthog:
        print("  set WARTHOG to the executable of warthog-jps to compare with it")
    ratios = []
    for name in SCENARIOS:
        grid = bench.data / "movingai" / f"{name}.map"
        scenario = grid.with_suffix(".map.scen")
        ours = bench.measure([bench.tool("pathcheck"), grid, "--scen", scenario, "-j", "1"], runs=7)
        peer, seconds = (warthog_seconds(bench, warthog, grid, scenario) if warthog
                         else astar_seconds(bench, grid, scenario))
        ratios.append(seconds / ours.seconds)
        bench.report(name, f"{ours}; {peer} {seconds:.3f} s; {ratios[-1]:.1f} times as fast",
                     "faster", ratios[-1] > 1)
    mean = math.prod(ratios) ** (1 / len(ratios))
    bench.report("geometric mean", f"{mean:.1f} times as fast", "2 times; the goal is 5", mean >= 2)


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
    if bench.have_data():
        routes(bench)
    audit(bench, noise)
    audit(bench, maze)
