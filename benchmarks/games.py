"""Real games as requests: greedy plays both seats beforehand, and the server gets the same seed."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from typing import Any

from projectl.bots import BUILT_IN, play_turn
from projectl.engine import ActionJson, action_to_json, new_game
from projectl.store import Store

from .figures import Failed
from .wire import Connection, request

SEATS = [{"name": "left"}, {"name": "right"}]


@cache
def greedy_game(seed: int) -> list[tuple[int, ActionJson]]:
    """Each seat and its action, to the end of the game."""
    state, bot, moves = new_game(2, seed=seed), BUILT_IN["greedy"](), []
    while not state.is_over:
        seat = state.to_act[0]
        steps = play_turn(bot, state, seat, str(seed))
        moves += [(seat, action_to_json(action)) for action, _, _ in steps]
        state = steps[-1][1]
    return moves


def create(connection: Connection, **choices: Any) -> tuple[str, list[str]]:
    """A new game's id and seat tokens."""
    created = connection.call("POST", "/v1/games", {"seats": SEATS, **choices})
    return created["game"]["id"], created["seat_tokens"]


def action_requests(game_id: str, tokens: list[str], seed: int) -> list[bytes]:
    path = f"/v1/games/{game_id}/actions"
    return [request("POST", path, {"actions": [action]}, tokens[seat]) for seat, action in greedy_game(seed)]


def pack_now(store: Store, game_id: str) -> None:
    """What the server does a day after the game's end."""
    game = store.games.get(game_id)
    page = store.logs.read(game_id, 0, game.version)
    if not (page and store.packer.pack([(game, page.events)])):
        raise Failed("A game could not be packed.")


def seeds(first: int, games: int) -> Iterator[int]:
    return (number % games for number in count(first))


def endless_play(
    connection: Connection, first: int, games: int, on_new_game: Callable[[str], None] | None
) -> Iterator[bytes]:
    """One game after another. A game is created when its first request is drawn, which is outside any timing."""
    for seed in seeds(first, games):
        game_id, tokens = create(connection, seed=seed)
        if on_new_game:
            on_new_game(game_id)
        yield from action_requests(game_id, tokens, seed)
