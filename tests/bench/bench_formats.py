"""Reading a server's files, beside NumPy and Python's configparser; and a long undo history."""

from __future__ import annotations

import struct
import sys

import numpy as np

from harness import Bench

SIDE = 4096
SCENES = 200
MONSTERS = 300
EDITS = 20_000

NUMPY_READER = """
import numpy as np
units = np.fromfile('big.map', '<u4', offset=12)
planes = np.packbits((units & 1) != 0), np.packbits((units & 2) != 0), (units >> 16).astype('i1')
"""

PYTHON_READER = """
import configparser, glob
for name in glob.glob('game/*.ini'):
    configparser.ConfigParser().read(name, encoding='gbk')
"""


def write_map(bench: Bench) -> None:
    random = np.random.default_rng(1)
    blocks = (random.random((SIDE // 16, SIDE // 16)) < 0.2) * 3
    blocks |= random.integers(0, 5, blocks.shape) << 16
    units = np.kron(blocks, np.ones((16, 16), int)).astype("<u4")
    header = b"MAPU" + struct.pack("<ii", SIDE, SIDE)
    (bench.scratch / "big.map").write_bytes(header + units.tobytes())
    edits = [f"block {x},{y}\n" for x, y in random.integers(0, SIDE, (EDITS, 2))]
    (bench.scratch / "edits.txt").write_text("".join(edits) + f"undo {EDITS}\n")


def write_game(bench: Bench) -> None:
    game = bench.scratch / "game"
    game.mkdir()
    (game / "all.nav").write_bytes(struct.pack("<HH", 256, 256) + bytes(256 * 256 * 4))
    monsters = f"[info]\nmonstercount={MONSTERS}\n" + "".join(
        f"[monster{n}]\nguid={n + 1}\ntype=12\nname=野狼\ntitle=\npos_x={n % 128}\npos_z=7.5\n"
        "dir=27\nscript_id=-1\nrespawn_time=10000\npatrol_id=-1\n" for n in range(MONSTERS))
    for n in range(SCENES):
        (game / f"{n}.scn").write_text(f"[System]\nnavmapname=all.nav\nmonsterfile={n}.ini\n")
        (game / f"{n}.ini").write_bytes(monsters.encode("gbk"))


def run(bench: Bench) -> None:
    write_map(bench)
    write_game(bench)
    # Writing a map's regions alone takes no time, so this measures reading.
    ours = bench.measure([bench.tool("mapconv"), "big.map", "-o", "none.rgn"])
    peer = bench.measure([sys.executable, "-c", NUMPY_READER])
    bench.report(f"read a .map of {SIDE}x{SIDE}", f"{ours}; NumPy {peer}")

    ours = bench.measure([bench.tool("mapinfo"), "-j", "1", "game"])
    peer = bench.measure([sys.executable, "-c", PYTHON_READER], runs=1)
    bench.report(f"read {SCENES} .scn scenes of {MONSTERS} monsters on one core",
                 f"{ours}; configparser, for the INI files alone, {peer}")

    one = bench.measure([bench.tool("mapedit"), "big.map", "-e", "block 1,1", "-o", "out.map"])
    many = bench.measure(
        [bench.tool("mapedit"), "big.map", "--script", "edits.txt", "-o", "out.map"])
    bench.report(f"mapedit: {EDITS} edits of that .map, undone", f"{many}; one edit {one}")
