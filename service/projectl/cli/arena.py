"""`projectl arena`: bots against bots, on this machine."""

import json
import os
import secrets
import signal
import sys
from bdb import BdbQuit
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from itertools import chain, takewhile
from pathlib import Path
from typing import Unpack

import click

from ..arena import Schedule, number_names
from ..arena.local.game import Match, Played
from ..arena.local.pool import debug_game, in_order, play_games
from ..arena.local.process import TERMINAL_SIGNALS
from ..arena.local.record_file import CannotResume, RecordFile
from ..arena.local.report import Report
from ..arena.sprt import MOST_ELO, BoundedSprt, Bounds, Sprt
from ..bots import BotNotLoaded
from ..bots.running.drivers import START_SECONDS
from ..bots.spec import parse_spec
from ..compute.processes import usable_cores
from ..engine.lowlevel import MAX_PLAYERS, make_setup, printable
from ..search import require_simulator
from .arena_options import BOT_HELP, GameOptions, game_options, means_solo, seconds_option, turn_seconds_option
from .arena_output import progress_bar, report_text, tracebacks_text

_GAMES = 100
_SPRT_GAMES = 2000
_BOUNDED_SPRT_GAMES = 20_000
_INTERRUPTED = 130


def _read_bounds(context: click.Context, parameter: click.Parameter, text: str | None) -> Bounds | None:
    if text is None:
        return None
    try:
        low, high = (float(part) + 0.0 for part in text.split(","))
    except ValueError:
        raise click.BadParameter(f"{text!r} is not two numbers. Write them like 0,20 or -20,0.") from None
    if not (abs(low) <= MOST_ELO and abs(high) <= MOST_ELO):
        raise click.BadParameter(f"Each bound must be from -{MOST_ELO} to {MOST_ELO}.")
    if low >= high:
        raise click.BadParameter("The first bound must be less than the second.")
    return Bounds(low, high)


@click.command(epilog=BOT_HELP)
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option(
    "--games",
    type=click.IntRange(1, 10**9),
    help=(
        f"Rounded up to whole rotations.  [default: {_GAMES}; at most {_SPRT_GAMES} with --sprt, "
        f"and {_BOUNDED_SPRT_GAMES} with --sprt-bounds]"
    ),
)
@click.option("--players", type=click.IntRange(1, MAX_PLAYERS), help="Seats in a game.  [default: one for each bot]")
@click.option("--seed", help="Any text. The same seed gives the same games.  [default: a new one, printed]")
@game_options
@click.option("--jobs", "-j", type=click.IntRange(1, 1024), help="Processes to play in.  [default: one for each core]")
@click.option("--sprt", is_flag=True, help="Stop once it is clear which of two bots is stronger.")
@click.option(
    "--sprt-bounds",
    metavar="LOW,HIGH",
    callback=_read_bounds,
    help="Stop once the first bot's lead in Elo is clearly above LOW or below HIGH. 0,20 asks if it is stronger, "
    "and -20,0 if it is no worse.",
)
@click.option("--luck", is_flag=True, help="Also show each bot's lead in points, less the luck of the cards.")
@click.option(
    "--records",
    type=click.Path(dir_okay=False, writable=True, readable=False, path_type=Path),
    help="Write the games to this file, one a line; compressed if it ends in .gz.",
)
@click.option("--resume", is_flag=True, help="Keep the games that are in --records, and play the rest.")
@turn_seconds_option("A bot that takes longer over a turn forfeits the game.")
@seconds_option("--start-seconds", START_SECONDS, "The time that a cmd: bot has to start, on top of its first turn's.")
@click.option("--only-game", type=click.IntRange(1, 10**9), metavar="N", help="Play only game N of the match again.")
@click.option("--debug", is_flag=True, help="Play --only-game in this process, with no time limit, for a debugger.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    bots: tuple[str, ...],
    games: int | None,
    players: int | None,
    seed: str | None,
    jobs: int | None,
    sprt: bool,
    sprt_bounds: Bounds | None,
    luck: bool,
    records: Path | None,
    resume: bool,
    turn_seconds: float,
    start_seconds: float,
    only_game: int | None,
    debug: bool,
    as_json: bool,
    **options: Unpack[GameOptions],
) -> None:
    """Play bots against each other and rate them.

    Every deal is played with the seats rotated. Ctrl-C prints what was played.

    Example: projectl arena my_bot.py:MyBot greedy --games 200
    """
    test = BoundedSprt(sprt_bounds) if sprt_bounds else Sprt() if sprt else None
    if test and len(bots) != 2:
        raise click.ClickException(f"{'--sprt' if sprt else '--sprt-bounds'} compares two bots, not {len(bots)}.")
    if debug and only_game is None:
        raise click.ClickException("--debug plays one game. Choose it with --only-game N.")
    if records and not records.parent.is_dir():
        raise click.ClickException(f"Cannot write {str(records)!r}: its folder does not exist.")
    file = RecordFile(records) if records else None
    if resume and (file is None or file.is_pipe):
        raise click.ClickException("--resume needs the match's file. Name it with --records.")
    players = players or _default_players(len(bots), options)
    games = games or max(_BOUNDED_SPRT_GAMES if sprt_bounds else _SPRT_GAMES if sprt else _GAMES, only_game or 0)
    if luck:
        require_simulator("--luck")
    try:
        if seed is None and file and (resume or only_game):
            seed = file.stored_seed()
        if seed is None and only_game:
            raise ValueError("--only-game needs the match's --seed.")
        names = number_names([parse_spec(bot).name for bot in bots])
        setup = make_setup(players, **options)
        schedule = Schedule(len(bots), players, games, str(secrets.randbelow(10**9)) if seed is None else seed)
    except ValueError as error:
        raise click.ClickException(printable(str(error))) from None
    if only_game and only_game > schedule.games:
        raise click.ClickException(f"There is no game {only_game}: the match has {schedule.games}.")
    if debug:
        _fix_hash_seed()
    if only_game and file and file.path.is_file() and file.path.stat().st_size:
        click.echo(f"--only-game leaves {str(records)!r} as it is. To keep this game, name a new file.", err=True)
        file = None
    match = Match(bots, names, setup, schedule, file is not None, start_seconds, luck)
    report = Report(match, None if only_game else test, only_game)
    failure = None
    try:
        if only_game and debug:
            _debug(report, only_game - 1, file, as_json)
        else:
            numbers = [only_game - 1] if only_game else range(schedule.games)
            _play(report, numbers, jobs or usable_cores(), turn_seconds, file, resume)
    except CannotResume as error:
        raise click.ClickException(printable(str(error))) from None
    except (BotNotLoaded, OSError) as error:
        failure = str(error)  # What was played is still shown.
    document = report.to_json()
    if as_json and (report.tally.played or not failure):
        click.echo(json.dumps(document, indent=2))
    elif report.tally.played or not failure:
        click.echo(tracebacks_text(document, offers_debugging=not debug), err=True, nl=False)
        click.echo(report_text(document))
    if failure:
        raise click.ClickException(printable(failure))
    if document["status"] == "interrupted":
        raise SystemExit(_INTERRUPTED)


