"""A small game with known faults, and the pages that the tools make of it."""

from __future__ import annotations

import functools
import subprocess
from pathlib import Path
from xml.sax.saxutils import quoteattr

from PIL import Image

TILE = 16
GRASS, STONE = (60, 140, 70), (120, 110, 100)
HOSTILE = '</script><img src=x onerror="window.hacked=1">渡'


def portal(number: int, name: str, cell: tuple[int, int], target: str, landing: str) -> str:
    x, y = landing.split(",")
    return (f'<object id="{number}" name={quoteattr(name)} type="portal" x="{cell[0] * TILE}" '
            f'y="{cell[1] * TILE}" width="{TILE}" height="{TILE}"><properties>'
            f'<property name="dest_map" value="{target}"/><property name="dest_x" value="{x}"/>'
            f'<property name="dest_y" value="{y}"/></properties></object>')


def write_map(file: Path, width: int, height: int, objects: str = "") -> None:
    """A lawn with a wall around it."""
    file.parent.mkdir(exist_ok=True)
    art = Image.new("RGB", (2 * TILE, TILE), GRASS)
    art.paste(STONE, (TILE, 0, 2 * TILE, TILE))
    art.save(file.parent / "art.png")
    walls = [int(x in (0, width - 1) or y in (0, height - 1))
             for y in range(height) for x in range(width)]
    size = f'width="{width}" height="{height}"'
    tile = f'tilewidth="{TILE}" tileheight="{TILE}"'
    layers = "".join(
        f'<layer name="{name}" {size}><data encoding="csv">'
        f'{",".join(map(str, tiles))}</data></layer>'
        for name, tiles in (("Ground", [1 + wall for wall in walls]), ("Collision", walls)))
    file.write_text(f'<map version="1.8" orientation="orthogonal" {size} {tile}>\n'
                    f'<tileset firstgid="1" name="art" {tile}><image source="art.png"/></tileset>\n'
                    f'{layers}\n<objectgroup name="Objects">{objects}</objectgroup></map>\n',
                    encoding="utf-8")


def run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr


@functools.cache
def pages() -> Path:
    """The folder with `atlas`, `report.html` and `pyramid`. Two ferries land on one wall."""
    write_map(Path("maps/town.tmx"), 40, 30,
              portal(1, "inn door", (20, 10), "inn", "5,6") +
              portal(2, "north ferry", (30, 20), "isle", "0,4") +
              portal(3, HOSTILE, (30, 20), "isle", "0,4"))
    write_map(Path("maps/inn.tmx"), 12, 10, portal(1, "way out", (5, 8), "town", "20,11"))
    write_map(Path("maps/isle.tmx"), 20, 20, "".join(
        portal(i, f"boat {i}", (i, 15), "nowhere", "1,1") for i in range(1, 9)))
    run("region-lint", "maps", "--atlas", "atlas", "--html", "report.html")
    run("bake-minimap", "maps/town.tmx", "--hide-layer", "Collision", "--pyramid", "pyramid")
    return Path.cwd()
