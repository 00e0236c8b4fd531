import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from projectl import engine
from projectl.bots import BUILT_IN
from projectl.bots.expert.evaluator import turns_left
from projectl.bots.expert.features import (
    GOAL_FEATURES,
    PACE_FEATURES,
    PIECE_FEATURES,
    POSITION_FEATURES,
    goal_features,
    pace_features,
    piece_features,
    position_features,
)
from projectl.bots.expert.recipes import after_placing, each_of, recipes_for, within_reach
from projectl.bots.expert.weights import tuned_weights
from projectl.engine import CARDS, SHAPES
from projectl.engine.bag import ONE, kinds, shapes_in
from projectl.engine.reserve import upgrade_offer
from projectl.engine.shapes import LEVEL, fits
from projectl.engine.tiling import piece_sets, sets_from
from tests.support.games import TABLES
from tests.support.matches import turns_of

ROOT = Path(__file__).parents[2]
GREEDY = BUILT_IN["greedy"]()


def bags_in(recipes):
    return {bag for _, bag in each_of(recipes)}


@pytest.mark.parametrize("card", list(CARDS)[:52:4])
def test_the_recipes_within_reach_are_those_that_an_upgrade_pays_for(card):
    rng, free, stocked = Random(card), CARDS[card].recess, kinds(sum(ONE.values()))
    for pieces in range(9):
        bag = sum(ONE[shape] for shape in rng.choices(SHAPES, k=pieces))
        upgraded = [
            bag + ONE[take] - ONE.get(give, 0)
            for give in (None, *shapes_in(kinds(bag)))
            for take in upgrade_offer(give, stocked, "any_lower")
        ]
        now, soon = (bags_in(some & recipes_for(free)) for some in within_reach(bag, stocked))
        assert now == set(sets_from(free, bag))
        assert soon == {recipe for each in upgraded for recipe in sets_from(free, each)}


@pytest.mark.parametrize("card", ["W02", "W20", "B14"])
def test_the_recipes_after_a_piece_are_those_of_all_its_positions(card):
    free = CARDS[card].recess
    for shape in LEVEL:
        expected = {bag for mask in fits(shape, free) for bag in piece_sets(free ^ mask)}
        assert bags_in(after_placing(recipes_for(free), shape)) == expected


@pytest.mark.parametrize("players", [1, 2])
def test_each_feature_has_a_name(players):
    state = engine.new_game(players)
    assert len(goal_features(0, ())) == len(GOAL_FEATURES)
    assert len(piece_features(0)) == len(PIECE_FEATURES)
    assert len(position_features(state, 0)) == len(POSITION_FEATURES)
    assert len(pace_features(state, 0)) == len(PACE_FEATURES)


@pytest.mark.parametrize("final_round", [True, False])
@pytest.mark.parametrize(("mode", "players"), TABLES[:-1])
def test_once_the_end_is_triggered_the_turns_left_are_exact(mode, players, final_round):
    first = engine.new_game(players, mode=mode, rules={"final_round": final_round})
    turns = [turn for turn in turns_of([GREEDY] * players, first) if turn[0].phase != "finishing_touches"]
    late = [(index, seat, steps[-1][1]) for index, (_, seat, steps) in enumerate(turns) if steps[-1][1].turn.last_round]
    assert late
    for index, seat, state in late:
        to_come = sum(other == seat for _, other, _ in turns[index + 1 :])
        assert turns_left(state, seat, tuned_weights()["rivals"].pace) == to_come


def test_the_strength_benchmark_reports_a_match():
    command = [sys.executable, "-m", "benchmarks.strength", "greedy-random", "--games", "4"]
    printed = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    assert printed.split()[:6] == ["greedy-random", "games", "4", "won", "%", "100.0"]
