"""Has Tiled run its own Automapping without a display, and reads maps to compare the results."""

from __future__ import annotations

import base64
import gzip
import json
import os
import struct
import subprocess
import tempfile
import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

# Tiled automaps only what is open in its window, so an extension does the work once it is up.
EXTENSION = """
var started = false;
tiled.assetOpened.connect(function () {
    if (started) return;
    started = true;
    var times = JOBS.map(function (job) {
        var map = tiled.open(job[0]);
        var start = Date.now();
        map.autoMap();
        var milliseconds = Date.now() - start;
        tiled.mapFormat("tmx").write(map, job[1]);
        return milliseconds;
    });
    var file = new TextFile(REPORT, TextFile.WriteOnly);
    file.write(JSON.stringify(times));
    file.commit();
});
"""
# Without this, Tiled asks its website for news and updates.
SETTINGS = "[Install]\nCheckForUpdates=false\nDisplayNews=false\n"
FLIPS = 0xF0000000

Tile = tuple[str, int, int]  # The tileset's picture, the number in it, and the flips.


def automap(jobs: Sequence[tuple[Path, Path]], patience: float = 300) -> list[float]:
    """Automaps the first file of each pair into the second. Returns the seconds of each call."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        report = home / "report.json"
        pairs = [[str(source.resolve()), str(result.resolve())] for source, result in jobs]
        (home / "tiled/extensions").mkdir(parents=True)
        (home / "tiled/extensions/automap.js").write_text(
            f"var JOBS = {json.dumps(pairs)}, REPORT = {json.dumps(str(report))};{EXTENSION}")
        (home / "mapeditor.org").mkdir()
        (home / "mapeditor.org/tiled.conf").write_text(SETTINGS)
        places = {f"XDG_{name}": folder for name in ("CONFIG_HOME", "DATA_HOME", "RUNTIME_DIR")}
        with (home / "log").open("w") as log, subprocess.Popen(
                ["tiled", "--new-instance", pairs[0][0]], stderr=log,
                env={**os.environ, **places, "QT_QPA_PLATFORM": "offscreen"}) as tiled:
            deadline = time.monotonic() + patience
            while not report.exists() and tiled.poll() is None and time.monotonic() < deadline:
                time.sleep(0.05)
            tiled.kill()
        if not report.exists():
            raise RuntimeError("Tiled did not finish: " + (home / "log").read_text()[-500:])
        return [milliseconds / 1000 for milliseconds in json.loads(report.read_text())]


def ids_in(holder: ElementTree.Element, data: ElementTree.Element) -> list[int]:
    """The tile ids of a layer's data, or of one of its chunks."""
    if data.get("encoding") == "csv":
        return [int(word) for word in (holder.text or "").split(",") if word.strip()]
    packed = base64.b64decode(holder.text or "")
    if data.get("compression"):
        packed = (gzip if data.get("compression") == "gzip" else zlib).decompress(packed)
    return list(struct.unpack(f"<{len(packed) // 4}I", packed))


def tiles_of(path: Path) -> dict[tuple[str, int, int], Tile]:
    """The tiles of a .tmx by layer, x and y, however its tilesets are numbered."""
    root = ElementTree.parse(path).getroot()
    tilesets = []
    for tileset in root.iterfind("tileset"):
        image = tileset.find("image")
        source = (tileset if image is None else image).attrib["source"]
        tilesets.append((int(tileset.attrib["firstgid"]), Path(source).name))
    tiles = {}
    for layer in root.iter("layer"):
        for data in layer.iterfind("data"):
            for holder in data.findall("chunk") or [data]:
                width = int(holder.get("width") or layer.attrib["width"])
                left, top = int(holder.get("x", 0)), int(holder.get("y", 0))
                for index, bits in enumerate(ids_in(holder, data)):
                    if number := bits & ~FLIPS:
                        first, name = max(entry for entry in tilesets if entry[0] <= number)
                        place = layer.attrib["name"], left + index % width, top + index // width
                        tiles[place] = name, number - first, bits & FLIPS
    return tiles


def differences(ours: Path, theirs: Path) -> list[str]:
    """One line for each place where the two maps have different tiles."""
    a, b = tiles_of(ours), tiles_of(theirs)
    return [f"{place}: {a.get(place)}, not {b.get(place)}"
            for place in sorted(a.keys() | b.keys()) if a.get(place) != b.get(place)]
