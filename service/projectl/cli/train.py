"""`projectl train`."""

import os
import signal
import time
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

import click

from .. import search
from ..compute.processes import usable_cores
from .output_files import open_output

if TYPE_CHECKING:
    from ..search.weights import Weights

_REPORT_SECONDS = 15
_SHARE_OF_CALIBRATION = 0.04
_MOST_MINUTES = 100_000


@click.command()
@click.option("--out", required=True, metavar="FILE", help="Where the weights go. It is kept up to date as they grow.")
@click.option("--minutes", type=float, default=10, show_default=True, help="By the clock, after compiling.")
@click.option("--from", "start_file", metavar="FILE", help="Go on from these weights. `champion` names that bot's own.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Threads that play.  [default: one for each core]")
@click.option("--seed", help="For the games and the first weights.  [default: a new one]")
def train(out: str, minutes: float, start_file: str | None, jobs: int | None, seed: str | None) -> None:
    """Train weights for `champion` and projectl.search, by self-play.

    Ctrl-C stops it and keeps the weights so far. To resume, give that file to both --from and --out.
    """
    if not 0 < minutes <= _MOST_MINUTES:
        raise click.UsageError(f"--minutes must be above 0 and at most {_MOST_MINUTES:,}.")
    if out == "-" or out.lower().endswith(".gz") or (os.path.exists(out) and not os.path.isfile(out)):
        raise click.UsageError("Give --out the name of a plain file, such as weights.npz.")
    if not os.access(os.path.dirname(out) or ".", os.W_OK):
        raise click.UsageError(f"Cannot write {out!r}: its folder is missing or read-only.")
    if os.path.exists(out) and os.path.realpath(out) != os.path.realpath(start_file or os.devnull):
        raise click.UsageError(f"{out!r} exists. To train it further, give --from that name too. Or choose another.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are small, and the games need the cores.
    search.require_simulator("Training")
    from ..search.weights import weights_from

    try:
        start = None if start_file is None else weights_from(None if start_file == "champion" else start_file)
    except search.BadWeights as error:
        raise click.ClickException(str(error)) from None
    _train(start, out, 60 * minutes, jobs or usable_cores(), Random(seed))


def _train(start: "Weights | None", out: str, seconds: float, threads: int, random: Random) -> None:
    from ..search.training import calibration, generations

    generations.warm_up()
    began, is_stopped, next_report = time.monotonic(), _stop_on_signals(), 0.0

    def elapsed() -> float:
        return time.monotonic() - began

    learning_seconds = seconds * (1 - _SHARE_OF_CALIBRATION)
    for weights, games, error in generations.train(start, lambda: elapsed() / learning_seconds, threads, random):
        if is_stopped():
            break
        if elapsed() >= next_report:
            next_report = elapsed() + _REPORT_SECONDS
            _save(weights, out)
            click.echo(f"{min(1, elapsed() / seconds):4.0%}  {games:,} games, error {error:.2f} points", err=True)
    if not is_stopped():
        end = elapsed() + seconds - learning_seconds  # The last generation may have run over.
        weights = calibration.fit_spreads(weights, lambda: is_stopped() or elapsed() > end, threads, random)
    _save(weights, out)
    click.echo(f"{'Stopped' if is_stopped() else 'Finished'} after {games:,} games. The weights are in {out}.")


def _stop_on_signals() -> Callable[[], bool]:
    received: list[int] = []

    def note(number: int, _: object) -> None:
        received.append(number)
        os.write(2, b"Stopping when the games under way have ended.\n")  # A handler must not use a stream's buffer.

    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, note)
    return lambda: bool(received)


def _save(weights: "Weights", out: str) -> None:
    from ..search.weights import write_weights

    with open_output(out) as file:
        write_weights(file, weights)
