#!/usr/bin/python3
"""A launcher for Clang that halves the time of a file-by-file build: share-headers.py COMMAND...

An ordinary precompiled header gives every file the same includes, and so hides those that a file
lacks. This gives each file a precompiled header of only what the file includes anyway.
"""
import fcntl
import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Slow to read and widely used. Each combination that occurs is compiled once, so they are few.
SHARED = ["libmap/core/error.hpp", "libmap/scene/scene.hpp", "fmt/core.h", "nlohmann/json.hpp",
          "tests/support/support.hpp"]
# These and the word after each differ from file to file.
FILE_OPTIONS = {"-c", "-o", "-MF", "-MT"}
# Clang 19 rejects va_list after a precompiled header that declares it but never uses it.
USE_VA_LIST = "inline void use_va(int n, ...) { __builtin_va_list l; __builtin_va_start(l, n); }"


def add_includes(file: Path, found: set[str]) -> None:
    """Adds what `file` includes at any depth, up to the first directive that may change that."""
    top = re.split(r"^#(?:if|define)", file.read_text("utf-8"), maxsplit=1, flags=re.M)[0]
    for name in re.findall(r'^#include [<"](.+?)[>"]', top, flags=re.M):
        if name not in found:
            found.add(name)
            if (ROOT / name).is_file():
                add_includes(ROOT / name, found)


def is_fresh(result: Path) -> bool:
    """Whether `result` is newer than every file that the depfile beside it lists."""
    try:
        listed = result.with_suffix(".d").read_text("utf-8").replace("\\\n", " ")
        made = result.stat().st_mtime
        files = re.split(r"(?<!\\)\s+", listed.strip())[1:]
        return all(os.stat(file.replace("\\ ", " ")).st_mtime <= made for file in files)
    except FileNotFoundError:
        return False


def precompile(command: list[str], headers: list[str]) -> Path:
    """The precompiled form of `headers`, under the current folder."""
    command = [word for before, word in zip([""] + command, command)
               if not {before, word} & FILE_OPTIONS and word != "-fsyntax-only"]
    name = hashlib.sha1(" ".join(command + headers).encode()).hexdigest()
    source, result = Path(f"shared-headers/{name}.hpp"), Path(f"shared-headers/{name}.pch")
    source.parent.mkdir(exist_ok=True)
    with source.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if source.stat().st_size == 0:
            lines = [f'#include "{header}"' for header in headers] + [USE_VA_LIST]
            print(*lines, sep="\n", file=file, flush=True)
        command += ["-MD", "-fpch-instantiate-templates", "-xc++-header", str(source)]
        if not is_fresh(result) and subprocess.run(command + ["-o", str(result)]).returncode != 0:
            sys.exit(1)
    return result


def main(command: list[str]) -> None:
    included: set[str] = set()
    add_includes(Path(command[command.index("-c") + 1]), included)
    if headers := [header for header in SHARED if header in included]:
        command += ["-include-pch", str(precompile(command, headers))]
    os.execvp(command[0], command)


main(sys.argv[1:])
