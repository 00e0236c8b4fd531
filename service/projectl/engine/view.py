"""The public view: a position as JSON, built from what may be shown."""

from collections.abc import Mapping
from typing import Protocol, TypedDict, cast

from .action_json import cells_to_json
from .scoring import Result, points_of, result
from .shapes import cells_of
from .state import ModeFields, Player, State


class PlacedView(TypedDict):
    piece: str
    cells: list[list[int]]


class PuzzleView(TypedDict):
    id: str
    placed: list[PlacedView]
    free: list[list[int]]


class PlayerView(TypedDict):
    seat: int
    out: str | None
    actions_left: int
    master_used: bool
    may_take_black: bool
    supply: dict[str, int]
    completed: list[str]
    points: int
    touches: int
    puzzles: list[PuzzleView]


class View(ModeFields):
    """A position as JSON, without the unseen cards. Every seat gets the same one."""

    mode: str
    difficulty: str | None
    rules: dict[str, bool | int | str | None]
    rules_version: int
    phase: str
    round: int
    last_round: int | None
    to_act: list[int]
    rows: dict[str, list[str | None]]
    decks: dict[str, int]
    recycled: dict[str, list[str]]
    reserve: dict[str, int]
    players: list[PlayerView]
    result: Result | None


class GameModel(Protocol):
    """The SDK's `Game`."""

    def to_dict(self) -> Mapping[str, object]: ...


Viewable = State | Mapping[str, object] | GameModel


def public_view(state: Viewable) -> View:
    """Everything but the unseen cards. The API's Game is this, plus the server's own fields.

    What is a view already comes back as it is, so that a function can accept either.
    """
    if not isinstance(state, State):
        return _checked_view(state)
    setup, market, _, players, turn = state
    mode = setup.mode
    decks = list(zip(mode.decks, market.decks, strict=True))
    return {
        "mode": mode.name,
        "difficulty": setup.difficulty,
        "rules": setup.rules._asdict(),
        "rules_version": setup.rules_version,
        "phase": turn.phase,
        "round": turn.round,
        "last_round": turn.last_round,
        "to_act": list(turn.to_act),
        "rows": {layout.name: list(row) for layout, row in zip(mode.rows, market.rows, strict=True)},
        "decks": {name: deck.size for name, deck in decks},
        "recycled": {name: list(deck.recycled) for name, deck in decks},
        "reserve": state.reserve,
        "players": [_show_player(seat, player) for seat, player in enumerate(players)],
        "result": result(state),
        **mode.show(state),
    }


def _checked_view(given: object) -> View:
    view = given.to_dict() if hasattr(given, "to_dict") else given
    if not isinstance(view, Mapping) or "rows" not in view:
        raise TypeError(f"This needs a State, its public view or the API's Game. This {type(given).__name__} is none.")
    return cast(View, view)


def _show_player(seat: int, player: Player) -> PlayerView:
    return {
        "seat": seat,
        "out": player.out,
        "actions_left": player.actions_left,
        "master_used": player.master_used,
        "may_take_black": player.may_take_black,
        "supply": player.supply,
        "completed": list(player.completed),
        "points": points_of(player),
        "touches": player.touches,
        "puzzles": [
            {
                "id": card,
                "placed": [{"piece": piece, "cells": cells_to_json(cells_of(mask))} for piece, mask in placed],
                "free": cells_to_json(cells_of(free)),
            }
            for card, free, placed in player.puzzles
        ],
    }
