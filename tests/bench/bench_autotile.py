"""autotile on large CSV maps, beside Tiled's plain load and save."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from harness import Bench

# Plain tiles of the desert tileset: sand, brick, cobblestone and dirt.
PLAIN = np.array([30, 30, 30, 10, 34, 15])
PATCH = 8


def paint(path: Path, side: int, tileset: Path) -> None:
    """Writes a map of square patches, in which every kind of junction occurs."""
    coarse = np.random.default_rng(1).choice(PLAIN, (side // PATCH + 1, side // PATCH + 1))
    tiles = coarse.repeat(PATCH, 0).repeat(PATCH, 1)[:side, :side]
    rows = ",\n".join(",".join(map(str, row)) for row in tiles.tolist())
    size = f'width="{side}" height="{side}"'
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.8" orientation="orthogonal" {size} tilewidth="32" tileheight="32">\n'
        f' <tileset firstgid="1" source="{tileset.resolve().as_posix()}"/>\n'
        f' <layer id="1" name="Ground" {size}>\n  <data encoding="csv">\n{rows}\n</data>\n'
        " </layer>\n</map>\n")


def run(bench: Bench) -> None:
    if not bench.have_data():
        return
    costs = {}
    for side in (648, 2048):
        paint(bench.scratch / f"rough{side}.tmx", side, bench.data / "tiled" / "desert.tsx")
        costs[side] = bench.measure(
            [bench.tool("autotile"), f"rough{side}.tmx", "-o", "ours.tmx"], runs=5)
        bench.report(f"load, tile, compose and save {side}x{side}", str(costs[side]))
    ours = costs[2048]
    growth = ours.seconds / costs[648].seconds
    bench.report("ten times the tiles", f"{growth:.1f} times as long", "at most 12", growth <= 12)

    if bench.have("tiled", "tiled"):
        peer = bench.measure(["tiled", "--export-map", "tmx", "rough2048.tmx", "peer.tmx"], runs=5)
        bench.report("tiled --export-map, load and save only", str(peer))
        share = ours.seconds / peer.seconds
        bench.report("our time", f"{share:.2f} of Tiled's", "at most a third", share <= 1 / 3)
        bench.report("our memory", f"{ours.megabytes / peer.megabytes:.2f} of Tiled's",
                     "no more", ours.megabytes <= peer.megabytes)
