"""Tournaments on the default `serve`, embedded store included, against the local arena on the same two cores."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from statistics import median
from time import perf_counter, sleep

from projectl.arena import Schedule, number_names
from projectl.arena.local.game import Match
from projectl.arena.local.pool import play_match
from projectl.engine.lowlevel import make_setup
from tests.support.processes import Serve

from .figures import Failed, Figure, Size
from .rounds import median_ratio, take_turns
from .servers import Servers

_BOTS = ["greedy", "greedy"]
_PATIENCE_SECONDS = 120


def tournaments(size: Size) -> Iterator[Figure]:
    games = size.tournament_games
    with _two_cores(), Servers() as servers:
        started = [servers.start(Serve, "--bot-workers", workers) for workers in (2, 1)]
        for server in started:
            _on_server(servers, server, _warm_up(games), count(-1))
        # Every side has the same seed in a round, and a new one in the next: the bots have caches.
        on_two, on_one = (partial(_on_server, servers, server, games, count()) for server in started)
        sides = [partial(_in_arena, 2, games, count()), on_two, on_one, partial(_in_arena, 1, games, count())]
        arena, two, one, arena_one = take_turns(sides, size.rounds // 6 + 1, 2 * size.seconds, warm_up=False)
    yield Figure("Games a second, against the arena", median_ratio(two, arena), "x", at_least=0.5)
    yield Figure("Games a second, two workers against one", median_ratio(two, one), "x", at_least=1.7)
    yield Figure("The arena's own gain from a second process", median_ratio(arena, arena_one), "x")
    yield Figure("Server with two workers: games a second", median(two))
    yield Figure("Arena with two processes: games a second", median(arena))


def _on_server(servers: Servers, server: Serve, games: int, seeds: Iterator[int]) -> float:
    """Games a second, from the request until the tournament is seen to be finished."""
    wanted = {"bots": _BOTS, "games": games, "seed": f"round {next(seeds)}"}
    connection, began = servers.connect(server), perf_counter()
    shown = connection.call("POST", "/v1/tournaments", wanted)["tournament"]
    while shown["status"] != "finished":
        if (spent := perf_counter() - began) > _PATIENCE_SECONDS:
            raise Failed(f"A tournament played {shown['played']} of {games} games in {_PATIENCE_SECONDS} seconds.")
        # Asking costs the server time, so ask often only near the end.
        left = spent * (games - shown["played"]) / max(shown["played"], 1)
        sleep(min(max(left / 2, 0.01), 1 if shown["played"] else 0.1))
        shown = connection.call("GET", f"/v1/tournaments/{shown['id']}")
    return float(shown["played"] / (perf_counter() - began))


def _in_arena(jobs: int, games: int, seeds: Iterator[int]) -> float:
    """Games a second after a warm-up. Counting its start would flatter the server, which is up already."""
    schedule = Schedule(len(_BOTS), len(_BOTS), _warm_up(games) + games, f"round {next(seeds)}")
    match = Match(_BOTS, number_names(_BOTS), make_setup(len(_BOTS)), schedule)
    end = perf_counter() + _PATIENCE_SECONDS
    moments = [perf_counter() for _ in play_match(match, jobs, _PATIENCE_SECONDS, lambda: perf_counter() > end)]
    if len(moments) < schedule.games:
        raise Failed(f"The arena played {len(moments)} of {schedule.games} games in {_PATIENCE_SECONDS} seconds.")
    return games / (moments[-1] - moments[-1 - games])


def _warm_up(games: int) -> int:
    return max(2, games // 5)


@contextmanager
def _two_cores() -> Iterator[None]:
    """Children inherit it. With more cores, the store and the API would run beside the workers for free."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:2])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


BENCHMARKS = {"tournament": tournaments}
