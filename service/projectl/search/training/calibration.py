"""Fitting the spreads, which turn leads into win chances, to games that the network did not learn from."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np

from ...sim import Position, new_rng, next_seat
from ...sim import layout as field
from ...sim.kernels import new_indices
from ..kernels.chances import STAGES, evaluate_position, stage_of
from ..kernels.endgame import POINT, TIE_BREAK
from ..kernels.moves import play
from ..kernels.network import Numbers
from ..limit import Limit
from ..searcher import Search, shared_search
from ..weights import Weights
from .self_play import start_game
from .setups import draw_setup

# The beam search alone plays these games, which is quick. It throws away more leads than a search that samples deals,
# whose two-player games fit spreads this much smaller.
_LIMIT, _SHRINK = Limit(1000), 0.8
_SPREADS_TRIED = np.geomspace(0.1, 8, 100)
# How firmly a stage with few games keeps the spread that it had.
_PRIOR = 3


class _Case(NamedTuple):
    stage: tuple[int, int]
    scores: Numbers
    """Expected, in points, up to a constant. Solo's opponent comes second."""
    won: list[float]


def fit_spreads(weights: Weights, is_done: Callable[[], bool], threads: int, random: Random) -> Weights:
    """For each kind of game and each stage, the spread under which the winners were most likely."""

    def play_games(seed: int) -> list[_Case]:
        own_random, found = Random(seed), list[_Case]()
        while not is_done():
            found += _cases_of_a_game(shared_search(weights), own_random)
        return found

    groups: dict[tuple[tuple[int, int], int], list[_Case]] = defaultdict(list)
    with ThreadPoolExecutor(threads) as pool:
        for case in chain.from_iterable(pool.map(play_games, [random.getrandbits(62) for _ in range(threads)])):
            groups[case.stage, len(case.won)].append(case)
    likelihoods = -_PRIOR * np.log(_SHRINK * _SPREADS_TRIED / weights.spreads[..., None]) ** 2
    for (stage, _), cases in groups.items():
        scores, won = np.array([case.scores for case in cases]), np.array([case.won for case in cases])
        for index, spread in enumerate(_SPREADS_TRIED):
            chances = scores / spread - np.logaddexp.reduce(scores / spread, axis=1, keepdims=True)
            likelihoods[stage][index] += (won * np.maximum(chances, -20)).sum()
    return weights._replace(spreads=_SHRINK * _SPREADS_TRIED[[_best_rising_choice(each) for each in likelihoods]])


def _cases_of_a_game(search: Search, random: Random) -> list[_Case]:
    position, seen = start_game(draw_setup(random), 0, new_rng(random.getrandbits(62)), new_indices()), []
    while position[field.PHASE] < field.FINISHING_TOUCHES:
        seen.append((stage_of(position), _scores(search, position)))
        seat = next_seat(position)
        for move in search.best_plans(position, seat, _LIMIT, 0)[0].moves:
            play(position, seat, move)
    won = [evaluate_position(search.planner.evaluator, position, seat)[1] for seat in range(position[field.PLAYERS])]
    return [_Case(stage, scores, won if won[1:] else [won[0], 1 - won[0]]) for stage, scores in seen]


def _scores(search: Search, position: Position) -> Numbers:
    leads = search.leads(position)
    scores: Numbers = (np.append(leads, TIE_BREAK) if len(leads) == 1 else leads * (1 - 1 / len(leads))) / POINT
    return scores


def _best_rising_choice(likelihoods: Numbers) -> list[int]:
    """A column for each stage, never less than that of the stage before. So a rare stage leans on its neighbours."""
    totals = likelihoods.copy()
    for stage in range(1, STAGES):
        totals[stage] += np.maximum.accumulate(totals[stage - 1])
    choices = [len(_SPREADS_TRIED)]
    for row in totals[::-1]:
        choices.append(int(row[: choices[-1] + 1].argmax()))
    return choices[:0:-1]
