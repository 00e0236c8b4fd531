"""The position that the built-in bots think about, and what they read from it."""

from operator import mul

from ..engine import SHAPES, State, View, from_view
from ..engine.bag import Bag
from ..engine.modes import MODES
from ..engine.shapes import LEVEL
from ..engine.state import Draft

# Average cards stand in for the unseen ones, which is far quicker than dealing them.
_STAND_INS = ("W17", "B09")
_LEVELS = tuple(LEVEL[shape] for shape in SHAPES)


def position_of(view: View) -> State:
    """A `State` that fits the view, with a white or a black stand-in for each unseen card."""
    mode = MODES[view["mode"]]
    white, black = ((card,) * count for card, count in zip(_STAND_INS, mode.unseen_counts(view), strict=True))
    return from_view(view, dict(zip(mode.decks, mode.stack(white, black), strict=True)))


def area_of(bag: Bag) -> int:
    """How many cells the pieces cover."""
    return sum(map(mul, bag.to_bytes(len(SHAPES), "little"), _LEVELS))


def turns_after(state: State, seat: int, most: int) -> int:
    """The seat's turns after this one, counted up to `most`, if nobody were to take another card."""
    last_round = state.turn.last_round or state.setup.rules.max_rounds
    if last_round - state.turn.round > most:
        return most
    draft, turns = Draft(state), 0
    while turns < most and (seats := state.setup.mode.next_turn(draft)):
        draft.turn = draft.turn._replace(to_act=seats)
        turns += seat in seats
    return turns
