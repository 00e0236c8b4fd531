"""Fitting the spreads, which turn leads into win chances, to games that the network did not learn from."""

from collections import defaultdict
from random import Random

import numpy as np

from ...sim import layout as field
from ...sim import new_rng, next_seat
from ...sim.kernels import new_indices
from ..chances import KINDS, STAGES, scores_from, spread_index, win_chances
from ..kernels.moves import play
from ..kernels.network import Numbers
from ..searcher import Search
from .self_play import start_game
from .setups import draw_setup

# The beam search alone plays these games, which is quick. It throws away more leads than a search that samples deals,
# whose two-player games fit spreads this much smaller.
_BUDGET, _SHRINK = 1000, 0.8
_SPREADS_TRIED = np.geomspace(0.1, 8, 100)


def fit_spreads(search: Search, games: int, random: Random) -> Numbers:
    """For each kind of game and each stage, the spread under which the winners were most likely."""
    rng, buffer = new_rng(random.getrandbits(62)), new_indices()
    cases: dict[tuple[tuple[int, int], int], list[tuple[Numbers, Numbers]]] = defaultdict(list)
    for _ in range(games):
        position, seen = start_game(draw_setup(random), 0, rng, buffer), []
        while position[field.PHASE] < field.FINISHING_TOUCHES:
            seen.append((spread_index(position), scores_from(search.leads(position))))
            seat = next_seat(position)
            for move in search.best_plans(position, seat, _BUDGET, 0)[0].moves:
                play(position, seat, move)
        final = scores_from(search.leads(position))
        won = (final == final.max()) / (final == final.max()).sum()
        for index, scores in seen:
            cases[index, len(final)].append((scores, won))
    likelihoods = np.zeros((KINDS, STAGES, len(_SPREADS_TRIED)))
    for (index, _), found in cases.items():
        scores, won = map(np.array, zip(*found, strict=True))
        likelihoods[index] += [(won * np.log(win_chances(scores, each) + 1e-9)).sum() for each in _SPREADS_TRIED]
    return _SHRINK * _SPREADS_TRIED[[_best_rising_choice(each) for each in likelihoods]]


def _best_rising_choice(likelihoods: Numbers) -> list[int]:
    """A column for each stage, never less than that of the stage before. So a rare stage leans on its neighbours."""
    totals = likelihoods.copy()
    for stage in range(1, STAGES):
        totals[stage] += np.maximum.accumulate(totals[stage - 1])
    choices = [len(_SPREADS_TRIED)]
    for row in totals[::-1]:
        choices.append(int(row[: choices[-1] + 1].argmax()))
    return choices[:0:-1]
