"""Posted actions, against the floor."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

import orjson

from projectl.store.keys import Keys, new_id
from tests.support.processes import Redis

from .figures import Figure, Size
from .games import action_requests, create, seeds
from .rounds import CLIENTS, Load, pace, ratio, real_games, take_turns, typical
from .servers import Floor, Servers
from .wire import Connection

# Every request is metered and charged, by a limit that it never reaches.
_METERED = ("--rate-limit", "1000000/minute")


def cpu(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        ours, floor = take_turns(_sides(servers, servers.redis(), size, 1, 1), size.rounds, size.seconds)
    yield Figure("CPU for an action, against the floor", ratio("cpu", ours, floor), "x", at_most=1.5)
    for name, rounds in (("Server", ours), ("Floor", floor)):
        yield Figure(f"{name}: CPU for an action", 1e6 * typical("cpu", rounds), "µs")
        yield Figure(f"{name}: size of an answer", fmean(each.body_bytes for each in rounds), "bytes")


def load(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        redis = servers.redis()
        sides = [side for workers in (1, 2) for side in _sides(servers, redis, size, CLIENTS, workers)]
        results = take_turns(sides, size.rounds, 2 * size.seconds)
    for label, (ours, floor) in (("One process", results[:2]), ("Two processes", results[2:])):
        yield Figure(f"{label}: CPU for an action, against the floor", ratio("cpu", ours, floor), "x", at_most=1.5)
        yield from pace(label, ours)
        yield from pace(f"{label}, floor", floor)
    yield Figure("Actions a second, two processes against one", ratio("seconds", results[0], results[2]), "x")


def _sides(servers: Servers, redis: Redis, size: Size, clients: int, workers: int) -> tuple[Load, Load]:
    api, floor = servers.api(redis, workers, 0, *_METERED), servers.start(Floor, redis.url, workers)
    ours, theirs = (servers.connect_evenly(server, clients, workers) for server in (api, floor))
    table, tokens = _typical_snapshot(ours[0], redis)
    lanes = [_floor_lane(redis, table, tokens, index, size.games) for index in range(clients)]
    return real_games(api, redis, ours, size), Load(floor, redis, theirs, lanes, size.actions)


def _typical_snapshot(connection: Connection, redis: Redis) -> tuple[dict[str, Any], list[str]]:
    """Of the snapshots that the server writes in a whole game, the one of median size; and the game's tokens."""
    game_id, tokens = create(connection, seed=0)
    snapshots = []
    with redis.client() as client:
        for message in action_requests(game_id, tokens, 0):
            connection.exchange(message)
            snapshots.append(client.hget(Keys("projectl").of("game", game_id), "snapshot"))
    return orjson.loads(sorted(snapshots, key=len)[len(snapshots) // 2]), tokens


def _floor_lane(redis: Redis, table: dict[str, Any], tokens: list[str], first: int, games: int) -> Iterator[bytes]:
    for seed in seeds(first, games):
        game_id = new_id()
        with redis.client() as client:
            client.set(f"floor:{game_id}", orjson.dumps(table | {"version": 0}))
        yield from action_requests(game_id, tokens, seed)


BENCHMARKS = {"cpu": cpu, "load": load}
