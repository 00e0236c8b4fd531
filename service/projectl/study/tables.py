"""A study's figures in words, for the terminal and the HTML report alike."""

from collections.abc import Iterator
from typing import NamedTuple

from ..analysis.format import Cause
from ..engine.lowlevel import printable
from .report import Period, Study, TurnFigures, WorstTurn

_KINDS: dict[Cause, str] = {
    "penalty": "Left a puzzle unfinished at the end",
    "completion": "Did not complete a puzzle",
    "puzzle": "Chose puzzles badly",
    "placement": "Covered too few cells",
    "pieces": "Got too few pieces",
    "ending": "Timed the end badly",
    "touches": "Missed Finishing Touches",
    "position": "Left a worse position",
}
_TURN_COLUMNS = ["Turns", "Mean loss", "Win chance lost", "Inaccuracies", "Mistakes", "Blunders"]


class Table(NamedTuple):
    title: str
    rows: list[list[str]]
    """The first has the headings."""


def summary(study: Study) -> list[str]:
    margin = "" if study["mean_margin"] is None else f", with a mean margin of {study['mean_margin']:+z.1f} points"
    return [
        f"Games: {study['games']:,}. Won {study['wins']:g} of the {study['finished']:,} that were finished{margin}.",
        f"Skill: over {study['turns']:,} turns, a mean loss of {study['mean_loss']:.2f} points "
        f"and {study['mean_win_loss']:.1%} of win chance.",
        f"Luck: the cards gave {study['luck']:+z.1f} points in all, or {study['mean_luck']:+z.2f} a game.",
    ]


def tables(study: Study) -> list[Table]:
    periods = [
        [span_of(each), f"{each['wins']:g} of {each['finished']}", f"{each['mean_luck']:+z.1f}", *_turn_cells(each)]
        for each in study["over_time"]
    ]
    phases = [[phase.title(), *_turn_cells(figures)] for phase, figures in study["by_phase"].items()]
    kinds = [
        [_KINDS[each["cause"]], str(each["turns"]), f"{each['loss']:.1f}", f"{each['win_loss'] / each['turns']:.0%}"]
        for each in study["by_kind"]
    ]
    return [
        Table("Over time", [["Games", "Won", "Mean luck", *_TURN_COLUMNS], *periods]),
        Table("By phase", [["Phase", *_TURN_COLUMNS], *phases]),
        Table("By kind of mistake", [["Kind", "Marked turns", "Points lost", "Mean win chance lost"], *kinds]),
    ]


def span_of(period: Period) -> str:
    first, last = period["first"][:20], period["last"][:20]
    return first if first == last else f"{first} to {last.removeprefix('game ')}"


def headline_of(turn: WorstTurn) -> str:
    when = "Finishing Touches" if turn["round"] == "end" else f"round {turn['round']}"
    cost = f"lost {turn['loss']:.1f} points and {turn['win_loss']:.0%} of win chance"
    return f"{turn['file']}, game {turn['record']}, {when}: {cost}"


def text_lines(study: Study) -> Iterator[str]:
    yield printable(f"A study of {study['player']}")
    yield from summary(study)
    for title, rows in tables(study):
        rows = [list(map(printable, row)) for row in rows]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        yield f"\n{title}"
        yield from ("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows)
    yield "\nThe worst turns" if study["worst_turns"] else "\nNo better turn was found."
    for place, turn in enumerate(study["worst_turns"], 1):
        yield printable(f"{place:2}. {headline_of(turn)}")
        details = [
            f"Played: {turn['played']}",
            f"Better: {turn['better']}",
            turn["reason"],
            turn["link"] or turn["command"],
        ]
        yield from (printable(f"    {each}") for each in details if each)


def _turn_cells(figures: TurnFigures) -> list[str]:
    marks = (figures["inaccuracies"], figures["mistakes"], figures["blunders"])
    return [str(figures["turns"]), f"{figures['mean_loss']:.2f}", f"{figures['mean_win_loss']:.1%}", *map(str, marks)]
