"""What `projectl arena` shows and writes."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..arena.local.report import ReportJson, SprtJson, StandingJson
from ..engine.lowlevel import printable

_HEADINGS = ("Bot", "Games", "Wins", "Win %", "Score", "ms/turn", "Rating", "95% interval")
_LUCK_HEADINGS = ("Bot", "Lead", "95% interval", "Less luck", "95% interval")


def report_text(report: ReportJson) -> str:
    rows, only_repeats = report["standings"], _only_repeats(report)
    lines = [_headline(report)]
    if report["played"]:
        lines += ["", *_table([_HEADINGS, *(_cells(row, only_repeats) for row in rows)])]
        if "adjusted_lead" in rows[0]:
            cancels_out = only_repeats and report["players"] > 1  # A lead over the solo opponent still varies.
            lines += ["", *_table([_LUCK_HEADINGS, *(_luck_cells(row, cancels_out) for row in rows)])]
    notes = [*_repeats(report), *(line for row in rows for line in _forfeits(row))]
    if report["sprt"]:
        names = [row["name"] for row in sorted(rows, key=lambda row: row["entrant"])]
        notes.append(_verdict(report["sprt"], *names))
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


def _cells(row: StandingJson, only_repeats: bool) -> tuple[str, ...]:
    rating = round(row["rating"])
    # Rounding must not make a narrow interval look like certainty.
    low, high = min(round(row["rating_low"]), rating - 1), max(round(row["rating_high"]), rating + 1)
    return (
        printable(row["name"]),
        str(row["games"]),
        f"{row['wins']:.1f}",
        f"{100 * row['wins'] / max(row['games'], 1):.1f}",
        f"{row['mean_score']:.1f}",
        f"{1000 * row['seconds_per_turn']:.1f}",
        f"{rating:+}",
        "repeats" if only_repeats else f"{low:+} to {high:+}",
    )


def _luck_cells(row: StandingJson, only_repeats: bool) -> tuple[str, ...]:
    def points(value: float | None) -> str:
        return "-" if value is None else f"{value:+z.2f}"

    def interval(low: float | None, high: float | None) -> str:
        return "repeats" if only_repeats else "-" if low is None else f"{points(low)} to {points(high)}"

    return (
        printable(row["name"]),
        points(row["lead"]),
        interval(row["lead_low"], row["lead_high"]),
        points(row["adjusted_lead"]),
        interval(row["adjusted_lead_low"], row["adjusted_lead_high"]),
    )


def _only_repeats(report: ReportJson) -> bool:
    return 0 < report["repeated_deals"] == report["deals"]


def _repeats(report: ReportJson) -> list[str]:
    if _only_repeats(report):
        return ["The games of each deal were repeats, move for move, so they cannot tell these bots apart."]
    if repeated := report["repeated_deals"]:
        return [f"On {repeated:,} of {report['deals']:,} deals the games were repeats, move for move."]
    return []


def _verdict(sprt: SprtJson, first: str, second: str) -> str:
    if "bounds" not in sprt:
        stronger = sprt["stronger"]
        return f"SPRT: {stronger} is stronger." if stronger else "SPRT: neither bot is clearly stronger yet."
    low, high = sprt["bounds"]
    if sprt["verdict"] is None:
        return f"SPRT: no verdict yet between {low:+g} and {high:+g} Elo."
    if sprt["verdict"] == "passed":
        if low < 0:
            return f"SPRT passed: {first} is no worse than {second}, to within {-low:g} Elo."
        return f"SPRT passed: {first} is {f'over {low:g} Elo ' if low else ''}stronger than {second}."
    if high > 0:
        return f"SPRT failed: {first} is not {high:g} Elo stronger than {second}."
    return f"SPRT failed: {first} is {f'over {-high:g} Elo ' if high else ''}weaker than {second}."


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
