"""Replay, export, import and undo in a long game, against a short one."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from time import perf_counter
from typing import Any

from tests.support.games import long_record

from .figures import Failed, Figure, Size
from .rounds import Load, median_ratio, ratio, take_turns, typical
from .servers import Servers
from .wire import Connection, request

SHORT, LONG = 150, 1_500


def growth(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        redis = servers.redis()
        api = servers.api(redis)
        connection = servers.connect(api)
        short, long = _requests(connection, SHORT), _requests(connection, LONG)
        for name in ("Replay", "Export", "Import"):
            lanes = [iter(partial(request, *each[name]), None) for each in (long, short)]
            sides = [Load(api, redis, [connection], [lane], 1) for lane in lanes]
            slow, fast = take_turns(sides, size.rounds, size.seconds / 5)
            # A tenth is allowed for noise, as with many games stored.
            label, most = f"{name}: time at {LONG:,} actions, against {SHORT}", 1.1 * LONG / SHORT
            yield Figure(label, ratio("seconds", slow, fast), "x", at_most=most)
            yield Figure(f"{name}: {SHORT} actions", 1000 * typical("seconds", fast), "ms")
            yield Figure(f"{name}: {LONG:,} actions", 1000 * typical("seconds", slow), "ms")
        yield from _late_against_early(connection, size)


def _late_against_early(connection: Connection, size: Size) -> Iterator[Figure]:
    """In a process that has read the game before. Its first read takes time in proportion to the game."""

    def timed(requests: Iterator[bytes]) -> float:
        began = perf_counter()
        for _ in range(2):
            connection.exchange(next(requests))
        return perf_counter() - began

    replays, undos = [], []
    for length in (2_994, 144):
        source = "/v1/games/" + connection.call("POST", "/v1/records", long_record(length))["game"]["id"]
        fork = connection.call("POST", f"{source}/fork", {"undo": "free"})
        path, token = f"/v1/games/{fork['game']['id']}", fork["seat_tokens"][1]
        replays.append(partial(timed, cycle([request("GET", f"{path}/replay/{length - 1}")])))
        undos.append(
            partial(timed, map(partial(request, "POST", body={}, token=token), cycle([f"{path}/undo", f"{path}/redo"])))
        )
    for name, sides in (("Replay", replays), ("Undo", undos)):
        late, early = take_turns(sides, size.rounds, size.seconds / 5)
        yield Figure(f"{name} at ply 2,994, against ply 144", median_ratio(late, early), "x", at_most=1.2)


def _requests(connection: Connection, actions: int) -> dict[str, tuple[Any, ...]]:
    record = long_record(actions)
    game_id = connection.call("POST", "/v1/records", record)["game"]["id"]
    if len(connection.call("GET", f"/v1/games/{game_id}/record")["actions"]) != actions:
        raise Failed(f"An imported game does not have its {actions} actions.")
    return {
        # The last ply could be answered from the snapshot.
        "Replay": ("GET", f"/v1/games/{game_id}/replay/{actions - 1}"),
        "Export": ("GET", f"/v1/games/{game_id}/record"),
        "Import": ("POST", "/v1/records", record),
    }


BENCHMARKS = {"growth": growth}
