from pathlib import Path
from random import Random

import numpy as np
import pytest

from projectl import analysis, engine, search, sim
from projectl.bots import load_bot
from projectl.bots.expert.bot import Budget, ExpertBot
from projectl.search import Limit
from projectl.search.compiled import evaluate_position, new_evaluator
from tests.support.games import random_game, with_other_secrets
from tests.support.matches import wins
from tests.support.positions import edited, game, idle

pytestmark = pytest.mark.timeout(900)  # The first test may have to compile.

EXAMPLE = Path(__file__).parents[2] / "examples" / "bots" / "blocker.py"
VIEW = engine.public_view(game())
EVALUATOR = new_evaluator()


@sim.njit
def from_own_code(evaluator, position, seat):
    return evaluate_position(evaluator, position, seat)


@pytest.mark.parametrize("seed", range(24))
def test_the_kernel_gives_what_the_function_does_and_the_chances_add_up(seed):
    states = random_game(seed, leaving=0.004).states
    for state in [*Random(seed).choices(states, k=4), *states[-2:]]:
        seats = range(len(state.players))
        found = [search.evaluate(engine.public_view(state), seat) for seat in seats]
        assert len(found) == 1 or sum(each["win_chance"] for each in found) == pytest.approx(1, abs=0.005)
        for seat in seats:
            margin, chance = from_own_code(EVALUATOR, sim.from_state(state), seat)
            assert chance == pytest.approx(found[seat]["win_chance"], abs=0.001)
            assert margin == pytest.approx(found[seat]["margin"], abs=0.01)


def test_points_and_the_tie_break_count():
    level, ahead = (search.evaluate(each, 0) for each in (game(white=20), edited(game(white=20), completed="B20")))
    assert ahead["margin"] - level["margin"] == pytest.approx(3, abs=0.8)
    more_puzzles = search.evaluate(engine.public_view(edited(game(white=20), completed="W22 W23 W24")), 0)
    assert level["win_chance"] + 0.03 < more_puzzles["win_chance"] < ahead["win_chance"]


def test_the_analysis_gives_the_same_lines():
    lines = search.best_lines(VIEW, 0, seed=3)
    assert lines == analysis.analyse(VIEW, 0, seed=3) != search.best_lines(VIEW, 0, Limit(2000), seed=3)
    assert engine.action_to_json(search.best_action(VIEW, 0, seed=3)) in [line["actions"][0] for line in lines]


@pytest.mark.parametrize("seed", range(6))
def test_the_unseen_cards_of_a_state_play_no_part(seed):
    rng, states = Random(seed), random_game(seed, leaving=0).states
    for state in [each for each in states if each.phase in ("main", "last_rounds")][-2:]:
        found = [
            search.best_lines(each, state.to_act[0], Limit(500)) for each in (state, with_other_secrets(state, rng))
        ]
        assert found[0] == found[1]


def test_a_certain_win_by_the_tie_break_comes_before_any_gamble():
    last_turn = edited(edited(idle(game(max_rounds=1)), 0, supply="1"), 1, supply="1 1 2")
    assert search.best_lines(last_turn, 1, Limit(3000))[0]["win_chance"] == 1
    assert search.best_action(last_turn, 1, Limit(3000)).type not in ("recycle", "take_blind")


def test_numpy_s_numbers_serve_as_seats_and_limits():
    assert search.evaluate(VIEW, np.int64(1)) == search.evaluate(VIEW, 1)
    assert search.best_lines(VIEW, np.int8(0), Limit(np.int64(500))) == search.best_lines(VIEW, 0, Limit(500))


def test_any_time_is_enough_for_a_line():
    assert search.best_lines(VIEW, 0, Limit(seconds=1e-9))[0]["actions"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: search.evaluate(VIEW, 2), ValueError, "Seat 2 is not in the game"),
        (lambda: search.evaluate(VIEW, -1), ValueError, "Seat -1 is not in the game"),
        (lambda: search.evaluate("W11", 0), TypeError, "a view or a State"),
        (lambda: search.evaluate(VIEW | {"round": -3}, 0), engine.Malformed, "round"),
        (lambda: search.evaluate(VIEW, 0, weights=3), TypeError, "weights must be a file's name"),
        (lambda: search.best_action(VIEW, 1), ValueError, "waits for seat 0"),
        (lambda: search.best_lines(VIEW, 0, 0.5), TypeError, "limit must be a Limit"),
        (lambda: Limit(0), ValueError, "positions must be a whole number"),
        (lambda: Limit(seconds=float("nan")), ValueError, "seconds must be a number"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_example_is_short_and_beats_a_narrow_expert():
    assert len(EXAMPLE.read_text().splitlines()) <= 40
    assert wins(load_bot(f"{EXAMPLE}:Blocker,positions=500")(), ExpertBot(Budget(width=2, deals=0)), 4) >= 3
