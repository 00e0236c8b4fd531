"""Counting rounds, which every mode does alike."""

from ..market import refill
from ..state import Draft, Turn, build


def next_round(draft: Draft) -> bool:
    """Close the round, and open another unless it was the last."""
    refill(draft, "end_of_round")
    phase, played, last_round, to_act, extra = draft.turn
    if played == last_round or not draft.rounds_to_limit:
        return False
    draft.turn = build(Turn, (phase, played + 1, last_round, to_act, extra))
    return True
