"""Fitting the spreads, which turn leads into win chances, to games that the network did not learn from."""

from collections import defaultdict
from random import Random

import numpy as np

from projectl.bots.champion.chances import KINDS, STAGES, scores_from, spread_index, win_chances
from projectl.bots.champion.kernels.moves import play
from projectl.bots.champion.kernels.network import Numbers
from projectl.bots.champion.search import Search
from projectl.sim import layout as field
from projectl.sim import new_rng, next_seat
from projectl.sim.kernels import new_indices

from .self_play import start_game
from .setups import draw_setup

_BUDGET = 1000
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
    spreads = _SPREADS_TRIED[likelihoods.argmax(axis=-1)]
    # A stage that no game had gets the greatest spread of those below it.
    return np.where(likelihoods.any(axis=-1), spreads, np.maximum.accumulate(spreads, axis=-1))
