"""bake-minimap beside Tiled's tmxrasterizer: speed, memory, file size and likeness."""

from __future__ import annotations

import math
import shlex
import xml.etree.ElementTree as xml
from pathlib import Path
from typing import Any

import numpy as np
from harness import Bench, checkout
from PIL import Image

Image.MAX_IMAGE_PIXELS = None
Pixels = np.ndarray[Any, Any]
ROWS_AT_ONCE = 256
GAME = "https://github.com/themanaworld/tmwa-client-data"
GAME_COMMIT = "3e63a6f033b6406fe855dba14dbead3db28671fd"


def premultiplied(picture: Image.Image, top: int, bottom: int) -> Pixels:
    """Some rows of a picture, in which what is transparent has no colour."""
    rows = picture.crop((0, top, picture.width, min(bottom, picture.height)))
    return np.asarray(rows.convert("RGBA").convert("RGBa"))


def decibels(squared_error: float, pixels: int) -> float:
    """The peak signal-to-noise ratio, with the error of all four channels charged to three."""
    return 10 * math.log10(255**2 * 3 * pixels / squared_error) if squared_error else math.inf


def likeness(ours: Image.Image, theirs: Image.Image) -> float:
    """How close two pictures are. Tiled pads an infinite map to whole chunks; that is left out."""
    theirs = theirs.crop((0, 0, *ours.size))
    error = 0.0
    for top in range(0, ours.height, ROWS_AT_ONCE):
        a, b = (premultiplied(picture, top, top + ROWS_AT_ONCE) for picture in (ours, theirs))
        differs = a != b
        error += float(np.square(a[differs].astype(np.float64) - b[differs]).sum())
    return decibels(error, ours.width * ours.height)


def likeness_to_average(small: Image.Image, full: Image.Image) -> float:
    """How close a minimap is to the exact area average of the full picture."""
    step = full.height / small.height
    edges = np.linspace(0, full.width, small.width + 1)
    ours = premultiplied(small, 0, small.height)
    error = 0.0
    for y in range(small.height):
        top = math.floor(y * step)
        rows = premultiplied(full, top, math.ceil((y + 1) * step))
        shares = np.diff(np.clip(np.arange(top, top + len(rows) + 1) / step - y, 0, 1))
        line = np.tensordot(shares.astype(np.float32), rows, 1).astype(np.float64)
        for channel in range(4):
            sums = np.concatenate(([0], np.cumsum(line[:, channel])))
            average = np.diff(np.interp(edges, np.arange(len(sums)), sums)) / np.diff(edges)
            error += float(np.square(average - ours[y, :, channel]).sum())
    return decibels(error, small.width * small.height)


def for_peer(source: Path, copy: Path) -> bool:
    """Copies a map without the objects that Tiled only outlines. Tells whether others remain.

    Templates are filled in, since tmxrasterizer 1.8 does not read them.
    """
    tree = xml.parse(source)
    for thing in tree.iterfind(".//object[@template]"):
        template = xml.parse(source.parent / thing.attrib.pop("template"))
        for defaults in template.iter("object"):
            thing.attrib = defaults.attrib | thing.attrib
    for element in tree.iterfind(".//*[@source]"):
        element.set("source", str(source.parent.resolve() / element.attrib["source"]))
    for group in tree.iter("objectgroup"):
        for thing in group.findall("object"):
            if "gid" not in thing.attrib:
                group.remove(thing)
    tree.write(copy)
    return tree.find(".//object") is not None


def whole_game() -> list[Path]:
    """All the maps of The Mana World."""
    folder = checkout("tmw", GAME, GAME_COMMIT, ["maps", "tilesets", "graphics"])
    return sorted((folder / "maps").glob("*.tmx")) if folder else []


