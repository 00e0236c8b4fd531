"""The kernels against slower code that is plainly right: the engine's, and NumPy's."""

from random import Random

import numpy as np
import pytest

from projectl import engine, sim
from projectl.engine import CARDS, SHAPES, Finish, Recycle, Resign, Timeout
from projectl.search import Limit
from projectl.search.conversion import action_of, move_of, public_position
from projectl.search.kernels import moves, network
from projectl.search.kernels.endgame import POINT, PUZZLE, final_score
from projectl.search.kernels.features import ROW_COUNT
from projectl.search.kernels.recipes import new_memo, quickest_fill
from projectl.search.searcher import shared_search
from projectl.search.weights import shipped_weights
from projectl.sim.bags import pack
from projectl.sim.kernels import scratch
from tests.support.games import random_game, with_other_secrets

pytestmark = pytest.mark.timeout(900)  # The first test may have to compile.

MEMO = new_memo()


@sim.njit
def fill_of(memo, free, bag):
    return quickest_fill(memo, free, bag)


@sim.njit
def final_score_of(memo, position, seat):
    return final_score(memo, position, seat, 0)


@sim.njit
def output_of(first, second, third, rows, sums, activations):
    chosen = scratch(64)
    for each in range(len(rows)):
        chosen[each] = rows[each]
    network.add_rows(sums, first, chosen, len(rows), sums)
    return network.output(sums, second, third, activations)


@pytest.mark.parametrize("card", list(CARDS)[::3])
def test_a_fill_without_upgrades_is_the_engines_shortest_tiling(card):
    rng = Random(card)
    for _ in range(12):
        pieces = {shape: rng.choice((0, 0, 1, 1, 2)) for shape in SHAPES}
        shortest = next(engine.tilings(card, pieces), None)
        count, upgrades, _ = fill_of(MEMO, CARDS[card].recess, pack(pieces))
        if upgrades:
            assert shortest is None or 2 * count + 3 * upgrades <= 2 * len(shortest)
        else:
            assert count == len(shortest)


def test_an_upgrade_is_needed_for_each_missing_level():
    square = CARDS["W31"].recess
    assert fill_of(MEMO, square, pack({"4O": 1}))[:2] == (1, 0)
    assert fill_of(MEMO, square, pack({"4T": 1}))[:2] == (1, 1)
    assert fill_of(MEMO, square, pack({"2": 1}))[:2] == (1, 2)
    assert fill_of(MEMO, square, pack({"1": 99}))[:2] == (4, 0)


def test_the_final_score_is_that_of_the_engines_best_finish():
    finishing = [
        state for seed in range(60) for state in random_game(seed).states if state.phase == "finishing_touches"
    ]
    gains = 0
    for state in finishing:
        for seat in state.to_act:
            after = engine.apply(state, seat, engine.best_finish(state, seat))[0]
            best, standing = engine.score(after, seat), final_score_of(MEMO, sim.from_state(state), seat)
            assert (standing // POINT, standing % POINT // PUZZLE) == (best, len(after.players[seat].completed))
            gains += best > engine.score(state, seat)
    assert gains > 20


def test_the_network_computes_what_numpy_does():
    first, second, third, _ = shipped_weights()
    rng = np.random.default_rng(0)
    for rows in rng.integers(ROW_COUNT, size=(20, 60)):
        lower = np.maximum(first[rows].sum(axis=0) / network.ACTIVATION_ONE, 0)
        upper = np.maximum((lower @ second[:-1] + second[-1]) / network.WEIGHT_ONE, 0)
        space = np.zeros(network.WIDTH, np.int16), np.zeros(network.SECOND_WIDTH, np.int32)
        value = output_of(first, second, third, rows, *space) / POINT
        assert value == pytest.approx((upper @ third[:-1] + third[-1]) / network.WEIGHT_ONE, abs=0.03)


@pytest.mark.parametrize("seed", range(10))
def test_a_move_plays_as_the_action_that_it_stands_for(seed):
    played = random_game(seed)
    for state, step in zip(played.states, played.steps, strict=False):
        if not isinstance(step.action, Finish | Resign | Timeout):
            move, position = move_of(state, step.seat, step.action), sim.from_state(state)
            action = action_of(state, step.seat, move)
            moves.play(position, step.seat, move)
            assert (position == sim.from_state(engine.apply(state, step.seat, action)[0])).all()
            assert action == step.action or isinstance(action, Recycle) or step.action.rewards


@pytest.mark.parametrize("seed", range(10))
def test_plans_keep_their_values_when_the_unseen_cards_change(seed):
    """Even on the true position, the beam search never looks at a card that it turns up."""
    rng, search = Random(seed), shared_search()
    states = [state for state in random_game(seed).states if state.phase in ("main", "last_rounds")]
    for state in rng.choices(states, k=5):
        other, seat = with_other_secrets(state, rng), state.to_act[0]
        assert (public_position(state) == public_position(other)).all()
        plans = [search.best_plans(sim.from_state(each), seat, Limit(1000), 0) for each in (state, other)]
        assert plans[0] == plans[1]
