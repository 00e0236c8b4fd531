from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from projectl import engine
from projectl.bots import BUILT_IN, load_bot, play_turn
from projectl.bots.expert.bot import Budget, ExpertBot
from projectl.engine import Master, Take
from tests.support.games import random_choices, random_game, with_other_secrets
from tests.support.matches import result_of, turns_in_two_processes, wins
from tests.support.positions import edited, game, idle, play

ROOT = Path(__file__).parents[2]
RANDOM, NOVICE, GREEDY, EXPERT = (BUILT_IN[name]() for name in ("random", "novice", "greedy", "expert"))
HASTY = ExpertBot(Budget(width=1, finalists=2, deals=1, deal_width=1))


@pytest.mark.parametrize("seed", range(30))
def test_the_bots_finish_a_game_of_any_mode_and_options(seed):
    rng = Random(seed)
    choices = random_choices(rng, most_rounds=8)
    bots = rng.sample([HASTY, NOVICE, GREEDY, RANDOM, NOVICE, GREEDY][: choices["players"]], choices.pop("players"))
    assert result_of(bots, seed, **choices)["reason"] != "forfeit"


@pytest.mark.parametrize("seed", range(12))
def test_no_move_depends_on_the_unseen_cards(seed):
    """Positions of random play. Once a turn has shown a new card, the rest of it may differ."""
    rng = Random(seed)
    for state in rng.choices(random_game(seed).states[:-1], k=3):
        seat, other = rng.choice(state.to_act), with_other_secrets(state, rng)
        for bot in (RANDOM, NOVICE, GREEDY, HASTY):
            turns = (play_turn(bot, each, seat, "bots") for each in (state, other))
            for (action, after, _), (other_action, other_after, _) in zip(*turns, strict=True):
                assert action == other_action
                if engine.public_view(after) != engine.public_view(other_after):
                    break


def test_a_seed_gives_the_same_game_in_a_new_process_with_a_new_bot_for_each_turn():
    elsewhere, here = turns_in_two_processes("expert", 6)
    assert elsewhere == here


def test_greedy_averages_17_points_against_itself():
    assert fmean(score for deal in range(30) for score in result_of([GREEDY, GREEDY], deal)["scores"]) >= 17


@pytest.mark.parametrize("rivals", [[], [NOVICE], [GREEDY]])
def test_novice_averages_12_to_15_points(rivals):
    assert 12 <= fmean(result_of([NOVICE, *rivals], deal)["scores"][0] for deal in range(40)) <= 15


def test_novice_stands_between_random_and_greedy():
    assert wins(NOVICE, RANDOM, 20) == 20
    assert wins(GREEDY, NOVICE, 40) >= 28


def test_greedy_beats_random_99_times_in_100():
    assert wins(GREEDY, RANDOM, 100) >= 99


@pytest.mark.parametrize("players", [1, 2, 4, 6])
@pytest.mark.parametrize("bot", [NOVICE, GREEDY])
def test_a_bot_empties_the_deck_with_the_smallest_reserve(bot, players):
    assert result_of([bot] * players, 1, rules={"pieces_per_shape": players})["reason"] == "deck_empty"


@pytest.mark.parametrize("bot", [GREEDY, EXPERT])
def test_a_bot_fills_several_puzzles_with_one_master(bot):
    state = edited(game(white=20), supply="2 3I 4O", puzzles=["W22", "W27", "W31"], reserve={"3I": 14, "4O": 14})
    steps = play_turn(bot, state, 0, "bots")
    assert any(isinstance(action, Master) and len(action.placements) >= 3 for action, _, _ in steps)
    assert len(steps[-1][1].players[0].completed) >= 2


@pytest.mark.parametrize("bot", [GREEDY, EXPERT])
def test_in_its_last_turn_a_bot_takes_nothing_that_costs_points(bot):
    state = edited(
        idle(play(game(max_rounds=1, pieces_per_shape=20), Take("W01"))), 1, supply="1 " * 16, reserve={"1": 1}
    )
    while not state.is_over:
        _, state, _ = play_turn(bot, state, state.to_act[0], "bots")[-1]
    assert engine.score(state, 1) >= 0


def test_even_a_narrow_expert_beats_greedy_and_the_solo_opponent():
    narrow = ExpertBot(Budget(width=2, deals=0))
    assert wins(narrow, GREEDY, 8) >= 6
    assert sum(result_of([narrow], deal, difficulty="hard")["winners"] == [0] for deal in range(4)) >= 2


def test_the_first_example_beats_random():
    assert wins(load_bot(f"{ROOT}/examples/bots/filler.py:Filler")(), RANDOM, 4) == 4


@pytest.mark.parametrize("rivals", [[], [GREEDY]])
def test_the_search_example_scores(rivals):
    rollout = load_bot(f"{ROOT}/examples/bots/rollout.py:Rollout")()
    assert result_of([rollout, *rivals], 1, rules={"max_rounds": 5})["scores"][0] > 0
