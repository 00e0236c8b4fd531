from itertools import pairwise
from random import Random

import pytest

from projectl import analysis, engine
from projectl.engine.lowlevel import starts_a_turn
from tests.support.games import random_game
from tests.support.positions import edited, game, idle, idle_until

pytestmark = pytest.mark.timeout(900)  # The first test may have to compile.


def lines_of(state, seat=0, **options):
    return analysis.analyse(engine.public_view(state), seat, **{"level": 1} | options)


@pytest.mark.parametrize("seed", range(20))
def test_each_line_is_legal_and_ends_with_the_turn_or_with_a_gamble(seed):
    rng = Random(seed)
    for state in rng.choices(random_game(seed).states[:-1], k=3):
        seat = rng.choice(state.to_act)
        lines = lines_of(state, seat)
        assert 1 <= len(lines) <= 5
        for better, worse in pairwise(lines):
            assert better["margin"] >= worse["margin"] or better["win_chance"] == 1
        for line in lines:
            after = state
            for action in line["actions"]:
                after, effects = engine.apply(after, seat, engine.action_from_json(action))
            assert seat not in after.to_act or starts_a_turn(effects) or action["type"] in ("take_blind", "recycle")
            assert 0 <= line["win_chance"] <= 1


def test_the_seed_decides_the_lines():
    assert lines_of(game(), seed=1) == lines_of(game(), seed=1) != lines_of(game(), seed=2)


@pytest.mark.parametrize("players", [1, 2, 4])
def test_points_already_won_add_to_the_margin_and_the_chance(players):
    [level, *_], [ahead, *_] = lines_of(game(players)), lines_of(edited(game(players), completed="B19 B20"))
    assert ahead["margin"] - level["margin"] == pytest.approx(6, abs=1)
    assert ahead["win_chance"] > 0.8
    assert ahead["win_chance"] > level["win_chance"] or players == 1  # Solo is as good as won from the start.


def test_the_margin_is_against_the_best_rival():
    [level, *_], [behind, *_] = lines_of(game(4)), lines_of(edited(game(4), 2, completed="B17 B18 B19 B20"))
    assert -13 < behind["margin"] < -9 < level["margin"]


def test_the_last_turn_and_finishing_touches_are_certain():
    last_turn = edited(idle(game(white=20, max_rounds=1)), 0, completed="B17 B18 B19 B20")
    assert lines_of(last_turn, 1)[0]["win_chance"] == 0
    finishing = edited(idle_until(game(white=8, max_rounds=1), "finishing_touches"), supply="2", puzzles=["W09"])
    [line] = lines_of(finishing)
    assert (line["actions"][0]["type"], line["margin"], line["win_chance"]) == ("finish", 0, 1)


@pytest.mark.parametrize("seat", [1, 2, -1, "0", None, False])
def test_a_seat_that_is_not_to_act_is_refused(seat):
    with pytest.raises(ValueError, match="is not to act: the game waits for seat 0"):
        lines_of(game(), seat)


def test_a_finished_game_a_state_and_a_bad_level_are_refused():
    with pytest.raises(ValueError, match="the game is over"):
        lines_of(idle_until(game(max_rounds=1), "over"))
    with pytest.raises(TypeError, match="use public_view"):
        analysis.analyse(game(), 0)
    with pytest.raises(ValueError, match="level must be a whole number from 1 to 4, not 'deep'"):
        lines_of(game(), level="deep")
