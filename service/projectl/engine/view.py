"""The public view: a position as JSON, built from what may be shown."""

from collections.abc import Mapping
from typing import Annotated, Protocol, TypedDict, cast

from .action_json import CellsJson, cells_to_json
from .options import RulesJson
from .scoring import Result, points_of, result
from .shapes import cells_of
from .state import ModeFields, Player, State


class PlacedPieceView(TypedDict):
    piece: Annotated[str, "Its shape."]
    cells: Annotated[CellsJson, "The cells that it covers."]


class PuzzleView(TypedDict):
    id: Annotated[str, "The card, whose face is in the catalog."]
    placed: Annotated[list[PlacedPieceView], "In the order in which they were laid."]
    free: Annotated[CellsJson, "The cells still to cover."]


class PlayerView(TypedDict):
    seat: Annotated[int, "From 0."]
    out: Annotated[str | None, "`resign` or `timeout`, once the seat has left."]
    actions_left: Annotated[int, "In this turn; 0 for a seat that is not to act."]
    master_used: Annotated[bool, "In this turn."]
    may_take_black: Annotated[bool, "False once the seat has had its one black puzzle of a last turn."]
    supply: Annotated[dict[str, int], "The count of each shape, leaving out those with none."]
    completed: Annotated[list[str], "Completed puzzles, in order."]
    points: Annotated[int, "The sum of the completed puzzles."]
    touches: Annotated[int, "Pieces laid as Finishing Touches."]
    puzzles: Annotated[list[PuzzleView], "Unfinished puzzles."]


class TableView(ModeFields):
    """The view without its seats, to which the API adds fields of its own."""

    mode: Annotated[str, "`turns`, `solo` or `line_clear`."]
    difficulty: Annotated[str | None, "In solo."]
    rules: RulesJson
    rules_version: Annotated[int, "The edition of the referee under which the game is played."]
    phase: Annotated[str, "`main`, `last_rounds`, `finishing_touches` or `over`."]
    round: Annotated[int, "From 1."]
    last_round: Annotated[int | None, "Known once the end is triggered."]
    to_act: Annotated[list[int], "The seats that may act now. Empty until the game starts."]
    rows: Annotated[
        dict[str, list[str | None]],
        "Face-up puzzles by slot: `white` and `black`; in Line Clear also `white_right` and `black_right`; "
        "in solo only `grid`.",
    ]
    decks: Annotated[dict[str, int], "Cards left in `white` and `black`, or in `solo`."]
    recycled: Annotated[dict[str, list[str]], "The cards known to lie at the bottom of each deck, in draw order."]
    reserve: Annotated[dict[str, int], "The count of each shape."]
    result: Result | None


class View(TableView):
    """A position as JSON, without the unseen cards. Every seat gets the same one."""

    players: list[PlayerView]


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
    if not isinstance(view, Mapping) or not ("rows" in view or "decks" in view):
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
