"""The results of the analysis, as JSON."""

from typing import Annotated, Literal, TypedDict, cast

from ..engine import ActionJson

Mark = Literal["inaccuracy", "mistake", "blunder"]

MARKS: dict[Mark, float] = {"inaccuracy": 2.25, "mistake": 3.0, "blunder": 4.0}
"""The least loss that earns each mark."""
WIN_MARKS: dict[Mark, float] = {"inaccuracy": 0.05, "mistake": 0.1, "blunder": 0.15}
"""The least loss of win chance that earns each."""

Cause = Literal["penalty", "completion", "puzzle", "placement", "pieces", "ending", "touches", "position"]


class Better(TypedDict):
    """The better way to go on at the turn's costliest decision."""

    from_ply: Annotated[int, "The position of that decision. The actions name only cards that had been seen there."]
    actions: Annotated[list[ActionJson], "In order. They stop early at one that turns up unseen cards."]
    cause: Annotated[
        Cause,
        "What it gains most plainly: `penalty`, `completion`, `puzzle`, `placement`, `pieces`, `ending`, `touches` "
        "or `position`.",
    ]


class TurnReview(TypedDict):
    """In a review that a release before 1.2 stored, the fields from `win_loss` on are null."""

    seat: Annotated[int, "Whose turn it was."]
    from_ply: Annotated[int, "The position before the turn."]
    to_ply: Annotated[int, "The position after it."]
    loss: Annotated[float, "The expected points lost against the best turn found, less `unpunished`. At least 0."]
    mark: Annotated[Mark | None, "`inaccuracy`, `mistake` or `blunder`, by the worse of `loss` and `win_loss`."]
    best: Annotated[
        list[ActionJson],
        "The best turn found, as far as it names only cards that had been seen at `from_ply`. "
        "Empty if the seat only resigned or ran out of time.",
    ]
    win_chances: Annotated[list[float], "By seat, at `to_ply`."]
    win_loss: Annotated[float | None, "The win chance lost against the best turn found, from 0 to 1."]
    unpunished: Annotated[
        float | None, "The further points that it would have lost, had a rival not passed over the same puzzle."
    ]
    luck: Annotated[
        float | None, "The points by which the cards that it turned up were better for its seat than their average."
    ]
    luck_by_seat: Annotated[list[float] | None, "What those cards gave each seat."]
    better: Better | None
    reason: Annotated[str | None, "One sentence on what the better turn gains. Null if none was found."]


class Verdict(TypedDict):
    """What a review would say of a line's first turn, as far as it goes."""

    loss: Annotated[float, "The expected points lost against the best turn found."]
    win_loss: Annotated[float, "The win chance lost, from 0 to 1."]
    mark: Annotated[Mark | None, "`inaccuracy`, `mistake` or `blunder`."]


class SeatSummary(TypedDict):
    seat: Annotated[int, "From 0."]
    turns: Annotated[int, "How many of its turns were judged."]
    mean_loss: Annotated[float, "Over those turns."]
    inaccuracies: Annotated[int, "Turns with this mark."]
    mistakes: Annotated[int, "Turns with this mark."]
    blunders: Annotated[int, "Turns with this mark."]
    worst_turn: Annotated[
        int | None, "The index in `turns` of its worst turn, by points or win chance; null if it lost nothing."
    ]
    luck: Annotated[float | None, "What all the turned-up cards gave it, in points. Null in a review from before 1.2."]


ReviewStatus = Literal["queued", "running", "finished", "failed"]


class Review(TypedDict):
    status: Annotated[ReviewStatus, "`queued`, `running`, `finished` or `failed`."]
    turns: Annotated[list[TurnReview], "Those judged so far, in order."]
    seats: Annotated[list[SeatSummary], "By seat, over those turns."]


def mark_for(loss: float, win_loss: float = 0) -> Mark | None:
    return next((mark for mark in reversed(MARKS) if loss >= MARKS[mark] or win_loss >= WIN_MARKS[mark]), None)


def severity(loss: float, win_loss: float | None) -> float:
    """Both losses on one scale, on which a blunder starts at 1."""
    return max(loss / MARKS["blunder"], (win_loss or 0) / WIN_MARKS["blunder"])


def with_all_fields(stored: TurnReview) -> TurnReview:
    """For a turn that an earlier release has judged."""
    return stored if "win_loss" in stored else cast(TurnReview, dict.fromkeys(TurnReview.__annotations__) | stored)