def _play(
    report: Report, numbers: Iterable[int], processes: int, turn_seconds: float, file: RecordFile | None, resume: bool
) -> None:
    """Games are saved as they end, and counted in the order of the schedule."""
    stored = file.restore(report.match) if file and resume else ()
    missing = (number for number in numbers if file is None or number not in file.restored)
    with _interruption() as is_interrupted, progress_bar(report.games) as advance:
        restored = takewhile(lambda _: not is_interrupted(), stored)
        try:
            with closing(play_games(report.match, missing, processes, turn_seconds, is_interrupted)) as games:
                for played in in_order((each.number, each) for each in chain(restored, _saved(games, file))):
                    if file and file.is_pipe:  # It cannot be sorted afterwards.
                        file.add(played)
                    report.add(played)
                    advance()
                    if report.has_verdict:
                        break
        except BaseException:
            if file:
                file.close()
            raise
        if file:
            file.finish(report.tally.played if report.has_verdict else None)


def _saved(games: Iterable[Played], file: RecordFile | None) -> Iterator[Played]:
    for played in games:
        if file and not file.is_pipe:
            file.add(played)
        yield played


def _debug(report: Report, number: int, file: RecordFile | None, as_json: bool) -> None:
    try:
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            played = debug_game(report.match, number)
    except (KeyboardInterrupt, BdbQuit):
        return
    report.add(played)
    if file:
        file.add(played)
        file.finish()


def _fix_hash_seed() -> None:
    """A bot that loops over a set plays as it did in the match only with the match's hash seed.

    Python reads that as it starts, so the plain command starts itself again. Under a debugger it cannot.
    """
    if "PYTHONHASHSEED" in os.environ:
        return
    launch = sys.orig_argv[1:3]
    if os.name == "posix" and launch and (launch == ["-m", "projectl"] or Path(launch[0]).name == "projectl"):
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONHASHSEED": "0"})
    click.echo("If a bot loops over a set, set PYTHONHASHSEED=0 to get the game of the match.", err=True)


@contextmanager
def _interruption() -> Iterator[Callable[[], bool]]:
    """Ctrl-C, SIGTERM and a closed terminal only raise a flag, so that they never cut a record or a sum in two."""
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, frame: received.append(number))
        for number in (*TERMINAL_SIGNALS, signal.SIGTERM)
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN  # As nohup asks.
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
