"""random_rules.py COUNT PICTURE: random legacy rules on random maps must give what Tiled gives."""

from __future__ import annotations

import random
import subprocess
import sys
from pathlib import Path

import tiled_automap

Layer = tuple[str, dict[tuple[int, int], int], str]  # Its name, its tiles and its options.
MAP_OPTIONS = ["DeleteTiles", "NoOverlappingRules"]
BORDER_OPTIONS = ["MatchOutsideMap", "OverflowBorder", "WrapBorder"]
TILES = [1, 1, 1, 2, 2, 3, 0x80000001]


def properties(names: str) -> str:
    flags = "".join(f'<property name="{name}" value="true"/>' for name in names.split())
    return f"<properties>{flags}</properties>"


def write_map(path: Path, size: tuple[int, int], layers: list[Layer], options: str = "",
              infinite: bool = False) -> None:
    extent = f'width="{size[0]}" height="{size[1]}"'
    text = (f'<map orientation="orthogonal" {extent} tilewidth="8" tileheight="8" '
            f'infinite="{infinite:d}">{properties(options)}\n<tileset firstgid="1" name="art" '
            f'tilewidth="8" tileheight="8"><image source="{sys.argv[2]}"/></tileset>\n')
    for name, tiles, flags in layers:
        csv = ",".join(str(tiles.get((x, y), 0)) for y in range(size[1]) for x in range(size[0]))
        if infinite:
            csv = f'<chunk x="-3" y="-2" {extent}>{csv}</chunk>'
        text += (f'<layer name="{name}" {extent}>{properties(flags)}'
                 f'<data encoding="csv">{csv}</data></layer>\n')
    path.write_text(text + "</map>\n")


def write_rules(path: Path, rng: random.Random, options: list[str]) -> None:
    """Three rules side by side. Their inputs and outputs share a place, and so are connected."""
    def boxes() -> list[tuple[int, int]]:
        return [(x, y) for centre in (1, 5, 9)
                for xs in [range(centre - rng.choice([0, 0, 1]), centre + rng.choice([1, 2]))]
                for y in range(rng.choice([0, 1, 1]), rng.choice([2, 3])) for x in xs]

    def some(places: list[tuple[int, int]], share: float) -> dict[tuple[int, int], int]:
        return {place: rng.choice(TILES) for place in places if rng.random() < share}

    inputs, outputs = boxes(), boxes()
    layers = [("regions_input", some(inputs, 1), ""), ("regions_output", some(outputs, 1), "")]
    for name in ["input_a"] + rng.sample(["input_a", "input_a", "inputnot_a", "input_b",
                                          "InputNot_b", "input2_a", "inputnot2_a", "input_c"],
                                         rng.randrange(4)):
        layers.append((name, some(inputs, 0.7), rng.choice(["", "", "StrictEmpty"])))
    for target in rng.sample("abcd", rng.randint(1, 2)):
        layers.append((f"output_{target}", some(outputs, 0.6), ""))
    write_map(path, (12, 3), layers, " ".join(name for name in options if rng.random() < 0.3))


def main() -> None:
    jobs = []
    for seed in range(int(sys.argv[1])):
        rng = random.Random(seed)
        folder = Path(f"case{seed}")
        folder.mkdir()
        # Tiled 1.8 widens its search after each rule map, which shows in rules that match outside.
        outside, infinite = seed % 2 == 0, seed % 10 == 0
        names = ["first.tmx"] if outside else ["first.tmx", "second.tmx"]
        (folder / "rules.txt").write_text("\n".join(names))
        for name in names:
            write_rules(folder / name, rng, MAP_OPTIONS + (BORDER_OPTIONS if outside else []))
        size = rng.randint(1, 12), rng.randint(1, 9)
        write_map(folder / "map.tmx", size, [
            (name, {(x, y): rng.choice(TILES + [0]) for x in range(12) for y in range(9)}, "")
            for name in "ab"], infinite=infinite)
        jobs.append((folder / "map.tmx", folder / "tiled.tmx"))
    tiled_automap.automap(jobs)
    before = [tiled_automap.tiles_of(source) for source, _ in jobs]
    subprocess.run(["autotile", "--rules", "--in-place", "--quiet", *(job[0] for job in jobs)],
                   check=True)
    changed = sum(tiled_automap.tiles_of(job[0]) != old for job, old in zip(jobs, before))
    faults = [f"{ours}: {lines[0]}" for ours, theirs in jobs
              if (lines := tiled_automap.differences(ours, theirs))]
    if faults or changed < len(jobs) / 2:
        sys.exit("\n".join([f"{changed} maps changed, {len(faults)} unlike Tiled's", *faults]))


if __name__ == "__main__":
    main()
