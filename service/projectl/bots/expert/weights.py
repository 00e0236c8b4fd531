"""The evaluation's weights. What a feature is worth depends on the turns left.

They were fitted by temporal-difference learning in self-play, and never change: `expert` is a frozen baseline.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import fsum
from operator import mul
from typing import Literal, NamedTuple, TypedDict

from ...engine import State
from .features import GOAL_FEATURES, PACE_FEATURES, PIECE_FEATURES, POSITION_FEATURES

KNOTS = (1, 2, 3, 5, 7, 10)
"""The turns left for which weights are stored. Between them the weights are blended."""

POINT = 10_000
"""Values are whole numbers, this many to a point, so that every machine and Python version ranks nodes alike."""

Group = Literal["goals", "pieces", "position"]

GROUPS: dict[Group, list[str]] = {"goals": GOAL_FEATURES, "pieces": PIECE_FEATURES, "position": POSITION_FEATURES}


class WeightsJson(TypedDict):
    """One entry of `weights.json`. In the `GROUPS`, a feature has a weight for each of the `KNOTS`."""

    pace: dict[str, float]
    goals: dict[str, list[float]]
    pieces: dict[str, list[float]]
    position: dict[str, list[float]]


class Blend(NamedTuple):
    """The weights of each of the `GROUPS` for one number of turns left."""

    goals: tuple[int, ...]
    pieces: tuple[int, ...]
    position: tuple[int, ...]


class Weights:
    """The weights for one kind of game. A feature that the document lacks weighs nothing."""

    def __init__(self, document: WeightsJson) -> None:
        self.pace: list[float] = [document["pace"][name] for name in PACE_FEATURES]
        self._groups: list[list[Sequence[float]]] = [
            [document[group].get(name, ()) for name in names] for group, names in GROUPS.items()
        ]
        self._blends: dict[float, Blend] = {}

    def at(self, turns: float) -> Blend:
        if turns not in self._blends:
            shares = shares_of_knots(turns)
            self._blends[turns] = Blend(*(tuple(_blend(shares, row) for row in group) for group in self._groups))
        return self._blends[turns]


def shares_of_knots(turns: float) -> list[float]:
    """How much each knot counts at this number of turns: linear between two knots, and flat outside them."""
    turns = min(max(turns, KNOTS[0]), KNOTS[-1])
    upper = next(index for index in range(1, len(KNOTS)) if KNOTS[index] >= turns)
    shares = [0.0] * len(KNOTS)
    shares[upper] = (turns - KNOTS[upper - 1]) / (KNOTS[upper] - KNOTS[upper - 1])
    shares[upper - 1] = 1 - shares[upper]
    return shares


def _blend(shares: Sequence[float], row: Sequence[float]) -> int:
    return round(POINT * fsum(map(mul, shares, row)))


def weights_name(state: State) -> str:
    return "rivals" if state.setup.mode.rival_score(state) is None else "solo"


@cache
def tuned_weights() -> dict[str, Weights]:
    document = json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))
    return {kind: Weights(weights) for kind, weights in document.items()}
