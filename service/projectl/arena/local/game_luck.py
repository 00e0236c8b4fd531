"""The luck of the cards in one game of a match. It needs the extra `sim`."""

from collections.abc import Iterable

import numpy as np

from ...engine import State
from ...records import Step
from ...search.luck import luck_of, opening_luck


def game_luck(first: State, steps: Iterable[Step], seed: str) -> list[float]:
    """By seat, in points of lead."""
    # With more seats, the opening's luck cancels out as the bots change seats.
    luck = opening_luck(first, f"{seed}:opening") if len(first.players) == 1 else np.zeros(len(first.players))
    before = first
    for ply, step in enumerate(steps):
        luck += luck_of(before, step.seat, step.action, step.state, f"{seed}:luck:{ply}")
        before = step.state
    return list(map(float, luck))
