"""The results of the analysis, as JSON."""

from typing import Literal, TypedDict

from ..engine import ActionJson

Mark = Literal["inaccuracy", "mistake", "blunder"]

MARKS: dict[Mark, float] = {"inaccuracy": 2.25, "mistake": 3.0, "blunder": 4.0}
"""The least loss that earns each mark. About a quarter of `greedy`'s turns get one."""


class Line(TypedDict):
    """One way to play the rest of a turn. It stops early at a blind take or Recycle that turns up unseen cards."""

    actions: list[ActionJson]
    margin: float
    """The seat's expected final score less the best rival's."""
    win_chance: float


class TurnReview(TypedDict):
    seat: int
    from_ply: int
    """The position before the turn."""
    to_ply: int
    loss: float
    """The expected points lost against the best turn found."""
    mark: Mark | None
    best: list[ActionJson]
    """The best turn found, to play at `from_ply`. It is empty if the seat only resigned or ran out of time."""
    win_chances: list[float]
    """Each seat's chance at `to_ply`."""


class SeatSummary(TypedDict):
    seat: int
    turns: int
    """How many of its turns were judged."""
    mean_loss: float
    inaccuracies: int
    mistakes: int
    blunders: int
    worst_turn: int | None
    """The index in the review's `turns` of its greatest loss, or None if it lost nothing."""


class Review(TypedDict):
    status: Literal["queued", "running", "finished"]
    turns: list[TurnReview]
    seats: list[SeatSummary]


def mark_for(loss: float) -> Mark | None:
    return next((mark for mark in reversed(MARKS) if loss >= MARKS[mark]), None)
