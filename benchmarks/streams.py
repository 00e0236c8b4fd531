"""Actions on a server that holds idle streams and long polls, against one that holds none."""

import resource
import selectors
from collections.abc import Iterator

from projectl.domain.limits import WAIT_SECONDS
from tests.support.processes import Serve, wait_until

from .figures import Failed, Figure, Size
from .games import create
from .rounds import CLIENTS, pace, ratio, real_games, take_turns
from .servers import Servers, family
from .wire import Connection, request

_OPENING_EVENTS = 2


def idle_streams(size: Size) -> Iterator[Figure]:
    _allow_open_files(size.streams + 500)
    with Servers() as servers:
        stores = servers.redis(), servers.redis()
        apis = [servers.api(redis) for redis in stores]
        sides = [
            real_games(api, redis, servers.connect_evenly(api, CLIENTS, 1), size)
            for api, redis in zip(apis, stores, strict=True)
        ]
        maker, client = servers.connect(apis[0]), servers.enter_context(stores[0].client())
        games = [create(maker)[0] for _ in range(size.streams)]
        for side in sides:
            side()
        memory = _resident_bytes(apis[0])
        waiters = [_wait_on(servers.connect(apis[0]), game, index % 2 == 0) for index, game in enumerate(games)]
        wait_until(lambda: len(client.pubsub_channels()) == size.streams, "the server to watch every game")
        memory = _resident_bytes(apis[0]) - memory
        held, free = take_turns(sides, size.rounds, size.seconds, warm_up=False)
        _check_idle(waiters)
        connections = len(client.client_list()) - 1
    label = f"With {size.streams:,} streams"
    yield Figure(f"{label}: an action's time, against none", ratio("seconds", held, free), "x", at_most=1.5)
    yield Figure(f"{label}: Redis connections", connections, at_most=10)
    yield Figure("Memory for a stream", memory / size.streams / 1000, "KB")
    yield from pace(label, held)
    yield from pace("With none", free)


def open_stream(connection: Connection, game_id: str) -> Connection:
    connection.send(request("GET", f"/v1/games/{game_id}/stream?after={_OPENING_EVENTS}"))
    received = connection.read()
    if not received.startswith(b"HTTP/1.1 200"):
        raise Failed(f"A stream was refused: {received[:300]!r}")
    while b": connected" not in received:
        received += connection.read()
    return connection


def _wait_on(connection: Connection, game_id: str, as_stream: bool) -> Connection:
    if as_stream:
        return open_stream(connection, game_id)
    connection.send(request("GET", f"/v1/games/{game_id}/events?after={_OPENING_EVENTS}&wait={WAIT_SECONDS}"))
    return connection


def _check_idle(waiters: list[Connection]) -> None:
    with selectors.DefaultSelector() as selector:
        for waiter in waiters:
            selector.register(waiter.socket, selectors.EVENT_READ, waiter)
        for key, _ in selector.select(0):
            if not key.data.read().endswith(b": heartbeat\n\n\r\n"):
                raise Failed("A stream or a long poll ended before the last round did.")


def _resident_bytes(server: Serve) -> int:
    return sum(process.memory_info().rss for process in family(server))


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    except ValueError:
        raise Failed(f"This needs {wanted} open files, and the limit is {hard}. Raise `ulimit -Hn`.") from None


BENCHMARKS = {"streams": idle_streams}
