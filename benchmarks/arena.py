"""Peak memory of `projectl arena` at 1,000 and at 10,000 games: `python -m benchmarks.arena`."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil


def peak_megabytes(games: int) -> float:
    """The resident size of all the match's processes together. Short games keep it quick; records are written."""
    peak = 0
    with tempfile.TemporaryDirectory() as folder:
        match = ["random", "random", "--games", str(games), "--seed", "1", "--rule", "max_rounds=4", "--jobs", "2"]
        records = ["--records", str(Path(folder, "games.jsonl"))]
        command = [sys.executable, "-m", "projectl", "arena", *match, *records]
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as run:
            while run.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, sum(process.memory_info().rss for process in (run, *run.children(recursive=True))))
                time.sleep(0.1)
    if run.returncode:
        raise subprocess.CalledProcessError(run.returncode, command)
    return peak / 2**20


def measure() -> dict[str, float]:
    small, large = peak_megabytes(1_000), peak_megabytes(10_000)
    return {"peak_mb_1000_games": small, "peak_mb_10000_games": large, "memory_ratio": large / small}


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name}: {value:.2f}")
