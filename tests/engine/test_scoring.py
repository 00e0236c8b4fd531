"""Finishing Touches, scores, ties and leaving the game."""

import pytest

from projectl.engine import Finish, Placement, Resign, Take, Timeout, apply, placements, result, score
from tests.support.positions import edited, game, idle, idle_until, play, refusal

# Each is worth 3 points.
ONE_CELL_SHORT = """
    B13    B15
    #####  #####
    #####  #a###
    #####  #aa##
    aaa##  #bbb#
    bbbb.  #cc.#
"""
TOUCH_B13, TOUCH_B15 = Placement("B13", "1", ((4, 4),)), Placement("B15", "1", ((4, 3),))


def at_touches(players=2, **rules):
    return idle_until(game(players, max_rounds=1, **rules), "finishing_touches")


def test_one_touch_on_a_3_point_puzzle_scores_2_and_returns_the_pieces_without_a_reward():
    before = edited(at_touches(unfinished_penalty=False), supply="1", puzzles=ONE_CELL_SHORT)
    state, effects = apply(before, 0, Finish((TOUCH_B13,)))
    assert score(state, 0) == 2
    assert state.players[0].supply == {"1": 1, "3I": 1, "4I": 1}
    assert state.reserve == before.reserve
    assert effects == [{"type": "completed", "puzzle": "B13", "reward": None}]


def test_no_piece_serves_twice_in_finishing_touches():
    state = edited(at_touches(), supply="1", puzzles=ONE_CELL_SHORT)
    assert refusal(state, Finish((TOUCH_B13, TOUCH_B15))) == "piece_not_in_supply"
    parts = result(play(state, Finish((TOUCH_B15,)), Finish()))["parts"][0]
    assert parts == {"completed": 3, "unfinished": 3, "touches": 1, "puzzles": 1, "pieces": 4}


def test_24_points_with_three_touches_score_21():
    puzzles = """
        B13    B15
        #####  #####
        #####  #a###
        #####  #aa##
        aaa##  #bbb#
        bbbb.  #c..#
    """
    state = edited(at_touches(), supply="1 1 1", puzzles=puzzles, completed="B05 B06 B07 B01")
    touches = Finish((TOUCH_B13, TOUCH_B15, Placement("B15", "1", ((4, 2),))))
    assert result(play(state, touches, Finish()))["scores"] == [21, 0]


def test_seats_finish_in_any_order_once_each():
    state, _ = apply(at_touches(3), 1, Finish())
    assert state.to_act == (0, 2)
    assert refusal(state, Finish(), seat=1) == "not_your_turn"
    assert result(state) is None


def test_touches_from_the_reserve_go_back_there():
    state = edited(at_touches(finishing_touches="reserve"), supply="", puzzles=ONE_CELL_SHORT, only="1")
    assert placements(state, 0) == [TOUCH_B13, TOUCH_B15]
    assert refusal(state, Finish((TOUCH_B13, TOUCH_B15))) == "piece_not_in_reserve"
    state = play(state, Finish((TOUCH_B13,)))
    assert (state.players[0].supply, state.reserve["1"], state.players[0].touches) == ({"3I": 1, "4I": 1}, 1, 1)


@pytest.mark.parametrize(("penalty", "scores"), [(True, [-6, 0]), (False, [0, 0])])
def test_unfinished_puzzles_cost_their_points_if_the_option_says_so(penalty, scores):
    state = edited(at_touches(unfinished_penalty=penalty), puzzles=ONE_CELL_SHORT)
    assert result(idle_until(state, "over"))["scores"] == scores


@pytest.mark.parametrize(
    ("seats", "ranks", "winners"),
    [
        ([("W09 W22 W23", "1 1 1"), ("W08", "1"), ("", "1")], [2, 1, 3], [1]),
        ([("W08", "1 1 1"), ("W09 W10", "1"), ("", "1")], [2, 1, 3], [1]),
        ([("W09", "4T"), ("W10", "1 1"), ("", "1")], [2, 1, 3], [1]),
        ([("W09", "4T"), ("W10", "1"), ("", "1")], [1, 1, 3], [0, 1]),
    ],
    ids=["points", "puzzles", "pieces", "shared"],
)
def test_ranks_go_by_points_then_puzzles_then_pieces(seats, ranks, winners):
    state = at_touches(3)
    for seat, (completed, supply) in enumerate(seats):
        state = edited(state, seat, completed=completed, supply=supply)
    outcome = result(idle_until(state, "over"))
    assert (outcome["ranks"], outcome["winners"]) == (ranks, winners)


@pytest.mark.parametrize("leaving", [Resign(), Timeout()])
def test_the_last_seat_left_wins_by_forfeit_whatever_the_scores(leaving):
    state = play(edited(game(), completed="B10"), leaving)
    outcome = result(state)
    assert (outcome["reason"], outcome["scores"], outcome["winners"]) == ("forfeit", [4, 0], [1])
    assert state.players[0].out == leaving.type


def test_a_seat_may_resign_out_of_turn_and_is_then_skipped():
    state, _ = apply(game(3, max_rounds=1), 1, Resign())
    assert state.to_act == (0,)
    assert idle(state).to_act == (2,)
    assert idle(idle(state)).to_act == (0, 2)
    assert refusal(state, Resign(), seat=1) == "not_your_turn"


def test_resigning_in_mid_turn_passes_the_turn_on():
    state = play(game(3), Take("W01"), Resign())
    assert (state.to_act, state.players[1].actions_left) == ((1,), 3)


def test_seats_that_left_rank_last_and_by_score_among_themselves():
    state = edited(edited(game(4, max_rounds=1), 0, completed="W09"), 1, completed="B10")
    assert result(idle_until(play(state, Resign(), Timeout()), "over"))["ranks"] == [4, 3, 1, 1]
