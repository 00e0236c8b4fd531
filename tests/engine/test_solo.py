from statistics import mean

import pytest

from projectl.engine import Recycle, Resign, Take, TakeBlind, Upgrade, apply, new_game, public_view, result
from tests.support.positions import edited, game, idle, idle_until, play, refusal

ONE = Upgrade("1")
# Worth 0 1 2 / 1 2 3 / 2 0 1.
GRID = ["W22", "W20", "W01", "W21", "W02", "B20", "W03", "W23", "W19"]


def opponent(state):
    return public_view(state)["opponent"]


def opponents_move(locks, supply, grid=GRID):
    state = edited(game(1), rows={"grid": grid}, opponent={"locks": locks, "supply": supply, "completed": []})
    _, effects = apply(play(state, ONE, ONE), 0, ONE)
    assert effects[0]["type"] == "opponent_moved"
    return effects[0]["puzzle"], effects[0]["locks"], effects[0]["supply"]


@pytest.mark.parametrize(("difficulty", "supply"), [(None, 6), ("normal", 6), ("hard", 3), ("unbeatable", 0)])
def test_the_difficulty_is_the_opponents_first_supply(difficulty, supply):
    state = new_game(1, difficulty=difficulty)
    assert opponent(state) == {"locks": [1, 2, 1], "supply": supply, "completed": [], "points": 0}
    assert state.reserve["1"] == 14


def test_the_deck_is_15_whites_on_10_blacks():
    state = new_game(1, seed=3)
    assert "".join(card[0] for card in state.market.rows[0] + state.market.decks[0].unseen) == "W" * 15 + "B" * 10


def test_a_take_moves_one_lock_of_its_column_if_there_is_one():
    state = play(game(1), Take("W04"))
    assert (opponent(state)["locks"], opponent(state)["supply"]) == ([0, 2, 1], 7)
    assert opponent(play(state, Take("W07"))) == opponent(state)


def test_a_blind_take_names_no_colour_and_moves_no_lock():
    assert opponent(play(game(1), TakeBlind())) == opponent(game(1))
    assert refusal(game(1), TakeBlind("white")) == "action_not_allowed"


def test_there_is_no_recycle():
    assert refusal(game(1), Recycle("white")) == "action_not_allowed"


def test_with_every_column_locked_each_loses_a_lock():
    assert opponents_move([1, 2, 1], 6) == (None, [0, 1, 0], 6)


def test_the_opponent_takes_the_best_open_puzzle_and_locks_its_column():
    assert opponents_move([0, 2, 0], 6) == ("B20", [0, 1, 7], 0)


def test_the_lowest_slot_wins_a_tie_between_open_columns():
    assert opponents_move([0, 0, 3], 0) == ("W02", [0, 1, 2], 0)


def test_with_no_puzzle_in_an_open_column_the_locks_loosen():
    assert opponents_move([0, 2, 1], 4, [None, "W20", "W01"] + [None] * 6) == (None, [0, 1, 0], 4)


def test_the_opponent_can_trigger_the_end_and_one_more_round_follows():
    state = idle(idle(game(1, white=9, black=1)))
    assert (state.phase, state.turn.round, state.turn.last_round) == ("last_rounds", 3, 3)
    state = idle(state)
    assert (state.phase, len(opponent(state)["completed"])) == ("finishing_touches", 2)


@pytest.mark.parametrize(
    ("refill", "order"),
    [
        ("end_of_turn", ["dealt", "opponent_moved", "dealt", "turn_started"]),
        ("end_of_round", ["opponent_moved", "dealt", "dealt", "turn_started"]),
    ],
)
def test_a_late_refill_leaves_no_gap_for_the_players_next_turn(refill, order):
    _, effects = apply(play(game(1, refill=refill), Take("W01"), ONE), 0, ONE)
    assert [effect["type"] for effect in effects] == order


def test_there_is_no_limit_on_blacks():
    state = play(game(1, white=0), Take("B01"), Take("B02"), Take("B03"))
    assert (state.phase, len(state.players[0].puzzles)) == ("last_rounds", 3)


@pytest.mark.parametrize(("completed", "ranks", "winners"), [("", [2], []), ("W20", [1], [0])])
def test_the_opponent_wins_a_tie(completed, ranks, winners):
    outcome = result(idle_until(edited(game(1, max_rounds=1), completed=completed), "over"))
    assert (outcome["opponent_score"], outcome["ranks"], outcome["winners"]) == (0, ranks, winners)


def test_resigning_loses_even_when_ahead():
    outcome = result(play(edited(game(1), completed="B20"), Resign()))
    assert (outcome["reason"], outcome["winners"]) == ("forfeit", [])


def test_left_alone_the_opponent_averages_about_46_points_from_17_puzzles():
    games = [opponent(idle_until(new_game(1, seed=seed), "over")) for seed in range(300)]
    assert mean(each["points"] for each in games) == pytest.approx(46, abs=1)
    assert mean(len(each["completed"]) for each in games) == pytest.approx(17, abs=0.5)
