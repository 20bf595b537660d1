"""Checking a whole online RPG's server, beside merely inflating its caches."""

from __future__ import annotations

import hashlib
import random
import struct
import time
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import ndimage

from harness import Bench

MAPS = 1200
SIDE = 289  # 100 million cells in all.
WARPS = 4000
SPAWNS_PER_MAP = 5
NPCS_PER_MAP = 6
TALK = '\tif (.@step > 2) { mes "The road to the north is closed."; next; }\n' * 20


@dataclass(frozen=True)
class Terrain:
    """A map's deflated cells, and some on which things can stand."""

    packed: bytes
    spots: list[tuple[int, int]]


def make_terrain(seed: int) -> Terrain:
    """Caves with lakes and a few trees, which deflate about as well as the real maps do."""
    generator = np.random.default_rng(seed)
    relief = ndimage.gaussian_filter(generator.random((SIDE, SIDE)), 6)
    low, high = np.quantile(relief, (0.04, 0.55))
    types = np.where(relief > high, 1, np.where(relief < low, 5, 0)).astype(np.uint8)
    types[generator.random((SIDE, SIDE)) < 0.003] = 1
    ys, xs = np.nonzero(types[:-1, :-1] == 0)
    picks = generator.choice(len(xs), 500)
    return Terrain(zlib.compress(types.tobytes()), [(int(xs[i]), int(ys[i])) for i in picks])


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def write_scripts(root: Path, maps: dict[str, Terrain]) -> list[str]:
    """A file for each map, about 10 MB in all. Returns their paths from the root."""
    chance = random.Random(1)
    names = list(maps)

    def spot(name: str) -> str:
        return "{},{}".format(*chance.choice(maps[name].spots))

    for number, name in enumerate(names):
        lines = []
        for warp in range(number, WARPS, MAPS):
            to = chance.choice(names)
            lines.append(f"{name},{spot(name)},0\twarp\tw{warp}\t1,1,{to},{spot(to)}\n")
        for _ in range(SPAWNS_PER_MAP):
            lines.append(f"{name},{spot(name)},10,10\tmonster\tSlime\t1002,5,0,0\n")
        for npc in range(NPCS_PER_MAP):
            to = chance.choice(names)
            leave = f'\twarp "{to}",{spot(to)};\n' if npc < 2 else ""
            lines.append(f"{name},{spot(name)},4\tscript\tGuide#{number}_{npc}\t100,"
                         f"{{\n{TALK}{leave}}}\n")
        write(root / "npc" / f"{name}.txt", "".join(lines))
    return [f"npc/{name}.txt" for name in names]


def write_hercules(root: Path, maps: dict[str, Terrain]) -> None:
    for name, terrain in maps.items():
        checksum = hashlib.md5(terrain.packed).digest()
        header = struct.pack("<h16shhi", 1, checksum, SIDE, SIDE, len(terrain.packed))
        write(root / "maps" / "re" / f"{name}.mcache", header + terrain.packed)
    for file, key, entries in (("conf/map/maps.conf", "map_list", list(maps)), (
            "npc/re/scripts_main.conf", "npc_global_list", write_scripts(root, maps))):
        write(root / file, f"{key}: (\n" + "".join(f'"{entry}",\n' for entry in entries) + ")\n")


def write_rathena(root: Path, maps: dict[str, Terrain]) -> None:
    entries = b"".join(
        struct.pack("<12shhi", name.encode(), SIDE, SIDE, len(terrain.packed)) + terrain.packed
        for name, terrain in maps.items())
    write(root / "db/map_cache.dat", struct.pack("<IHH", len(entries) + 8, len(maps), 0) + entries)
    write(root / "conf/maps_athena.conf", "".join(f"map: {name}\n" for name in maps))
    write(root / "npc/re/scripts_main.conf",
          "".join(f"npc: {file}\n" for file in write_scripts(root, maps)))


def time_inflating(maps: dict[str, Terrain]) -> float:
    start = time.perf_counter()
    for terrain in maps.values():
        zlib.decompress(terrain.packed, bufsize=SIDE * SIDE)
    return time.perf_counter() - start


def run(bench: Bench) -> None:
    terrains = [make_terrain(seed) for seed in range(40)]
    maps = {f"map{number}": terrains[number % len(terrains)] for number in range(MAPS)}
    inflating = min(time_inflating(maps) for _ in range(5))
    bench.report("inflating 1,200 caches with zlib on one core", f"{inflating:.3f} s")
    for server, write_server in (("Hercules", write_hercules), ("rAthena", write_rathena)):
        root = bench.scratch / server
        write(root / "db/map_index.txt", "".join(f"{name}\n" for name in maps))
        write_server(root, maps)
        world = root / "npc/re/scripts_main.conf"
        check = bench.measure([bench.tool("region-lint"), "--world", world], runs=5, worst_exit=1)
        ratio = check.seconds / inflating
        bench.report(f"{server}, region-lint --world", f"{check}, {ratio:.1f} times that",
                     "at most 5 times, under 300 MB", ratio <= 5 and check.megabytes < 300)
