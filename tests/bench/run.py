"""Runs the benchmarks: run.py BIN_DIR [TOPIC...], where a topic is the NAME of a bench_NAME.py."""

from __future__ import annotations

import importlib
import os
import sys
import tempfile
from pathlib import Path

from harness import Bench


def main() -> None:
    here = Path(__file__).resolve().parent
    data = Path(os.environ.get("TILEWRIGHT_DATA", here.parents[2] / "shared" / "data")).resolve()
    topics = sys.argv[2:] or sorted(p.stem.removeprefix("bench_") for p in here.glob("bench_*.py"))
    for topic in topics:
        module = importlib.import_module(f"bench_{topic}")
        print(f"{topic}: {module.__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            module.run(Bench(Path(sys.argv[1]).resolve(), data, Path(scratch)))


if __name__ == "__main__":
    main()
