"""The Mana World's cave rules, beside Tiled 1.8.2. Later versions of Tiled are faster."""

from __future__ import annotations

import os
from pathlib import Path

import tiled_automap
from harness import Bench

SIDE = int(os.environ.get("AUTOMAPPING_SIDE", 512))


def paint(path: Path, side: int, example: Path) -> None:
    """Writes the painting of the game's example cave over and over."""
    painted = {(x, y): tile[1] + 1 for (_, x, y), tile in tiled_automap.tiles_of(example).items()}
    rows = ",\n".join(",".join(str(painted.get((x % 64, y % 32), 0)) for x in range(side))
                      for y in range(side))
    size = f'width="{side}" height="{side}"'
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.8" orientation="orthogonal" {size} tilewidth="32" tileheight="32">\n'
        f' <tileset firstgid="1" source="{example.parents[1].as_posix()}/tilesets/set_cave.tsx"/>\n'
        f' <layer id="1" name="set" {size}>\n  <data encoding="csv">\n{rows}\n</data>\n'
        " </layer>\n</map>\n")


def run(bench: Bench) -> None:
    if not bench.have_data():
        return
    rules = bench.data / "tmw" / "rules"
    (bench.scratch / "rules.txt").write_text(
        f"{rules.as_posix()}/firstrule.tmx\n{rules.as_posix()}/cave/rule_cave.txt\n")
    costs = {}
    for side in (SIDE, 3 * SIDE):
        paint(bench.scratch / f"cave{side}.tmx", side, rules / "example_cave.tmx")
        costs[side] = bench.measure(
            [bench.tool("autotile"), f"cave{side}.tmx", "--rules", "-o", f"ours{side}.tmx"])
        bench.report(f"load map and rules, apply and save {side}x{side}", str(costs[side]))
    growth = costs[3 * SIDE].seconds / costs[SIDE].seconds
    bench.report("nine times the tiles", f"{growth:.1f} times as long", "at most 11", growth <= 11)

    if bench.have("tiled", "tiled"):
        peer = bench.scratch / "peer.tmx"
        seconds = tiled_automap.automap([(bench.scratch / f"cave{SIDE}.tmx", peer)])[0]
        bench.report("Tiled's autoMap call alone", f"{seconds:.2f} s")
        ratio = seconds / costs[SIDE].seconds
        bench.report("our speed", f"{ratio:.0f} times Tiled's", "at least 10", ratio >= 10)
        # Where two output layers lay markers on NotSet, Tiled's own runs differ.
        lines = tiled_automap.differences(bench.scratch / f"ours{SIDE}.tmx", peer)
        wrong = sum("NotSet" not in line for line in lines)
        bench.report("tiles unlike Tiled's, markers aside", str(wrong), "none", wrong == 0)