def batch(bench: Bench, maps: list[Path], target: int, peer_runs: int = 3) -> None:
    """All the maps of a folder at 512 pixels."""
    ours = bench.measure([bench.tool("bake-minimap"), maps[0].parent, "-j", "2", "--hide-layer",
                          "Collision", "--out-dir", "small"], runs=10)
    jobs = "".join(shlex.join([str(path), f"peer-{path.stem}.png"]) + "\n" for path in maps)
    (bench.scratch / "jobs").write_text(jobs)
    peer = bench.measure(["xargs", "-a", "jobs", "-P2", "-L1", "tmxrasterizer", "--size", "512",
                          "--hide-layer", "Collision"], runs=peer_runs)
    ratio = peer.seconds / ours.seconds
    bench.report(f"{len(maps)} minimaps",
                 f"{ours}; tmxrasterizer {peer}; {ratio:.1f} times as fast",
                 f"{target} times", ratio >= target)


def largest(bench: Bench, path: Path) -> None:
    """One large map at full size, and at 65,536 pixels."""
    bake = [bench.tool("bake-minimap"), str(path), "-j", "2", "-o", "ours.png"]
    ours = bench.measure([*bake, "--scale", "1"])
    peer = bench.measure(["tmxrasterizer", path, "peer.png"], runs=1)
    ratio = peer.seconds / ours.seconds
    bench.report(f"{path.stem} at full size",
                 f"{ours}; tmxrasterizer {peer}; {ratio:.1f} times as fast",
                 "10 times, in 128 MB", ratio >= 10 and ours.megabytes <= 128)
    size = (bench.scratch / "ours.png").stat().st_size / (bench.scratch / "peer.png").stat().st_size
    bench.report("its file", f"{size:.2f} times the size", "at most 1.25", size <= 1.25)
    wide = bench.measure([*bake, "--size", "65536", "--crop", "0,180,403,40"], runs=1)
    bench.report("a tenth of it, 65,536 pixels wide", str(wide), "256 MB", wide.megabytes <= 256)


def atlas(bench: Bench, maps: Path) -> None:
    """An atlas made twice."""
    command = [bench.tool("bake-minimap"), str(maps), "-j", "2", "--atlas", "atlas"]
    first, again = bench.measure(command, runs=1), bench.measure(command)
    share = again.seconds / first.seconds
    bench.report("the atlas of Tuxemon", f"{first}; with nothing changed {again}, or {share:.0%}",
                 "at most 20%", share <= 0.2)


def quality(bench: Bench, game: list[Path]) -> None:
    """The worst map of each kind. Needs the minimaps of `batch`."""
    tiles, objects, minimaps = [], [], []
    for path in sorted([*game, *(bench.data / "tiled").rglob("*.tmx")]):
        has_objects = for_peer(path, bench.scratch / "bare.tmx")
        hide = ["--hide-layer", "Collision"]
        bench.measure(["tmxrasterizer", *hide, "bare.tmx", "peer.png"], runs=1)
        bench.measure([bench.tool("bake-minimap"), path, *hide, "--scale", "1", "-o", "ours.png"],
                      runs=1)
        peer = Image.open(bench.scratch / "peer.png")
        result = (likeness(Image.open(bench.scratch / "ours.png"), peer), path.stem)
        if has_objects:
            objects.append(result)
        else:
            tiles.append(result)
        if path in game:
            small = Image.open(bench.scratch / "small" / f"{path.stem}.png")
            minimaps.append((likeness_to_average(small, peer), path.stem))
    for what, results, least in (("tile layers against tmxrasterizer", tiles, 45),
                                 ("objects against tmxrasterizer", objects, 35),
                                 ("minimaps against an area average", minimaps, 35)):
        worst, name = min(results)
        bench.report(what, f"{worst:.1f} dB at worst ({name}) of {len(results)} maps",
                     f"{least} dB", worst >= least)


def run(bench: Bench) -> None:
    """Measures both programs on two cores."""
    if not bench.have_data() or not bench.have("tmxrasterizer", "tiled"):
        return
    game = sorted((bench.data / "tmw" / "maps").glob("*.tmx"))
    if everything := whole_game():
        batch(bench, everything, 20, peer_runs=2)
    batch(bench, game, 8)
    largest(bench, bench.data / "tmw" / "maps" / "099-8.tmx")
    atlas(bench, bench.data / "games" / "tuxemon" / "mods" / "tuxemon" / "maps")
    quality(bench, game)
