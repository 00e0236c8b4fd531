"""What one heavy client does to another's moves and bots. Each load is within the default limits."""

import multiprocessing
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from itertools import cycle
from statistics import median, quantiles
from time import perf_counter, process_time, sleep

import orjson

from projectl.bots import BUILT_IN, play_turn
from projectl.domain.tournament import GameOutcome
from projectl.engine import new_game
from projectl.settings import Settings
from projectl.store import Store
from tests.support.games import long_record
from tests.support.processes import Redis, Serve, wait_until

from .figures import FULL, Figure, Size
from .games import SEATS, create, endless_play
from .rounds import median_ratio, take_turns
from .servers import Servers, cpu_seconds, family, port_of
from .wire import Connection, request

_LONGEST_GAME = 9_000 * 2
_STALLED_STREAMS = 199
_RESULTS = 9_000
_HEAVY_ADDRESS = "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"
_TURN = {"actions": [{"type": "upgrade", "take": "1"}] * 3}

Load = Callable[[], AbstractContextManager[object]]


def neighbours(size: Size) -> Iterator[Figure]:
    scale = _scale(size)
    with Servers() as servers:
        redis = servers.redis()
        api = servers.api(redis)
        port, connection = port_of(api), servers.connect(api)
        longest = long_record(max(30, int(_LONGEST_GAME * scale)) // 6 * 6, players=6)
        long, huge = (_imported(connection, record) for record in (long_record(1_500), longest))
        standings = _tournament_with_results(connection, redis, max(2, int(_RESULTS * scale)))
        frames = int(70 * scale)  # As many as a real game has.
        loads: dict[str, Load] = {
            "Replaying a game of 1,500 actions": partial(_looping, port, "GET", f"{long}/replay/1499"),
            "Replaying the longest game": partial(_looping, port, "GET", f"{huge}/replay/1"),
            "Exporting the longest game": partial(_looping, port, "GET", f"{huge}/record"),
            "Importing the longest game": partial(_looping, port, "POST", "/v1/records", longest),
            "Forking the longest game": partial(_looping, port, "POST", f"{huge}/fork", {}),
            "Stalled streams on the longest game": partial(_stalled_streams, port, huge),
            "Polling a tournament's standings": partial(_looping, port, "GET", standings),
            "Animating a game": partial(_looping, port, "GET", f"{long}/picture?format=gif&ply={frames}"),
        }
        for label, load in loads.items():
            with closing(Connection(port)) as mover:
                moves = partial(_moves, mover, endless_play(mover, 0, size.games, None), size.seconds / 8)
                quiet = moves()
                with load():
                    busy = moves()
            yield Figure(f"{label}: another's median move", median(busy) / median(quiet), "x", at_most=3)
            yield Figure(f"{label}: its p99", _p99(busy) / _p99(quiet), "x", at_most=10)
        yield from _late_against_early(servers.connect(api), size)


def busy_workers(size: Size) -> Iterator[Figure]:
    turn, scale = _experts_turn(), _scale(size)
    with Servers() as servers:
        server = servers.start(Serve, "--bot-workers", 1)
        person, heavy = (
            servers.connect(server),
            servers.enter_context(closing(Connection(port_of(server), _HEAVY_ADDRESS))),
        )
        _greedys_answer(person)  # The worker is still starting.
        for _ in range(max(1, int(40 * scale))):
            create(heavy, seats=[*[{"bot": "expert"}] * 3, SEATS[0]])
        waits = [_greedys_answer(person) for _ in range(max(1, size.turns // 10))]
        yield Figure("Greedy's answer beside 40 tables of experts, in expert's turns", median(waits) / turn, at_most=4)
        for _ in range(max(1, int(300 * scale))):
            create(heavy, seats=[{"bot": "expert"}] * 2)
        began = perf_counter()
        created = person.call("POST", "/v1/tournaments", {"bots": ["greedy", "random"], "games": 4})
        wait_until(lambda: person.call("GET", f"/v1/tournaments/{created['tournament']['id']}")["status"] == "finished")
        yield Figure("A tournament of 4 games beside 300 expert games", perf_counter() - began, "s")
    small, large = (_idle_cpu(max(2, int(games * scale)), size.seconds / 2) for games in (300, 3_000))
    yield Figure("Idle CPU with 3,000 bot games waiting, against 300", large / small, "x", at_most=1.5)


def _scale(size: Size) -> float:
    """Of the loads. Only the tests' size makes them smaller."""
    return min(1, 20 * size.stored / FULL.stored)


def _imported(connection: Connection, record: object) -> str:
    return f"/v1/games/{connection.call('POST', '/v1/records', record)['game']['id']}"


def _tournament_with_results(connection: Connection, redis: Redis, results: int) -> str:
    """The store's own script counts made-up results. Playing the games would take minutes."""
    created = connection.call("POST", "/v1/tournaments", {"bots": ["greedy", "random"], "games": results})
    store = Store(Settings(redis.url))
    spec = store.tournaments.get(created["tournament"]["id"]).spec
    store.tournaments.advance(spec, spec.games, spec.games)
    for index in range(spec.games):
        pairing, winner = spec.schedule.pairing(index), index % 3 % 2
        outcome: GameOutcome = {
            "deal": pairing.deal,
            "seats": list(pairing.seats),
            "scores": [9, 9],
            "ranks": [1 + winner, 2 - winner],
            "winners": [winner],
        }
        store.tournaments.advance(spec, 0, 0, (index, outcome))
    return f"/v1/tournaments/{spec.id}"


def _moves(connection: Connection, requests: Iterator[bytes], seconds: float) -> list[float]:
    latencies: list[float] = []
    end = perf_counter() + seconds
    while perf_counter() < end or len(latencies) < 2:
        connection.exchange(next(requests))
        latencies.append(perf_counter() - connection.sent_at)
    return latencies


def _p99(latencies: list[float]) -> float:
    return quantiles(latencies, n=100, method="inclusive")[98]


@contextmanager
def _looping(port: int, method: str, path: str, body: object = None) -> Iterator[None]:
    """In a process of its own, so that it takes no time from the timed client. It finishes its last request."""
    context = multiprocessing.get_context("fork")
    stop = context.Event()

    def loop() -> None:
        connection, content = (
            Connection(port, _HEAVY_ADDRESS),
            body if body is None else orjson.Fragment(orjson.dumps(body)),
        )
        while not stop.is_set():
            connection.exchange(request(method, path, content))

    process = context.Process(target=loop)
    process.start()
    try:
        yield
    finally:
        stop.set()
        process.join()
    assert process.exitcode == 0, f"{method} {path} failed."


@contextmanager
def _stalled_streams(port: int, path: str) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(_STALLED_STREAMS):
            stream = stack.enter_context(closing(Connection(port, _HEAVY_ADDRESS)))
            stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            stream.send(request("GET", f"{path}/stream"))
        yield


def _late_against_early(connection: Connection, size: Size) -> Iterator[Figure]:
    """In a process that has read the game before. Its first read takes time in proportion to the game."""

    def timed(requests: Iterator[bytes]) -> float:
        began = perf_counter()
        for _ in range(2):
            connection.exchange(next(requests))
        return perf_counter() - began

    replays, undos = [], []
    for length in (2_994, 144):
        source = _imported(connection, long_record(length))
        fork = connection.call("POST", f"{source}/fork", {"undo": "free"})
        path, token = f"/v1/games/{fork['game']['id']}", fork["seat_tokens"][1]
        replays.append(partial(timed, cycle([request("GET", f"{path}/replay/{length - 1}")])))
        undos.append(
            partial(timed, map(partial(request, "POST", body={}, token=token), cycle([f"{path}/undo", f"{path}/redo"])))
        )
    for name, sides in (("Replay", replays), ("Undo", undos)):
        late, early = take_turns(sides, size.rounds, size.seconds / 5)
        yield Figure(f"{name} at ply 2,994, against ply 144", median_ratio(late, early), "x", at_most=1.2)


def _experts_turn() -> float:
    state, bot, began = new_game(4, seed=0), BUILT_IN["expert"](), process_time()
    for _ in range(turns := 12):
        state = play_turn(bot, state, state.to_act[0], "0")[-1][1]
    return (process_time() - began) / turns


def _greedys_answer(connection: Connection) -> float:
    game_id, tokens = create(connection, seats=[SEATS[0], {"bot": "greedy"}])
    began = perf_counter()
    version = connection.call("POST", f"/v1/games/{game_id}/actions", _TURN, tokens[0])["game"]["version"]
    connection.call("GET", f"/v1/games/{game_id}/events?after={version}&wait=50")
    return perf_counter() - began


def _idle_cpu(games: int, seconds: float) -> float:
    """Of an API process and Redis, with no worker."""
    with Servers() as servers:
        redis = servers.redis()
        api = servers.api(redis)
        connection, processes = servers.connect(api), family(api) + family(redis)
        for _ in range(games):
            create(connection, seats=[{"bot": "expert"}] * 2)
        sleep(seconds / 2)
        before = cpu_seconds(processes)
        sleep(seconds + 0.5)
        return cpu_seconds(processes) - before


BENCHMARKS = {"neighbours": neighbours, "workers": busy_workers}
