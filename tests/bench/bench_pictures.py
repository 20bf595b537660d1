"""Our PNG decoder beside stb_image and libspng, on the art of real games."""

from __future__ import annotations

import subprocess

from harness import Bench

# The kinds that are not handed to stb, by the number that a PNG's header has for each.
KINDS = {6: "colour with alpha", 2: "colour"}
DEPTH_AT, KIND_AT = 24, 25


def run(bench: Bench) -> None:
    """Decodes from memory to RGBA on one core. A decoder of our own must earn its place."""
    if not bench.have_data():
        return
    heads = {path: path.read_bytes()[:KIND_AT + 1] for path in sorted(bench.data.rglob("*.png"))}
    for number, kind in KINDS.items():
        files = [path for path, head in heads.items()
                 if head.startswith(b"\x89PNG") and head[KIND_AT] == number and head[DEPTH_AT] == 8]
        done = subprocess.run([bench.bin.parent / "tests" / "bench-png", *files], check=True,
                              stdout=subprocess.PIPE)
        ours, stb, spng = map(float, done.stdout.split())
        ratio = min(stb, spng) / ours
        bench.report(f"{len(files)} sheets, {kind}",
                     f"{ours:.3f} s; stb {stb:.3f} s; libspng {spng:.3f} s; "
                     f"{ratio:.1f} times as fast", "2 times", ratio >= 2)
