"""scenesim: 10,000 players against real time, and how the cost grows at equal density."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

import numpy as np

from harness import Bench

SECONDS = 30


def noise_map(bench: Bench, side: int) -> Path:
    """A Moving AI map with a tenth of its cells blocked, so that every size is equally dense."""
    rows = np.where(np.random.default_rng(1).random((side, side)) < 0.1, b"@", b".")
    path = bench.scratch / f"noise{side}.map"
    header = f"type octile\nheight {side}\nwidth {side}\nmap\n".encode()
    path.write_bytes(header + b"".join(row.tobytes() + b"\n" for row in rows))
    return path


def generated_map(bench: Bench, kind: str) -> Path:
    """2048 cells a side, with art, buildings and regions."""
    path = bench.scratch / f"{kind}.scene"
    subprocess.run([bench.tool("mapgen"), "--kind", kind, "--size", "1024x1024", "--seed", "1",
                    "--quiet", "-o", str(path)], check=True)
    return path


def simulate(bench: Bench, path: Path, players: int) -> tuple[float, int, str]:
    """The wall time of the whole process on one core, the server's work, and a description."""
    command = [bench.tool("scenesim"), str(path), "--players", str(players),
               "--seconds", str(SECONDS), "--scheme", "areas", "-j", "1", "--json"]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    scheme = report["maps"][0]["schemes"][0]
    cost = bench.measure(command, runs=2)
    text = (f"{SECONDS} s in {cost}: {SECONDS / cost.seconds:.1f} times real time, "
            f"{scheme['walk_steps']:,} steps, {scheme['messages']:,} messages")
    return cost.seconds, scheme["work"], text


def run(bench: Bench) -> None:
    for kind in ("town", "island"):
        seconds, _, text = simulate(bench, generated_map(bench, kind), 10_000)
        bench.report(f"10,000 players, {kind} of 2048x2048 cells", text,
                     "faster than real time", seconds < SECONDS)

    times, works = [], []
    for side, players in ((1024, 2_500), (2048, 10_000), (4096, 40_000)):
        seconds, work, text = simulate(bench, noise_map(bench, side), players)
        times.append(seconds / players / SECONDS * 1e6)
        works.append(work / players / SECONDS)
        target = "faster than real time" if players == 10_000 else ""
        bench.report(f"{players:,} players, noise of {side}x{side} cells", text, target,
                     seconds < SECONDS)
    # Time has more leeway than counted work, since the larger worlds outgrow the caches.
    for what, each, factor in (("server work", works, 1.1), ("microseconds", times, 2)):
        bench.report(f"{what} for each player and second, at equal density",
                     ", ".join(f"{value:.1f}" for value in each),
                     f"within a factor of {factor} over 16 times the players",
                     max(each) < factor * min(each))
