"""`projectl export`: records as a table of games, a table of plies, and the simulator's steps."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec

import click

from ..engine.lowlevel import printable
from ..records import Replay
from ..records.table_files import WriteRows, csv_writer, parquet_writer, xlsx_writer
from ..records.tables import GAME_COLUMNS, PLY_COLUMNS, Columns, game_row, ply_rows
from ..search import require_simulator
from .output_files import open_output, suffix_of
from .progress import FileProgress
from .record_files import RECORD_FILE, RecordReader


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=RECORD_FILE)
@click.option("--games", metavar="OUT", help="Write one row for each game, to a .parquet, .xlsx or .csv file.")
@click.option("--plies", metavar="OUT", help="Write one row for each action, to a .parquet, .xlsx or .csv file.")
@click.option("--steps", metavar="OUT", help="Write one row for each step of the simulator, to a .npz file.")
def export(files: tuple[str, ...], games: str | None, plies: str | None, steps: str | None) -> None:
    """Write the records of each FILE as tables, or as arrays to learn from. The column `game` joins them.

    A FILE holds JSON or the text notation, and may be gzipped. - is standard input, or CSV on standard output.
    A record that is not valid is reported and left out, and the exit status is then 1.
    """
    _check_outputs([name for name in (games, plies) if name], steps, files)
    count = 0
    with ExitStack() as stack:
        write_games = stack.enter_context(_table(games, GAME_COLUMNS)) if games else None
        write_plies = stack.enter_context(_table(plies, PLY_COLUMNS)) if plies else None
        write_steps = stack.enter_context(_step_arrays(steps)) if steps else None
        progress = FileProgress("Exporting", files)
        show = stack.enter_context(progress.bar())
        reader = RecordReader(progress.begin)
        for file in files:
            for number, replay in reader.read(file):
                count += 1
                if write_games:
                    write_games([game_row(replay, count, printable(file), number)])
                if write_plies:
                    write_plies(ply_rows(replay, count))
                if write_steps:
                    write_steps(replay, count)
                show(count)
        if not count:
            reader.exit_if_faults()  # Older tables are better than empty ones.
    click.echo(f"Exported {count:,} game{'s' * (count != 1)}.", err=True)
    reader.exit_if_faults()


def _check_outputs(tables: Sequence[str], steps: str | None, files: Sequence[str]) -> None:
    if not tables and not steps:
        raise click.UsageError("Give at least one of --games, --plies and --steps.")
    if steps and not steps.lower().endswith(".npz"):
        raise click.UsageError(f"{steps!r} must end in .npz.")
    if steps:
        require_simulator("--steps")
    for name in tables:
        if name != "-" and suffix_of(name) != ".csv" and not name.lower().endswith((".parquet", ".xlsx")):
            raise click.UsageError(f"{name!r} must end in .parquet, .xlsx, .csv or .csv.gz.")
        if _is_parquet(name) and not find_spec("pyarrow"):
            raise click.ClickException("Parquet needs pyarrow. Install projectl[data], or write .csv files.")
    taken = {os.path.realpath(file) for file in files if file != "-"}
    for name in filter(None, (*tables, steps)):
        if os.path.realpath(name) in taken:
            raise click.UsageError(f"{name!r} is named twice. Give each output a file of its own.")
        taken.add(os.path.realpath(name))


def _is_parquet(name: str) -> bool:
    return name.lower().endswith(".parquet")


@contextmanager
def _table(name: str, columns: Columns) -> Iterator[WriteRows]:
    writer = {".parquet": parquet_writer, ".xlsx": xlsx_writer}.get(suffix_of(name), csv_writer)
    with open_output(name) as file, writer(file, columns) as write:
        yield write


@contextmanager
def _step_arrays(name: str) -> Iterator[Callable[[Replay, int], None]]:
    from ..records.array_files import npz_writer
    from ..records.steps import STEP_ARRAYS, step_blocks

    # The rows wait beside the output, because the temporary directory may be held in memory.
    with open_output(name) as file, npz_writer(file, STEP_ARRAYS, os.path.dirname(os.path.realpath(name))) as write:
        yield lambda replay, game: write(step_blocks(replay, game))
