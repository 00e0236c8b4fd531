"""A turn's review: its judgement, less what its rivals gave back, with its luck.

A judgement assumes that the rivals play their best. So a good puzzle that everyone passes over would be charged to each
seat in each turn, although it can be lost only once. Where two turns in a row pass over the same one, the points that
it cost both are taken off both. That leaves the difference between their seats as it was.
"""

from functools import lru_cache
from random import Random

import numpy as np

from ..engine import State, action_to_json
from ..engine.lowlevel import Seed
from ..records import Replay
from ..search import Limit
from ..search.lines import searched_chances
from ..search.luck import luck_of
from .format import TurnReview, mark_for
from .judgement import Judgement, judge_turn
from .levels import POSITIONS_FOR_CHANCES
from .turns import Turn, turns_of


class _Reviewer:
    """For one game. It keeps the judgements, each of which up to three turns need."""

    def __init__(self, replay: Replay, budget: int, seed: Seed) -> None:
        self.replay, self.budget, self.seed = replay, budget, seed
        self.plies = len(replay.steps)
        turns = turns_of(replay)
        self._neighbours = {turn: turns[max(0, index - 1) : index + 2] for index, turn in enumerate(turns)}
        self._judged = lru_cache(maxsize=8)(self._judge)

    def review(self, turn: Turn) -> TurnReview:
        judged, luck = self._judged(turn), turn_luck(self.replay, turn, self.seed)
        unpunished = round(sum(self._shared(turn, other) for other in self._neighbours.get(turn, ())), 2)
        loss, win_loss = max(0.0, round(judged.loss - unpunished, 2)), round(judged.win_loss, 3)
        better = judged.better
        return {
            "seat": turn.seat,
            "from_ply": turn.from_ply,
            "to_ply": turn.to_ply,
            "loss": loss,
            "mark": mark_for(loss, win_loss),
            "best": list(map(action_to_json, judged.best)),
            "win_chances": chances_of(self.replay.at(turn.to_ply)),
            "win_loss": float(win_loss),
            "unpunished": float(unpunished),
            "luck": luck[turn.seat],
            "luck_by_seat": luck,
            "better": better
            and {
                "from_ply": better.ply,
                "actions": list(map(action_to_json, better.actions)),
                "cause": better.reason.cause,
            },
            "reason": better and better.reason.sentence,
        }

    def _shared(self, turn: Turn, other: Turn) -> float:
        """Half of the smaller such loss, since a turn has two neighbours."""
        own = self._judged(turn)
        if other.seat == turn.seat or not own.passed_over or not own.passed_over & self._judged(other).passed_over:
            return 0
        return min(own.passed_over_loss, self._judged(other).passed_over_loss) / 2

    def _judge(self, turn: Turn) -> Judgement:
        return judge_turn(self.replay, turn, self.budget, Random(f"{self.seed}:{turn.from_ply}"))


_latest: _Reviewer | None = None


def review_of(replay: Replay, turn: Turn, budget: int, seed: Seed) -> TurnReview:
    global _latest
    kept = _latest
    if not (
        kept and kept.replay is replay and (kept.budget, kept.seed, kept.plies) == (budget, seed, len(replay.steps))
    ):
        kept = _latest = _Reviewer(replay, budget, seed)
    return kept.review(turn)


def chances_of(state: State) -> list[float]:
    return [round(chance, 3) for chance in searched_chances(state, Limit(POSITIONS_FOR_CHANCES), 0)]


def turn_luck(replay: Replay, turn: Turn, seed: Seed) -> list[float]:
    """By seat."""
    luck = np.zeros(len(replay.seats))
    for ply in range(turn.from_ply, turn.to_ply):
        if (step := replay.steps[ply]).seat == turn.seat:
            luck += luck_of(replay.at(ply), step.seat, step.action, step.state, f"{seed}:luck:{ply}")
    return [round(each, 2) + 0.0 for each in luck.tolist()]
