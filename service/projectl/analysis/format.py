"""The results of the analysis, as JSON."""

from typing import Annotated, Literal, TypedDict

from ..engine import ActionJson

Mark = Literal["inaccuracy", "mistake", "blunder"]

MARKS: dict[Mark, float] = {"inaccuracy": 2.25, "mistake": 3.0, "blunder": 4.0}
"""The least loss that earns each mark. About a quarter of `greedy`'s turns get one."""


class Line(TypedDict):
    """One way to play the rest of a turn. It stops early at an action that turns up unseen cards."""

    actions: Annotated[list[ActionJson], "In order."]
    margin: Annotated[float, "The seat's expected final score, less the best rival's."]
    win_chance: Annotated[float, "From 0 to 1."]


class TurnReview(TypedDict):
    seat: Annotated[int, "Whose turn it was."]
    from_ply: Annotated[int, "The position before the turn."]
    to_ply: Annotated[int, "The position after it."]
    loss: Annotated[float, "The expected points lost against the best turn found. At least 0."]
    mark: Annotated[Mark | None, "`inaccuracy`, `mistake` or `blunder`."]
    best: Annotated[list[ActionJson], "The best turn found. Empty if the seat only resigned or ran out of time."]
    win_chances: Annotated[list[float], "By seat, at `to_ply`."]


class SeatSummary(TypedDict):
    seat: Annotated[int, "From 0."]
    turns: Annotated[int, "How many of its turns were judged."]
    mean_loss: Annotated[float, "Over those turns."]
    inaccuracies: Annotated[int, "Turns with this mark."]
    mistakes: Annotated[int, "Turns with this mark."]
    blunders: Annotated[int, "Turns with this mark."]
    worst_turn: Annotated[int | None, "The index in `turns` of its greatest loss; null if it lost nothing."]


class Review(TypedDict):
    status: Annotated[Literal["queued", "running", "finished"], "`queued`, `running` or `finished`."]
    turns: Annotated[list[TurnReview], "Those judged so far, in order."]
    seats: Annotated[list[SeatSummary], "By seat, over those turns."]


def mark_for(loss: float) -> Mark | None:
    return next((mark for mark in reversed(MARKS) if loss >= MARKS[mark]), None)
