"""`projectl export`: records as a table of games and a table of plies."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import IO

import click

from ..engine.lowlevel import printable
from ..records.tables import (
    GAME_COLUMNS,
    PLY_COLUMNS,
    Columns,
    WriteRows,
    csv_writer,
    game_row,
    parquet_writer,
    ply_rows,
)
from .output_files import open_output, suffix_of
from .record_files import RECORD_FILE, RecordReader


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=RECORD_FILE)
@click.option("--games", metavar="OUT", help="Write one row for each game, to a .parquet or .csv file.")
@click.option("--plies", metavar="OUT", help="Write one row for each action, to a .parquet or .csv file.")
def export(files: tuple[str, ...], games: str | None, plies: str | None) -> None:
    """Write the records of each FILE as tables, which the column `game` joins.

    A FILE holds JSON or the text notation, and may be gzipped. - is standard input, or CSV on standard output.
    A record that is not valid is reported and left out, and the exit status is then 1.
    """
    _check_outputs([name for name in (games, plies) if name], files)
    count = 0
    with ExitStack() as stack:
        write_games = stack.enter_context(_table(games, GAME_COLUMNS)) if games else None
        write_plies = stack.enter_context(_table(plies, PLY_COLUMNS)) if plies else None
        progress = _Progress(files)
        show = stack.enter_context(progress.bar())
        reader = RecordReader(progress.begin)
        for file in files:
            for number, replay in reader.read(file):
                count += 1
                if write_games:
                    write_games([game_row(replay, count, printable(file), number)])
                if write_plies:
                    write_plies(ply_rows(replay, count))
                show(count)
        if not count:
            reader.exit_if_faults()  # Older tables are better than empty ones.
    click.echo(f"Exported {count:,} game{'s' * (count != 1)}.", err=True)
    reader.exit_if_faults()


def _check_outputs(outputs: Sequence[str], files: Sequence[str]) -> None:
    if not outputs:
        raise click.UsageError("Give --games, --plies or both.")
    taken = {os.path.realpath(file) for file in files if file != "-"}
    for name in outputs:
        if name != "-" and suffix_of(name) != ".csv" and not _is_parquet(name):
            raise click.UsageError(f"{name!r} must end in .parquet, .csv or .csv.gz.")
        if _is_parquet(name) and not find_spec("pyarrow"):
            raise click.ClickException("Parquet needs pyarrow. Install projectl[data], or write .csv files.")
        if os.path.realpath(name) in taken:
            raise click.UsageError(f"{name!r} is named twice. Give each table a file of its own.")
        taken.add(os.path.realpath(name))


def _is_parquet(name: str) -> bool:
    return name.lower().endswith(".parquet")


@contextmanager
def _table(name: str, columns: Columns) -> Iterator[WriteRows]:
    with open_output(name) as file, (parquet_writer if _is_parquet(name) else csv_writer)(file, columns) as write:
        yield write


class _Progress:
    """How far the reading has come, by bytes, since the number of records is known only at the end."""

    def __init__(self, files: Sequence[str]) -> None:
        self._total = sum(map(os.path.getsize, files)) if all(map(os.path.isfile, files)) else None
        self._stream: IO[bytes] | None = None
        self._before = self._done = 0

    def begin(self, stream: IO[bytes]) -> None:
        self._stream, self._before = stream, self._done

    @contextmanager
    def bar(self) -> Iterator[Callable[[int], None]]:
        """Gives a function to call with the number of games so far. It draws only on a terminal."""
        if not sys.stderr.isatty():
            yield lambda games: None
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TimeRemainingColumn

        def show(games: int) -> None:
            if self._total and self._stream:
                self._done = self._before + self._stream.tell()
            progress.update(task, completed=self._done, games=games)

        columns = ("Exporting", BarColumn(), "{task.fields[games]:,} games", TimeRemainingColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
            task = progress.add_task("", total=self._total, games=0)
            yield show
