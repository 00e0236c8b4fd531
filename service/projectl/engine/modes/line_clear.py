"""Line Clear: five or six players, of whom the two who hold a marker play at once."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..cards import COLORS
from ..state import MAIN, Access, Draft, Mode, ModeFields, RowLayout, Setup, State, Turn
from .rounds import next_round

_LEFT = Access((0, 1), COLORS, COLORS)
_RIGHT = Access((2, 3), (), ())


class Markers(NamedTuple):
    """Who holds each marker. Once the end is triggered, `turns_left` counts the turns after this one."""

    white: int
    black: int
    turns_left: int | None = None


class LineClear(Mode):
    name = "line_clear"
    description = "Two seats play at once, each from its own pair of rows."
    seats = range(5, 7)
    rows = (
        RowLayout("white", 0, 3),
        RowLayout("black", 1, 3),
        RowLayout("white_right", 0, 3),
        RowLayout("black_right", 1, 3),
    )

    def first_turn(self, setup: Setup) -> Turn:
        markers = Markers(0, setup.players // 2)
        return Turn(MAIN, 1, None, (markers.white, markers.black), markers)

    def access(self, turn: Turn, seat: int) -> Access:
        return _LEFT if seat == turn.extra.white else _RIGHT

    def next_turn(self, draft: Draft) -> tuple[int, ...] | None:
        players = draft.setup.players
        while True:
            lap_ends = draft.turn.extra.white == players - 1
            if (lap_ends and not next_round(draft)) or draft.turn.extra.turns_left == 0:
                return None
            white, black, turns_left = draft.turn.extra
            markers = Markers((white + 1) % players, (black + 1) % players, turns_left and turns_left - 1)
            draft.turn = draft.turn._replace(extra=markers)
            if seats := tuple(seat for seat in sorted(markers[:2]) if not draft.players[seat].out):
                return seats

    def schedule_end(self, draft: Draft, final_round: bool) -> Turn:
        turn, players = draft.turn, draft.setup.players
        white, black, _ = turn.extra
        # Play stops as the last marker that counts is passed to seat 0.
        turns_left = players - 1 - (min(white, black) if final_round else white)
        until_limit = (draft.rounds_to_limit + 1) * players - 1 - white
        turns_left = min(turns_left, until_limit)
        last_round = turn.round + (white + turns_left) // players
        return turn._replace(last_round=last_round, extra=Markers(white, black, turns_left))

    def show(self, state: State) -> ModeFields:
        white, black, turns_left = state.turn.extra
        return {"markers": {"white": white, "black": black}, "turns_left": turns_left}

    def extra_from(self, view: Mapping[str, Any]) -> Markers:
        return Markers(view["markers"]["white"], view["markers"]["black"], view.get("turns_left"))
