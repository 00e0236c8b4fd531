from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from itertools import islice, pairwise
from random import Random
from types import SimpleNamespace

import pytest

from projectl import engine
from projectl.bots import BUILT_IN, BotNotLoaded, ask, load_bot, play_turn
from projectl.bots.champion import ChampionBot
from projectl.bots.expert.bot import Budget, ExpertBot
from projectl.engine import Master, Take
from projectl.search import searcher
from projectl.search.searcher import shared_search
from tests.support.games import random_choices, random_game, with_other_secrets
from tests.support.matches import result_of, turns_in_two_processes, turns_of, wins
from tests.support.positions import edited, game, idle, play

pytestmark = pytest.mark.timeout(900)  # The first test may have to compile.

GREEDY, RANDOM = BUILT_IN["greedy"](), BUILT_IN["random"]()
SMALL_BUDGET = 2000


@pytest.fixture(scope="module")
def champion():
    return ChampionBot(SMALL_BUDGET)


@pytest.mark.parametrize("seed", range(40))
def test_it_finishes_a_game_of_any_mode_and_options(champion, seed):
    rng = Random(seed)
    choices = random_choices(rng, most_rounds=8)
    bots = [champion, RANDOM, champion, GREEDY, champion, RANDOM][: choices.pop("players")]
    assert result_of(rng.sample(bots, len(bots)), seed, **choices)["reason"] != "forfeit"


@pytest.mark.parametrize("seed", range(20))
def test_no_action_depends_on_the_unseen_cards(champion, seed):
    """Positions of random play. The view is the same, and the cards behind it are not."""
    rng = Random(seed)
    for state in rng.choices(random_game(seed).states[:-1], k=3):
        seat, other = rng.choice(state.to_act), with_other_secrets(state, rng)
        assert play_turn(champion, state, seat, "bots")[0][0] == play_turn(champion, other, seat, "bots")[0][0]


def test_a_seed_gives_the_same_game_in_a_new_process():
    """The other process has an empty memo, where this one holds what every earlier test left."""
    elsewhere, here = turns_in_two_processes("champion", 10, SMALL_BUDGET)
    assert elsewhere == here


def test_threads_play_the_games_that_one_thread_does():
    def scores(deal):
        return result_of([ChampionBot(SMALL_BUDGET), ChampionBot(SMALL_BUDGET)], deal)["scores"]

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(scores, range(3))) == list(map(scores, range(3)))


@pytest.mark.parametrize("budget", [5000, 100_000])
def test_the_budget_bounds_the_work(budget):
    bot, search, work = ChampionBot(budget), shared_search(), []
    for state, seat, _ in islice(turns_of([GREEDY, GREEDY], engine.new_game(2, seed=3)), 12):
        before = search.evaluations
        ask(bot, engine.public_view(state), seat, "bots")
        work.append(search.evaluations - before)
    assert budget <= max(work) <= 2.5 * budget


@pytest.mark.parametrize("budget", ["0", "1.5", "much", "true", "100000001"])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(BotNotLoaded, match="budget must be a whole number from 1 to"):
        load_bot(f"champion,budget={budget}")


@pytest.mark.parametrize("seconds", ["0", "-1", "soon", "true", "NaN", "3601"])
def test_a_bad_time_is_refused(seconds):
    with pytest.raises(BotNotLoaded, match="seconds must be a number above 0"):
        load_bot(f"champion,seconds={seconds}")


def test_with_seconds_it_searches_until_its_time_for_the_turn_is_up(monkeypatch):
    """The clock counts positions, so that the machine's speed plays no part."""
    bot, search = load_bot("champion,seconds=0.3")(), shared_search()
    monkeypatch.setattr(searcher, "time", SimpleNamespace(monotonic=lambda: search.evaluations / 1e6))
    spent = [search.evaluations for _ in islice(turns_of([bot, bot], engine.new_game(2, seed=3)), 5)]
    assert 150_000 < max(after - before for before, after in pairwise(spent)) < 320_000


def test_it_wins_a_tie_by_the_number_of_its_puzzles(champion):
    """W22 is worth no points, and two actions fill it."""
    last_turn = idle(game(max_rounds=1))
    state = edited(edited(last_turn, 0, supply="1 1 1 1 1 1 2"), 1, supply="1 1", puzzles=["W22"])
    while not state.is_over:
        _, state, _ = play_turn(champion, state, state.to_act[0], "bots")[-1]
    assert engine.result(state)["winners"] == [1]


def test_the_least_budget_plays_and_beats_greedy():
    assert wins(ChampionBot(1), GREEDY, 20) >= 18


def test_it_beats_a_narrow_expert_and_the_hardest_solo_opponent(champion):
    assert wins(champion, ExpertBot(Budget(width=2, deals=0)), 12) >= 10
    assert all(result_of([champion], deal, difficulty="unbeatable")["winners"] == [0] for deal in range(6))


def test_it_fills_several_puzzles_with_one_master(champion):
    state = edited(game(), supply="2 3I 4O", puzzles=["W22", "W27", "W31"])
    steps = play_turn(champion, state, 0, "bots")
    assert any(isinstance(action, Master) and len(action.placements) > 1 for action, _, _ in steps)


@pytest.mark.parametrize("budget", [1, SMALL_BUDGET])
@pytest.mark.parametrize("supply", ["1 " * 90, "", "3I 4O"], ids=["many", "none", "large"])
@pytest.mark.parametrize("reserve", [{}, dict.fromkeys(engine.SHAPES, 0)])
def test_in_its_last_turn_it_takes_no_card_that_costs_points(budget, supply, reserve):
    """With an empty reserve, only a Recycle does no harm."""
    champion, last_turn = ChampionBot(budget), idle(play(game(max_rounds=1), Take("W01")))
    state = edited(last_turn, 1, supply=supply, reserve=reserve)
    while not state.is_over:
        _, state, _ = play_turn(champion, state, state.to_act[0], "bots")[-1]
    assert engine.score(state, 1) >= 0


def test_the_weights_are_under_2_mb():
    assert len(files("projectl.search").joinpath("weights.npz").read_bytes()) < 2_000_000
