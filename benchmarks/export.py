"""Peak memory and speed of `projectl export`, with few games and with ten times as many."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path

from .figures import Failed, Figure, Size

_COMMAND = [sys.executable, "-m", "projectl"]
_OPTIONAL = {"parquet": "pyarrow", "npz": "numba"}
# macOS counts a process's peak in bytes, and Linux in KiB.
_PEAK_UNITS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10
# A child's peak starts at its parent's size, so a small process starts the export and reports on it.
_MEASURE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_maxrss, used.ru_utime + used.ru_stime)"
)


def export_memory(size: Size) -> Iterator[Figure]:
    few, many = size.arena_games, 10 * size.arena_games
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        records = _played(folder, 2 * size.games)
        for suffix in ["csv", *(suffix for suffix, needs in _OPTIONAL.items() if find_spec(needs))]:
            (small, _), (large, seconds) = (_export(folder, records, count, suffix) for count in (few, many))
            yield Figure(f"{suffix}: peak memory at {many:,} games, against {few:,}", large / small, "x", at_most=1.1)
            yield Figure(f"{suffix}: peak memory at {many:,} games", large, "MiB")
            yield Figure(f"{suffix}: games a CPU second", many / seconds)


def _played(folder: Path, games: int) -> list[bytes]:
    file = folder / "played.jsonl"
    _run(*_COMMAND, "arena", "greedy", "greedy", "--games", str(games), "--seed", "1", "--jobs", "1", "--records", file)
    return file.read_bytes().splitlines(keepends=True)


def _export(folder: Path, records: list[bytes], count: int, suffix: str) -> tuple[float, float]:
    """The peak in MiB and the CPU seconds of exporting the records, repeated until there are `count`."""
    with (source := folder / "games.jsonl").open("wb") as file:
        file.writelines(islice(cycle(records), count))
    tables = ("--games", folder / f"games.{suffix}", "--plies", folder / f"plies.{suffix}")
    outputs = ("--steps", folder / "steps.npz") if suffix == "npz" else tables
    peak, seconds = _run(sys.executable, "-c", _MEASURE, *_COMMAND, "export", source, *outputs).split()
    return int(peak) / _PEAK_UNITS_PER_MIB, float(seconds)


def _run(*command: str | os.PathLike[str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise Failed(done.stderr.strip())
    return done.stdout


BENCHMARKS = {"export": export_memory}
