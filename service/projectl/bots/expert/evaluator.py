"""What a position is worth at the end of a turn: the points that it leads to, less those of the rivals."""

from collections.abc import Sequence
from itertools import islice
from math import fsum
from operator import attrgetter, mul
from typing import NamedTuple

from ...engine import Player, State
from ...engine.lowlevel import FINISHING_TOUCHES, OVER, Bag, kinds, most_gain
from ..position import turns_after
from .features import goal_features, pace_features, piece_features, position_features
from .goals import Goal, GoalCache
from .recipes import each_of, within_reach
from .weights import KNOTS, POINT, Weights

Goals = tuple[Goal, ...]
"""Smallest first."""

BY_ORDER = attrgetter("order")
_FINISHES_TRIED = 4
_STEPS_PER_TURN = 4


class Outlook(NamedTuple):
    """The seat's turns left, and the part of the value that does not depend on its pieces and puzzles."""

    turns: float
    base: int


def turns_left(state: State, seat: int, pace: Sequence[float]) -> float:
    """The turns to come for a seat whose turn has just ended: counted once the end is triggered, or else estimated."""
    if state.phase in (FINISHING_TOUCHES, OVER):
        return 0
    most = (seat in state.to_act) + turns_after(state, seat, KNOTS[-1])
    if state.turn.last_round is not None:
        return most
    guess = max(1.25, fsum(map(mul, pace, pace_features(state, seat)))) - (not state.setup.rules.final_round)
    return min(most, max(1, round(guess * _STEPS_PER_TURN) / _STEPS_PER_TURN))


def goals_of(player: Player, cache: GoalCache) -> Goals:
    return tuple(sorted(map(cache.of_puzzle, player.puzzles), key=BY_ORDER))


class Evaluator:
    """Values for one search, in `POINT`s."""

    def __init__(self, state: State, seat: int, weights: Weights) -> None:
        self.seat, self.goal_cache = seat, GoalCache(kinds(state.stock))
        self._root, self._weights = state, weights
        self._features: dict[tuple[Bag, Goals], tuple[tuple[int, ...], Bag]] = {}
        self._piece_values: dict[tuple[Bag, float], int] = {}
        self._rival_values: dict[float, int] = {}
        self.rivals = [
            (other > seat, player.pieces, goals_of(player, GoalCache(self.goal_cache.stocked)))
            for other, player in enumerate(state.players)
            if other != seat and not player.out
        ]

    def outlook(self, after_turn: State) -> Outlook:
        turns = turns_left(after_turn, self.seat, self._weights.pace)
        base = -POINT * (after_turn.setup.mode.rival_score(after_turn) or 0) - self._rivals_prospects(turns)
        if turns:
            base += sum(map(mul, self._weights.at(turns).position, position_features(after_turn, self.seat)))
        return Outlook(turns, base)

    def prospects(self, supply: Bag, goals: Goals, turns: float) -> int:
        """The points still to come from these pieces and puzzles."""
        if not turns:
            return POINT * self._at_the_end(supply, goals)
        known = self._features.get((supply, goals))
        if known is None:
            owned = supply + sum([goal.placed for goal in goals])
            known = self._features[supply, goals] = goal_features(supply, goals), owned
        features, owned = known
        blend = self._weights.at(turns)
        pieces = self._piece_values.get((owned, turns))
        if pieces is None:
            pieces = self._piece_values[owned, turns] = sum(map(mul, blend.pieces, piece_features(owned)))
        return pieces + sum(map(mul, blend.goals, features))

    def _rivals_prospects(self, turns: float) -> int:
        """The rivals' mean. It falls as cards are taken, which is what decides when to hurry the end."""
        if turns not in self._rival_values:
            total = sum(self.prospects(supply, goals, turns + to_come) for to_come, supply, goals in self.rivals)
            self._rival_values[turns] = total // max(1, len(self.rivals))
        return self._rival_values[turns]

    def _at_the_end(self, supply: Bag, goals: Goals) -> int:
        """What Finishing Touches gain, less the penalty."""
        rules = self._root.setup.rules
        penalty = rules.unfinished_penalty * sum(goal.points for goal in goals)
        if rules.finishing_touches == "none":
            return -penalty
        bag = self._root.stock if rules.finishing_touches == "reserve" else supply
        affordable, _ = within_reach(bag, self.goal_cache.stocked)
        options = [
            [
                (goal.points * (1 + rules.unfinished_penalty) - pieces, recipe)
                for pieces, recipe in islice(each_of(goal.recipes & affordable), _FINISHES_TRIED)
            ]
            for goal in goals
        ]
        return most_gain(options, bag)[0] - penalty
