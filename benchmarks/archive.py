"""A server with a million finished games, against one with ten thousand. It needs about 4 GB of memory and of disk."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat

from projectl.domain.times import format_time
from projectl.settings import Settings
from projectl.store import Store, codec
from projectl.store.compression import compress_lines
from projectl.store.keys import new_id
from projectl.store.redis.connection import Value
from tests.support.processes import Redis, wait_until

from .figures import Figure, Size
from .games import action_requests, create, pack_now
from .rounds import Load, ratio, real_games, take_turns
from .servers import Servers
from .wire import Connection, request

_GAMES_A_PIPELINE = 1_000
_PAGE = 20


def archive(size: Size) -> Iterator[Figure]:
    counts = 10 * size.stored, max(size.stored // 10, _PAGE)
    with Servers() as servers:
        nodes = [servers.start(Redis, "--appendonly", "yes", "--auto-aof-rewrite-percentage", 0) for _ in counts]
        apis = [servers.api(redis) for redis in nodes]
        for redis, api, games in zip(nodes, apis, counts, strict=True):
            per_game = _fill(servers.connect(api), redis, games)
            if games == counts[0]:
                yield Figure("A packed game with its listings, in Redis", per_game, "bytes", at_most=4096)
        plays, listings = [], []
        for redis, api in zip(nodes, apis, strict=True):
            connection, page = servers.connect(api), request("GET", f"/v1/games?status=finished&limit={_PAGE}")
            plays.append(real_games(api, redis, [connection], size))
            listings.append(Load(api, redis, [connection], [repeat(page)], max(8, size.actions // 10)))
        label = f"with {counts[0]:,} finished games, against {counts[1]:,}"
        for name, sides in (("An action", plays), ("A listing", listings)):
            yield Figure(
                f"{name} {label}", ratio("seconds", *take_turns(sides, size.rounds, size.seconds / 2)), "x", at_most=1.2
            )
        for redis, games in zip(nodes, counts, strict=True):
            yield Figure(f"Redis's start with {games:,} finished games", _start_seconds(redis), "s")


def _fill(connection: Connection, redis: Redis, games: int) -> float:
    """Plays and packs one public game, and copies it under other ids and dates. Gives the bytes that each takes."""
    store = Store(Settings(redis.url))
    game_id, tokens = create(connection, seed=0, visibility="public")
    for message in action_requests(game_id, tokens, 0):
        connection.exchange(message)
    game = store.games.get(game_id)
    pack_now(store, game_id)
    packed = store.redis.call("HGETALL", store.keys.of("game", game_id))
    with redis.client() as client:
        before, now = client.info("memory")["used_memory"], time.time()
        for start in range(0, games, _GAMES_A_PIPELINE):
            commands: list[tuple[Value, ...]] = []
            for age in range(start, min(games, start + _GAMES_A_PIPELINE)):
                copy = replace(
                    game, id=new_id(), progress=game.progress._replace(created_at=format_time(now - 1 - age))
                )
                # Only the games that are listed are ever read, so only the newest need a snapshot of their own.
                fields = packed | ({b"packed": compress_lines([codec.encode(copy)])} if age < _GAMES_A_PIPELINE else {})
                commands.append(
                    ("HSET", store.keys.of("game", copy.id), *(each for pair in fields.items() for each in pair))
                )
                commands += [each for each in store.games.index_commands(copy) if not each[1].endswith(":packing")]
            store.redis.call_many(commands)
        return float(client.info("memory")["used_memory"] - before) / games


def _start_seconds(redis: Redis) -> float:
    """After a rewrite of the journal, which Redis does by itself as the journal grows."""
    with redis.client() as client:
        client.bgrewriteaof()
        wait_until(lambda: not client.info("persistence")["aof_rewrite_in_progress"], "the rewrite", 600)
    redis.kill()
    began = time.perf_counter()
    redis.launch()
    wait_until(redis.is_ready, "Redis to load", 600)
    return time.perf_counter() - began


BENCHMARKS = {"archive": archive}
