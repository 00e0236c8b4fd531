"""What `projectl arena` shows and writes."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..arena.local.report import ReportJson, StandingJson
from ..engine.lowlevel import printable

_HEADINGS = ("Bot", "Games", "Wins", "Win %", "Score", "ms/turn", "Rating", "95% interval")


def report_text(report: ReportJson) -> str:
    rows = report["standings"]
    lines = [_headline(report)]
    if report["played"]:
        lines += ["", *_table([_HEADINGS, *map(_cells, rows)])]
    notes = [line for row in rows for line in _forfeits(row)]
    if report["sprt"]:
        stronger = report["sprt"]["stronger"]
        notes.append(f"SPRT: {stronger} is stronger." if stronger else "SPRT: neither bot is clearly stronger yet.")
    return "\n".join(map(printable, [*lines, "", *notes] if notes else lines))


def tracebacks_text(report: ReportJson, offers_debugging: bool) -> str:
    """The traceback of each cause of a forfeit, and how to look closer."""
    causes = [(row["name"], cause) for row in report["standings"] for cause in row["forfeit_causes"]]
    parts = [
        f"{printable(name)} in game {cause['first_game']}:\n{cause['traceback']}\n\n"
        for name, cause in causes
        if cause["traceback"]
    ]
    if causes and offers_debugging:
        flags = f"--seed {shlex.quote(report['seed'])} --only-game {causes[0][1]['first_game']} --debug"
        parts.append(f"To play a forfeited game again under a debugger, add {printable(flags)}\n\n")
    return "".join(parts)


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each game. It draws only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=games)
        yield lambda: progress.advance(task)


def _headline(report: ReportJson) -> str:
    played, games = report["played"], report["games"]
    count = f"{played:,}" if played == games else f"{played:,} of {games:,}"
    kind = f"solo on {report['difficulty']}" if report["difficulty"] else f"{report['players']} players"
    prefix = "Interrupted after " if report["status"] == "interrupted" else ""
    return f"{prefix}{count} {_games(games)}, {kind}, seed {report['seed']}"


def _cells(row: StandingJson) -> tuple[str, ...]:
    return (
        printable(row["name"]),
        str(row["games"]),
        f"{row['wins']:.1f}",
        f"{100 * row['wins'] / max(row['games'], 1):.1f}",
        f"{row['mean_score']:.1f}",
        f"{1000 * row['seconds_per_turn']:.1f}",
        f"{round(row['rating']):+}",
        f"{round(row['rating_low']):+} to {round(row['rating_high']):+}",
    )


def _table(rows: list[tuple[str, ...]]) -> list[str]:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, numbers, others)]) for name, *numbers in rows]


def _forfeits(row: StandingJson) -> list[str]:
    if not row["forfeits"]:
        return []
    causes = [f"  {it['games']} x {it['cause']}; first in game {it['first_game']}" for it in row["forfeit_causes"]]
    return [f"{row['name']} forfeited {row['forfeits']} {_games(row['forfeits'])}:", *causes]


def _games(count: int) -> str:
    return "game" if count == 1 else "games"
