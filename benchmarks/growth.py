"""Replay, export and import of a long game, against one a tenth as long."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tests.support.games import long_record

from .figures import Failed, Figure, Size
from .rounds import Load, ratio, take_turns, typical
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
