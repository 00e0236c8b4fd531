"""`projectl arena`: bots against bots, on this machine."""

import json
import os
import secrets
import signal
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Unpack

import click

from ..arena import Schedule, number_names
from ..arena.game import Match
from ..arena.pool import play_match
from ..arena.report import Report
from ..bots import BotNotLoaded
from ..engine.lowlevel import MAX_PLAYERS, make_setup, printable
from .arena_options import GameOptions, game_options, means_solo
from .arena_output import RecordFile, progress_bar, report_text

_GAMES = 100
_SPRT_GAMES = 2000
_INTERRUPTED = 130


@click.command()
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option(
    "--games",
    type=click.IntRange(1, 10**9),
    help=f"Rounded up to whole rotations.  [default: {_GAMES}; with --sprt, at most {_SPRT_GAMES}]",
)
@click.option("--players", type=click.IntRange(1, MAX_PLAYERS), help="Seats in a game.  [default: one for each bot]")
@click.option("--seed", help="Any text. The same seed gives the same games.  [default: a new one, printed]")
@game_options
@click.option("--jobs", "-j", type=click.IntRange(1, 1024), help="Processes to play in.  [default: one for each core]")
@click.option("--sprt", is_flag=True, help="Stop once it is clear which of two bots is stronger.")
@click.option(
    "--records",
    type=click.Path(dir_okay=False, writable=True, readable=False, path_type=Path),
    help="Write the games to this file, one a line; compressed if it ends in .gz.",
)
@click.option(
    "--turn-seconds",
    type=click.FloatRange(0, min_open=True),
    default=60,
    show_default=True,
    help="A bot that takes longer over a turn forfeits the game.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    bots: tuple[str, ...],
    games: int | None,
    players: int | None,
    seed: str | None,
    jobs: int | None,
    sprt: bool,
    records: Path | None,
    turn_seconds: float,
    as_json: bool,
    **options: Unpack[GameOptions],
) -> None:
    """Play bots against each other and rate them.

    A BOT is random, greedy, expert, module:Class or path/to/file.py:Class. Every deal is played with the seats
    rotated. Ctrl-C prints what was played.

    Example: projectl arena my_bot.py:MyBot greedy --games 200
    """
    if sprt and len(bots) != 2:
        raise click.ClickException(f"--sprt compares two bots, not {len(bots)}.")
    players = players or _default_players(len(bots), options)
    seed = str(secrets.randbelow(10**9)) if seed is None else seed
    try:
        setup = make_setup(players, **options)
        schedule = Schedule(len(bots), players, games or (_SPRT_GAMES if sprt else _GAMES), seed)
    except ValueError as error:
        raise click.ClickException(printable(str(error))) from None
    if records and not records.parent.is_dir():
        raise click.ClickException(f"Cannot write {str(records)!r}: its folder does not exist.")
    report = Report(Match(bots, number_names(bots), setup, schedule, records is not None), sprt)
    failure = _run(report, jobs or _cores(), turn_seconds, records)
    document = report.to_json()
    if report.tally.played or not failure:
        click.echo(json.dumps(document, indent=2) if as_json else report_text(document))
    if failure:
        raise click.ClickException(printable(failure))
    if document["status"] == "interrupted":
        raise SystemExit(_INTERRUPTED)


def _run(report: Report, jobs: int, turn_seconds: float, records: Path | None) -> str | None:
    """Play into the report. Returns what went wrong, if anything did, so that no result is lost with it."""
    try:
        with (
            _interruption() as is_interrupted,
            closing(RecordFile(records or Path(os.devnull))) as file,
            progress_bar(report.match.schedule.games) as advance,
            closing(play_match(report.match, jobs, turn_seconds, is_interrupted)) as games,
        ):
            for played in games:
                report.add(played)
                advance()
                if played.record:
                    file.write(played.record)
                if report.stronger:
                    break
    except (BotNotLoaded, OSError) as error:
        return str(error)
    return None


@contextmanager
def _interruption() -> Iterator[Callable[[], bool]]:
    """Ctrl-C and SIGTERM only raise a flag, so that they never cut a record or a sum in two."""
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, frame: received.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield lambda: bool(received)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _default_players(bots: int, options: GameOptions) -> int:
    if means_solo(options):
        return 1
    if bots <= MAX_PLAYERS:
        return bots
    return MAX_PLAYERS if options["mode"] == "line_clear" else 2


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
