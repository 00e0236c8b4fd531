"""A match spread over processes."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from multiprocessing.connection import wait
from typing import TypeVar

from ...bots.running.drivers import NO_LIMIT, open_driver
from .game import Match, Played, play_game
from .process import GameProcess

T = TypeVar("T")

_TICK = 0.1
_GAMES_AHEAD = 64


def play_match(
    match: Match, processes: int, turn_seconds: float, is_stopped: Callable[[], bool]
) -> Generator[Played, None, None]:
    """All games in the order of the schedule, whatever the number of processes. See `play_games`."""
    with closing(play_games(match, range(match.schedule.games), processes, turn_seconds, is_stopped)) as games:
        yield from in_order((played.number, played) for played in games)


def play_games(
    match: Match, numbers: Iterable[int], processes: int, turn_seconds: float, is_stopped: Callable[[], bool]
) -> Generator[Played, None, None]:
    """Each game as soon as it ends. Once `is_stopped`, those under way are dropped. Raises `BotNotLoaded`."""
    pool: list[GameProcess] = []
    waiting = iter(numbers)
    upcoming = next(waiting, None)
    try:
        while not is_stopped():
            busy = {each.game: each for each in pool if each.game is not None}
            # One slow game holds the others back in the end, so that those waiting for their turn cannot pile up.
            may_start = upcoming is not None and upcoming < min(busy, default=upcoming) + processes * _GAMES_AHEAD
            if upcoming is not None and may_start and len(busy) < processes:
                if len(busy) == len(pool):
                    pool.append(GameProcess(match, turn_seconds))
                next(each for each in pool if each.game is None).play(upcoming)
                upcoming = next(waiting, None)
            elif busy:
                readable = wait([each.connection for each in busy.values()], _TICK)
                # A signal that stops the match may have hit the bots too, and that is no forfeit.
                yield from (
                    each.receive() for each in busy.values() if each.connection in readable and not is_stopped()
                )
            else:
                return
    finally:
        for each in pool:
            each.stop()
        for each in pool:
            each.join()


def debug_game(match: Match, number: int) -> Played:
    """One game with the Python bots in this process, and no time limit. Raises `BotNotLoaded`."""
    with ExitStack() as stack:
        drivers = [stack.enter_context(closing(open_driver(bot, NO_LIMIT, debug=True))) for bot in match.bots]
        return play_game(match, drivers, number)


def in_order(numbered: Iterable[tuple[int, T]]) -> Iterator[T]:
    """Each item once all from 0 up to it have come. Those behind a gap follow at the end."""
    early: dict[int, T] = {}
    due = 0
    for number, item in numbered:
        early[number] = item
        while due in early:
            yield early.pop(due)
            due += 1
    yield from (early[number] for number in sorted(early))
