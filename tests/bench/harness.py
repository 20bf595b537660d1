"""What every benchmark shares: timing whole processes, and printing results."""

from __future__ import annotations

import os
import shutil
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


def checkout(name: str, url: str, commit: str, paths: Sequence[str]) -> Path | None:
    """A folder with some paths of a repository, or None, with a word of why.

    Git fetches them once into the user's cache, unless $TILEWRIGHT_<NAME> names a copy.
    """
    variable = f"TILEWRIGHT_{name.upper()}"
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = Path(os.environ.get(variable) or cache / "tilewright" / name).resolve()
    if all((folder / path).exists() for path in paths):
        return folder
    if os.environ.get(variable):
        print(f"  skipped: {variable} names {folder}, which is no copy of {url}")
        return None
    folder.mkdir(parents=True, exist_ok=True)
    # Only the files that are checked out get downloaded.
    for step in (["init"], ["config", "remote.origin.url", url],
                 ["fetch", "--depth=1", "--filter=blob:none", "origin", commit],
                 ["checkout", commit, "--", *paths]):
        if subprocess.run(["git", *step], cwd=folder, capture_output=True).returncode != 0:
            print(f"  skipped: cannot fetch {url} (set {variable} to a copy)")
            return None
    return folder


@dataclass(frozen=True)
class Cost:
    """The best wall time of a command over some runs, and its peak memory."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


@dataclass
class Bench:
    """Handed to the `run` function of each bench_*.py."""

    bin: Path
    data: Path
    scratch: Path

    def tool(self, name: str) -> str:
        """The path of one of our tools."""
        return str(self.bin / name)

    def have_data(self) -> bool:
        """Whether the real maps are there; says so if not."""
        if not self.data.is_dir():
            print(f"  skipped: no real maps in {self.data} (set TILEWRIGHT_DATA)")
        return self.data.is_dir()

    def have(self, program: str, package: str) -> bool:
        """Whether a peer is installed; says how to get it if not."""
        found = shutil.which(program) is not None
        if not found:
            print(f"  {program} is absent; install it with: apt-get install {package}")
        return found

    def measure(self, command: Sequence[str | Path], runs: int = 3, worst_exit: int = 0) -> Cost:
        """Runs a command in the scratch folder, with its output discarded."""
        usage = self.scratch / "peak-memory"
        # GNU time is small, so the peak is the command's own and not this interpreter's.
        timed = ["/usr/bin/time", "-q", "-f", "%M", "-o", str(usage), *map(str, command)]
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
        best, peak = float("inf"), 0.0
        for _ in range(runs):
            start = time.perf_counter()
            done = subprocess.run(timed, cwd=self.scratch, env=environment, check=False,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            best = min(best, time.perf_counter() - start)
            if not 0 <= done.returncode <= worst_exit:
                raise RuntimeError(f"{command} exited {done.returncode}: {done.stderr[-500:]!r}")
            peak = max(peak, int(usage.read_text()) / 1024)
        return Cost(best, peak)

    def report(self, what: str, result: str, target: str = "", met: bool = True) -> None:
        """Prints one line of results."""
        verdict = f"  [{'met' if met else 'MISSED'}: {target}]" if target else ""
        print(f"  {what}: {result}{verdict}", flush=True)
