"""From a public view and its unseen cards back to a position."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from .bag import bag_of
from .cards import CARDS
from .modes import MODES
from .options import Rules
from .shapes import mask_of
from .state import Deck, Market, Player, Puzzle, Setup, State, Turn, require_state
from .view import View, Viewable, public_view

Unseen = Mapping[str, Sequence[str]]


class Snapshot(TypedDict):
    """A whole position as JSON: its public view, and each deck's unseen cards."""

    view: View
    unseen: dict[str, list[str]]


def unseen_cards(state: State) -> dict[str, list[str]]:
    """The secret: each deck's unseen cards, in draw order."""
    require_state(state)
    decks = zip(state.setup.mode.decks, state.market.decks, strict=True)
    return {name: list(deck.unseen) for name, deck in decks}


def to_snapshot(state: State) -> Snapshot:
    """The whole position as JSON, secrets included."""
    return {"view": public_view(state), "unseen": unseen_cards(state)}


def from_snapshot(snapshot: Mapping[str, Any]) -> State:
    """The position that `to_snapshot` was given."""
    if not isinstance(snapshot, Mapping) or "unseen" not in snapshot:
        raise TypeError("This needs what to_snapshot gives. sample_state(view) makes a State from a view.")
    return from_view(snapshot["view"], snapshot["unseen"])


def from_view(view: Viewable, unseen: Unseen) -> State:
    """The exact position, from its view (or the API's Game) and its `unseen_cards`."""
    view = public_view(view)
    mode, shown = MODES[view["mode"]], view["rules"]
    rules = Rules._make(map(shown.__getitem__, Rules._fields))
    players = tuple([_player(player) for player in view["players"]])
    # Not the view's `to_act`, which the API leaves empty while a seat is open.
    to_act = tuple([seat for seat, player in enumerate(players) if player.actions_left])
    return State(
        Setup(len(players), mode, view["difficulty"], rules, view["rules_version"]),
        Market(
            tuple([tuple(view["rows"][row.name]) for row in mode.rows]),
            tuple([Deck(tuple(unseen[name]), tuple(view["recycled"][name])) for name in mode.decks]),
        ),
        bag_of(view["reserve"]),
        players,
        Turn(view["phase"], view["round"], view["last_round"], to_act, mode.extra_from(view)),
    )


def _player(shown: Mapping[str, Any]) -> Player:
    return Player(
        bag_of(shown["supply"]),
        tuple([_puzzle(puzzle) for puzzle in shown["puzzles"]]),
        tuple(shown["completed"]),
        shown["actions_left"],
        shown["master_used"],
        shown["may_take_black"],
        shown["touches"],
        shown["out"],
    )


def _puzzle(shown: Mapping[str, Any]) -> Puzzle:
    free, placed = CARDS[shown["id"]].recess, []
    for each in shown["placed"]:
        mask = mask_of(each["cells"])
        free ^= mask
        placed.append((each["piece"], mask))
    return Puzzle(shown["id"], free, tuple(placed))
