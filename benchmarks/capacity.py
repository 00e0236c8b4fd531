"""What a game costs Redis, and how many games that leaves room for."""

from collections.abc import Iterator
from math import ceil
from statistics import fmean

from redis import Redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS

from projectl.settings import Settings
from projectl.store import Store
from projectl.store.keys import TAGS
from projectl.store.redis.cluster import slot_of
from projectl.store.slots import balanced_ranges

from .figures import Failed, Figure, Size
from .games import action_requests, create, greedy_game, pack_now
from .rounds import CLIENTS, real_games, take_turns, typical
from .servers import Servers
from .streams import open_stream
from .wire import Connection

SECONDS_BETWEEN_ACTIONS = 5
FOLLOWERS = 2
BUSY_SHARE = 0.5
NODE_BYTES = 8 << 30
LIVE_GAMES = 1_000_000
CLUSTER_SIZES = (16, 64)


def storage(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        redis = servers.redis()
        client = servers.enter_context(redis.client())
        sizes = _game_sizes(servers.connect(servers.api(redis)), client, size.games)
        packed = _packed_sizes(Store(Settings(redis.url)), client, list(sizes))
    yield Figure(f"A finished game: mean of {size.games}", fmean(sizes.values()) / 1000, "KB", at_most=64)
    yield Figure("A finished game: largest", max(sizes.values()) / 1000, "KB", at_most=64)
    yield Figure(f"A packed game: mean of {size.games}", fmean(packed) / 1000, "KB", at_most=4)
    yield Figure("A packed game: largest", max(packed) / 1000, "KB", at_most=4)
    yield Figure("Actions in a game: mean", fmean(len(greedy_game(seed)) for seed in range(size.games)))


def _game_sizes(connection: Connection, client: Redis, games: int) -> dict[str, int]:
    """The memory of every key that a game adds: its snapshot, its log, its receipts, and that of its creation."""
    sizes = {}
    for seed in range(games):
        before = set(client.scan_iter("projectl:{*", count=1000))
        game_id, tokens = create(connection, seed=seed)
        for message in action_requests(game_id, tokens, seed):
            connection.exchange(message)
        if connection.call("GET", f"/v1/games/{game_id}")["status"] != "finished":
            raise Failed("A game did not end with its last action.")
        added = set(client.scan_iter("projectl:{*", count=1000)) - before
        sizes[game_id] = sum(client.memory_usage(key, samples=0) or 0 for key in added)
    return sizes


def _packed_sizes(store: Store, client: Redis, game_ids: list[str]) -> list[int]:
    for game_id in game_ids:
        pack_now(store, game_id)
    keys = [list(client.scan_iter(f"projectl:*{game_id}*", count=1000)) for game_id in game_ids]
    return [sum(client.memory_usage(key, samples=0) or 0 for key in own) for own in keys]


def capacity(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        redis = servers.redis(durable=True)
        api = servers.api(redis)
        connections = servers.connect_evenly(api, CLIENTS, 1)
        sizes = _game_sizes(connections[0], servers.enter_context(redis.client()), min(size.games, 8))

        def follow(game_id: str) -> None:
            for _ in range(FOLLOWERS):
                open_stream(servers.connect(api), game_id)

        sides = [real_games(api, redis, connections, size), real_games(api, redis, connections, size, follow)]
        alone, followed = take_turns(sides, size.rounds // 3 + 1, size.seconds / 2)
    by_cpu = BUSY_SHARE * SECONDS_BETWEEN_ACTIONS / typical("redis_cpu", followed)
    by_memory = NODE_BYTES / fmean(sizes.values())
    api_cores = LIVE_GAMES / SECONDS_BETWEEN_ACTIONS * typical("cpu", followed) / BUSY_SHARE
    yield Figure("Redis CPU for an action", 1e6 * typical("redis_cpu", alone), "µs")
    yield Figure(f"Redis CPU for an action with {FOLLOWERS} streams", 1e6 * typical("redis_cpu", followed), "µs")
    yield Figure("Live games for one Redis, by CPU", round(by_cpu, -2))
    yield Figure("Live games for one Redis, by memory", round(by_memory, -2))
    one_redis = min(by_cpu, by_memory)
    for primaries in CLUSTER_SIZES:
        equal = [(SLOTS * n // primaries, SLOTS * (n + 1) // primaries - 1) for n in range(primaries)]
        for name, ranges in {"equal": equal, "balanced": balanced_ranges(primaries)}.items():
            label = f"Live games for {primaries} primaries, {name} slot ranges"
            yield Figure(label, round(one_redis / _largest_share(ranges), -2))
    yield Figure(f"Balanced clusters of {TAGS} for {LIVE_GAMES:,} live games", ceil(LIVE_GAMES / one_redis / TAGS))
    yield Figure(f"API cores for {LIVE_GAMES:,} live games", ceil(api_cores))


def _largest_share(ranges: list[tuple[int, int]]) -> float:
    """Of all games, the share on the busiest primary. A cluster is full when that one is."""
    return max(sum(first <= slot_of(tag) <= last for tag in range(TAGS)) for first, last in ranges) / TAGS


BENCHMARKS = {"storage": storage, "capacity": capacity}
