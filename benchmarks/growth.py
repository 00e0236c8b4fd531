"""Replay, export and import of a long game, against its first tenth."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from projectl.engine import action_to_json, apply, legal_actions, new_game

from .figures import Failed, Figure, Size
from .games import create
from .rounds import Load, ratio, take_turns, typical
from .servers import Servers
from .wire import Connection, request

SHORT, LONG = 150, 1_500

_RULES = {"max_rounds": 500}


def growth(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        redis = servers.redis()
        api = servers.api(redis)
        connection = servers.connect(api)
        short, long = (_requests(connection, *game) for game in _long_game_and_its_start(connection))
        for name in ("Replay", "Export", "Import"):
            lanes = [iter(partial(request, *each[name]), None) for each in (long, short)]
            sides = [Load(api, redis, [connection], [lane], 1) for lane in lanes]
            slow, fast = take_turns(sides, size.rounds, size.seconds / 5)
            # A tenth is allowed for noise, as with many games stored.
            label, most = f"{name}: time at {LONG:,} actions, against {SHORT}", 1.1 * LONG / SHORT
            yield Figure(label, ratio("seconds", slow, fast), "x", at_most=most)
            yield Figure(f"{name}: {SHORT} actions", 1000 * typical("seconds", fast), "ms")
            yield Figure(f"{name}: {LONG:,} actions", 1000 * typical("seconds", slow), "ms")


def _long_game_and_its_start(connection: Connection) -> list[tuple[str, int]]:
    """Random play, since no sensible game is this long."""
    game_id, tokens = create(connection, seed=0, rules=_RULES)
    state, rng = new_game(2, seed=0, rules=_RULES), Random(0)
    for _ in range(LONG):
        seat = state.to_act[0]
        action = rng.choice(legal_actions(state, seat))
        state, _ = apply(state, seat, action)
        connection.call("POST", f"/v1/games/{game_id}/actions", {"actions": [action_to_json(action)]}, tokens[seat])
    start = connection.call("POST", f"/v1/games/{game_id}/fork", {"ply": SHORT})["game"]["id"]
    return [(start, SHORT), (game_id, LONG)]


def _requests(connection: Connection, game_id: str, actions: int) -> dict[str, tuple[Any, ...]]:
    record = connection.call("GET", f"/v1/games/{game_id}/record")
    if connection.call("POST", "/v1/records", record)["game"]["ply"] != actions:
        raise Failed(f"A record does not have {actions} actions.")
    return {
        # The last ply could be answered from the snapshot.
        "Replay": ("GET", f"/v1/games/{game_id}/replay/{actions - 1}"),
        "Export": ("GET", f"/v1/games/{game_id}/record"),
        "Import": ("POST", "/v1/records", record),
    }
