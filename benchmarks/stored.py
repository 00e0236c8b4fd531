"""A server with very many games stored, against one with a hundredth of them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from time import time

from redis import Redis as Client

from projectl.domain.progress import STATUSES
from projectl.domain.times import format_time
from projectl.settings import Settings
from projectl.store import Store
from projectl.store.games import Change
from projectl.store.keys import new_id
from tests.support.processes import Redis

from .figures import Failed, Figure, Size
from .games import SEATS, create
from .rounds import CLIENTS, Load, Round, pace, ratio, real_games, take_turns, typical
from .servers import Servers
from .wire import Connection, request

_PAGE = 20
_FEWEST = 2 * _PAGE * len(STATUSES)


def many_games(size: Size) -> Iterator[Figure]:
    counts = max(size.stored, _FEWEST), max(size.stored // 100, _FEWEST)
    with Servers() as servers:
        redis = servers.redis()
        api, client = servers.api(redis, bot_workers=1), servers.enter_context(redis.client())
        databases = _Databases(client)
        for number, games in enumerate(counts):
            databases.show(number)
            _fill(servers.connect(api), redis, games)
        # Connected only now, since the server closes a connection that stays idle through a long fill.
        connections, reader = servers.connect_evenly(api, CLIENTS, 1), servers.connect(api)
        plays, listings = [], []
        for number in range(len(counts)):
            databases.show(number)
            listing = Load(api, redis, [reader], [cycle(_pages(reader))], max(8, size.actions // 10))
            plays.append(partial(databases.run, number, real_games(api, redis, connections, size)))
            listings.append(partial(databases.run, number, listing))
        many, few = take_turns(plays, size.rounds, size.seconds)
        many_listed, few_listed = take_turns(listings, 2 * size.rounds, size.seconds / 2)
    label, against = f"With {counts[0]:,} games", f"against {counts[1]:,}"
    for what, pair in (("an action's", (many, few)), ("a listing's", (many_listed, few_listed))):
        yield Figure(f"{label}: {what} time, {against}", ratio("seconds", *pair), "x", at_most=1.1)
        yield Figure(f"{label}: {what} CPU, Redis included", ratio("all_cpu", *pair), "x")
    yield Figure(f"{label}: a page of {_PAGE}", 1000 * typical("seconds", many_listed), "ms")
    yield from pace(label, many)


class _Databases:
    """Two sets of games behind one server. Two processes of the same code can differ by a tenth, the whole margin."""

    def __init__(self, client: Client) -> None:
        self._client, self._shown = client, 0

    def show(self, number: int) -> None:
        if number != self._shown:
            self._client.swapdb(0, 1)
            self._shown = number

    def run(self, number: int, load: Load) -> Round:
        self.show(number)
        return load()


def _fill(connection: Connection, redis: Redis, games: int) -> None:
    """Copies short public games, one of each status, with the store's own commit. HTTP would take minutes."""
    store = Store(Settings(redis.url))
    waiting, _ = create(connection, visibility="public", seats=[SEATS[0], {"open": True}])
    active, _ = create(connection, visibility="public")
    finished, tokens = create(connection, visibility="public")
    connection.call("POST", f"/v1/games/{finished}/resign", {}, tokens[0])
    found = store.games.find_many([waiting, active, finished])
    models = [(game, store.logs.history(game).events()) for game in found if game]
    now = time()
    for age, (game, events) in zip(range(len(models), games), cycle(models)):
        copy = replace(game, id=new_id(), progress=game.progress._replace(created_at=format_time(now - age)))
        if not store.games.commit(copy, Change(events)):
            raise Failed("A game could not be stored.")
    store.redis.client.connection_pool.disconnect()


def _pages(connection: Connection) -> list[bytes]:
    """The first two pages of the whole list, and of each status."""
    paths = []
    for query in ("", *(f"&status={status}" for status in STATUSES)):
        first = f"/v1/games?limit={_PAGE}{query}"
        paths += [first, f"{first}&cursor={connection.call('GET', first)['next_cursor']}"]
    if any(len(connection.call("GET", path)["games"]) != _PAGE for path in paths):
        raise Failed("A page of the list is not full.")
    return [request("GET", path) for path in paths]


BENCHMARKS = {"stored": many_games}
