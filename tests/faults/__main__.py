"""The fault test at any length: `python -m tests.faults --kills 200`."""

import shutil
import tempfile
import time
from pathlib import Path

import click

from tests.faults.chaos import Chaos
from tests.faults.checker import violations


@click.command()
@click.option("--kills", type=click.IntRange(1), default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(kills, seed):
    """Play while processes are killed and replies dropped, then check the history."""
    folder, started = Path(tempfile.mkdtemp(prefix="projectl-faults-")), time.monotonic()
    click.echo(f"Logs and data are in {folder}, and stay there if the test fails.")
    chaos = Chaos(folder, seed).run(kills)
    found = violations(chaos.history)
    for name, figure in {**chaos.figures(), "seconds": round(time.monotonic() - started)}.items():
        click.echo(f"{name}: {figure}")
    click.echo("\n".join([f"violations: {len(found)}", *found]))
    if found:
        raise SystemExit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
