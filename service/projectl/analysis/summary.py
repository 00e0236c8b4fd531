"""What the turns of a review say about each seat."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from ..compute.pacing import paced
from .format import SeatSummary, TurnReview, severity


def summarise(turns: Sequence[TurnReview], players: int) -> list[SeatSummary]:
    """The `seats` of a review with these turns, which may be only its first ones."""
    return [_summary(turns, seat) for seat in paced(range(players))]


def _summary(turns: Sequence[TurnReview], seat: int) -> SeatSummary:
    losses = {index: turn["loss"] for index, turn in enumerate(turns) if turn["seat"] == seat and turn["best"]}
    marks = Counter(turns[index]["mark"] for index in losses)
    severities = {index: severity(loss, turns[index].get("win_loss")) for index, loss in losses.items()}
    lucks = [turn.get("luck_by_seat") for turn in turns]
    return {
        "seat": seat,
        "turns": len(losses),
        "mean_loss": round(fmean(losses.values()), 2) if losses else 0.0,
        "inaccuracies": marks["inaccuracy"],
        "mistakes": marks["mistake"],
        "blunders": marks["blunder"],
        "worst_turn": max(severities, key=severities.__getitem__) if any(severities.values()) else None,
        "luck": round(sum(each[seat] for each in lucks if each), 2) + 0.0 if all(lucks) else None,
    }
