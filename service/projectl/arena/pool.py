"""A match spread over processes."""

import time
from collections.abc import Callable, Generator
from multiprocessing.connection import wait

from .game import Match, Played
from .process import GameProcess

_TICK = 0.1
_GAMES_AHEAD = 64


def play_match(
    match: Match, jobs: int, turn_seconds: float, is_stopped: Callable[[], bool]
) -> Generator[Played, None, None]:
    """The games in the order of the schedule, whatever `jobs` is. Raises `BotNotLoaded`.

    Once `is_stopped`, it gives the games that are finished, and drops those that are not.
    """
    games = match.schedule.games
    processes: list[GameProcess] = []
    finished: dict[int, Played] = {}
    started = given = 0
    try:
        while len(processes) < min(jobs, games):
            processes.append(GameProcess(match, turn_seconds))
        while given < games and not is_stopped():
            for process in processes:
                # One slow game holds the others back in the end, so that finished ones cannot pile up.
                if process.is_loaded and process.game is None and started < min(games, given + jobs * _GAMES_AHEAD):
                    process.play(started, {})
                    started += 1
            finished.update((played.number, played) for played in _collect(processes))
            while given in finished:
                yield finished.pop(given)
                given += 1
        yield from (finished[number] for number in sorted(finished))
    finally:
        for process in processes:
            process.stop()


def _collect(processes: list[GameProcess]) -> list[Played]:
    began = time.monotonic()
    readable = wait([process.connection for process in processes], _TICK)
    # Time spent suspended, by Ctrl-Z or a closed lid, is not held against a bot.
    elapsed = min(time.monotonic() - began, 2 * _TICK)
    games = []
    for process in processes:
        if process.connection not in readable:
            process.check_clock(elapsed)
        elif played := process.receive():
            games.append(played)
    return games
