"""Maps that are large in one dimension and ordinary in all the others."""

from __future__ import annotations

import base64
import json
import math
import subprocess
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Tiles = NDArray[np.uint32]

SHEET_TILES = 48  # Sixteen of grass and sand, sixteen wall pieces, and markers.
WALL, MARKER = 17, 33
OBJECT_MAP_SIDE = 256


def write_sheet(folder: Path) -> None:
    sheet = np.full((48, 256, 3), 90, np.uint8)
    for tile in range(16):
        for bit, (x, y) in enumerate([(8, 0), (8, 8), (0, 8), (0, 0)]):
            left = 16 * tile + x
            sheet[y:y + 8, left:left + 8] = (220, 200, 120) if tile >> bit & 1 else (40, 160, 40)
    Image.fromarray(sheet).save(folder / "sheet.png")


def wang_set(name: str, kind: str, colours: list[str], first: int, pattern: str) -> str:
    text = "".join(f'<wangcolor name="{colour}" color="#808080"/>' for colour in colours)
    for tile in range(16):
        wang_id = pattern.format(*(1 + (tile >> bit & 1) for bit in range(4)))
        text += f'<wangtile tileid="{first + tile}" wangid="{wang_id}"/>'
    return f'<wangset name="{name}" type="{kind}">{text}</wangset>'


def tileset(number: int = 0) -> str:
    suffix = str(number or "")
    ground = wang_set("ground", "corner", ["grass" + suffix, "sand" + suffix], 0,
                      "0,{},0,{},0,{},0,{}")
    walls = wang_set("walls" + suffix, "edge", ["none" + suffix, "wall" + suffix], 16,
                     "{},0,{},0,{},0,{},0")
    return (f'<tileset firstgid="{1 + SHEET_TILES * number}" name="sheet{suffix}" tilewidth="16" '
            f'tileheight="16" tilecount="{SHEET_TILES}" columns="16">'
            '<image source="sheet.png" width="256" height="48"/>'
            f"<wangsets>{ground}{walls}</wangsets></tileset>\n")


def packed(tiles: Tiles) -> str:
    return base64.b64encode(zlib.compress(tiles.astype("<u4").tobytes(), 1)).decode()


def layer(name: str, tiles: Tiles, chunks_at: Iterable[int] = ()) -> str:
    size = f'width="{len(tiles)}" height="{len(tiles)}"'
    chunks = "".join(f'<chunk x="{at}" y="{at}" {size}>{packed(tiles)}</chunk>' for at in chunks_at)
    return (f'<layer name="{name}" {size}><data encoding="base64" compression="zlib">'
            f"{chunks or packed(tiles)}</data></layer>\n")


def patches(side: int, choices: Iterable[int]) -> Tiles:
    picked = np.random.default_rng(1).choice(list(choices), (side // 8 + 1, side // 8 + 1))
    return np.array(np.kron(picked, np.ones((8, 8), int))[:side, :side], np.uint32)


def land(side: int, chunks_at: tuple[int, ...] = ()) -> str:
    walls = np.zeros((side, side), np.uint32)
    walls[12::16, 4:side - 4] = WALL
    blocked = np.where(walls > 0, MARKER, 0).astype(np.uint32)
    return (layer("Ground", patches(side, [1, 16]), chunks_at) + layer("Walls", walls, chunks_at)
            + layer("Collision", blocked, chunks_at))


def properties(pairs: Iterable[tuple[str, object]]) -> str:
    text = "".join(f'<property name="{name}" value="{value}"/>' for name, value in pairs)
    return f"<properties>{text}</properties>" if text else ""


def thing(number: int, kind: str, x: int, y: int, **values: object) -> str:
    return (f'<object id="{number}" name="o{number}" type="{kind}" x="{16 * x}" y="{16 * y}" '
            f'width="16" height="16">{properties(values.items())}</object>\n')


def write_map(file: Path, side: int, layers: str, things: str = "", head: str = "",
              infinite: bool = False) -> Path:
    file.write_text(
        f'<map version="1.8" orientation="orthogonal" width="{side}" height="{side}" '
        f'tilewidth="16" tileheight="16" infinite="{int(infinite)}">\n{head}{tileset()}{layers}'
        f'<objectgroup name="Things">{thing(1, "start", 1, 1)}{things}</objectgroup></map>\n')
    return file


def many_cells(folder: Path, count: int) -> Path:
    side = math.isqrt(count)
    return write_map(folder / "m.tmx", side, land(side))


def many_layers(folder: Path, count: int) -> Path:
    more = "".join(layer(f"Layer {n}", patches(64, [1, 16])) for n in range(count))
    return write_map(folder / "m.tmx", 64, land(64) + more)


def many_regions(folder: Path, count: int) -> Path:
    """They lie as densely at any count, so each has as many neighbours."""
    across = math.isqrt(count) + 1
    side = 2 * across + 16
    things = "".join(thing(n + 2, "trigger", 2 * (n % across), 2 * (n // across) + 3, script=n)
                     for n in range(count))
    return write_map(folder / "m.tmx", side, land(side), things)


def many_objects(folder: Path, count: int) -> Path:
    spots = np.random.default_rng(1).integers(0, OBJECT_MAP_SIDE, (count, 2))
    things = "".join(thing(n + 2, "prop", x, y) for n, (x, y) in enumerate(spots))
    return write_map(folder / "m.tmx", OBJECT_MAP_SIDE, land(OBJECT_MAP_SIDE), things)


def many_properties(folder: Path, count: int) -> Path:
    values = {f"p{n}": n for n in range(count)}
    return write_map(folder / "m.tmx", 64, land(64), thing(2, "trigger", 3, 3, **values),
                     properties(values.items()))


def many_tilesets(folder: Path, count: int) -> Path:
    more = "".join(tileset(n) for n in range(1, count))
    mixed = layer("Mixed", patches(128, range(1, SHEET_TILES * count, SHEET_TILES)))
    return write_map(folder / "m.tmx", 128, more + land(128) + mixed)


def distant_chunks(folder: Path, distance: int) -> Path:
    return write_map(folder / "m.tmx", 16, land(16, (0, distance)), infinite=True)


def many_maps(folder: Path, count: int) -> Path:
    for n in range(count):
        portals = "".join(
            thing(2 + i, "portal", 4 + 2 * i, 2, dest_map=f"m{to % count}", dest_x=1, dest_y=1)
            for i, to in enumerate([n + 1, n - 1]))
        write_map(folder / f"m{n}.tmx", 16, land(16), portals)
    return folder


def many_members(mapconv: str) -> Callable[[Path, int], Path]:
    def write(folder: Path, count: int) -> Path:
        file = folder / "m.tmj"
        subprocess.run([mapconv, many_cells(folder, 64 * 64), "-o", file], check=True)
        members = {f"member{n}": n for n in range(count)}
        file.write_text(json.dumps({**json.loads(file.read_text()), **members}))
        return file

    return write
