"""Plain turns: one seat at a time, going up the seats."""

from ..cards import COLORS
from ..state import MAIN, Access, Draft, Mode, RowLayout, Setup, Turn
from .rounds import next_round

_EVERYTHING = Access((0, 1), COLORS, COLORS)


class Turns(Mode):
    name = "turns"
    description = "The seats play one after another."
    seats = range(2, 7)
    rows = (RowLayout("white", 0, 4), RowLayout("black", 1, 4))

    def first_turn(self, setup: Setup) -> Turn:
        return Turn(MAIN, 1, None, (0,))

    def access(self, turn: Turn, seat: int) -> Access:
        return _EVERYTHING

    def next_turn(self, draft: Draft) -> tuple[int, ...] | None:
        (seat,) = draft.turn.to_act
        while True:
            seat += 1
            if seat == draft.setup.players:
                if not next_round(draft):
                    return None
                seat = 0
            if not draft.players[seat].out:
                return (seat,)
