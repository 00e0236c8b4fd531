"""Upgrade, place and Master, completing a puzzle, and a reserve that runs short."""

import pytest

from projectl.engine import (
    Master,
    Pass,
    Place,
    Placement,
    Upgrade,
    apply,
    legal_actions,
    master_available,
    reward_options,
)
from tests.support.positions import edited, game, idle, play, refusal

# Their rewards are a 2, a 2 and a 3L.
ALMOST_DONE = """
    W22    W23    W24
    #####  #####  #####
    #####  #####  #####
    ##a##  ##a##  #a###
    ##.##  ##.##  #a.##
    #####  #####  #####
"""


def last_cell(puzzle):
    return Placement(puzzle, "1", ((3, 2),))


def complete(puzzle, reward=None):
    return Place(puzzle, "1", ((3, 2),), ((puzzle, reward),) if reward else ())


def almost_done(**changes):
    return edited(game(), puzzles=ALMOST_DONE, **{"supply": "1 1 1"} | changes)


def offer(state, give):
    return " ".join(each.take for each in legal_actions(state, 0) if isinstance(each, Upgrade) and each.give == give)


def test_a_placed_piece_cannot_be_placed_again():
    state = play(edited(game(), supply="2", puzzles=["W15"]), Place("W15", "2", ((2, 0), (2, 1))))
    assert refusal(state, Place("W15", "2", ((2, 2), (2, 3)))) == "piece_not_in_supply"


def test_a_completed_puzzle_returns_its_pieces_and_its_reward_for_the_next_action():
    state, effects = apply(almost_done(supply="1"), 0, complete("W24"))
    assert effects == [{"type": "completed", "puzzle": "W24", "reward": "3L"}]
    assert (state.players[0].supply, state.reserve["3L"]) == ({"1": 1, "2": 1, "3L": 1}, 14)
    assert play(state, complete("W22")).players[0].completed == ("W24", "W22")


def test_master_may_leave_a_puzzle_out_and_works_once_a_turn():
    state = play(almost_done(), Master((last_cell("W23"), last_cell("W22"))))
    assert (state.players[0].completed, state.players[0].actions_left) == (("W23", "W22"), 2)
    assert refusal(state, Master((last_cell("W24"),))) == "master_already_used"
    assert not master_available(state, 0)
    assert master_available(idle(idle(state)), 0)


def test_master_cannot_use_a_piece_that_it_frees():
    assert refusal(almost_done(supply="1"), Master((last_cell("W22"), last_cell("W23")))) == "piece_not_in_supply"


def test_the_last_reward_piece_goes_to_the_first_placement():
    _, effects = apply(almost_done(reserve={"2": 1}), 0, Master((last_cell("W23"), last_cell("W22"))))
    assert [(effect["puzzle"], effect["reward"]) for effect in effects] == [("W23", "2"), ("W22", "3I")]


@pytest.mark.parametrize(
    ("puzzle", "only", "substitutes", "default"),
    [
        ("W22", "1 3I 3L 4I 4T", ["1", "3I", "3L"], "3I"),
        ("W22", "1 4O 4T", ["1", "4O", "4T"], "4O"),
        ("W24", "1 2 3I 4I", ["3I"], "3I"),
        ("W24", "1 2", ["1", "2"], "2"),
        ("W24", "", [], None),
    ],
)
def test_a_missing_reward_has_substitutes(puzzle, only, substitutes, default):
    state = almost_done(only=only)
    assert reward_options(state, 0)[puzzle] == substitutes
    assert apply(state, 0, complete(puzzle))[1][0]["reward"] == default
    for shape in substitutes:
        assert play(state, complete(puzzle, shape)).reserve[shape] == 0
    assert refusal(state, complete(puzzle, "4S")) == "invalid_reward"


def test_a_reward_in_stock_has_no_substitute():
    assert reward_options(almost_done(), 0) == {}
    assert refusal(almost_done(), complete("W22", "3I")) == "invalid_reward"
    assert play(almost_done(), complete("W22", "2")) == play(almost_done(), complete("W22"))


def test_with_no_1_left_an_upgrade_for_nothing_takes_a_2():
    state = edited(game(), reserve={"1": 0})
    assert refusal(state, Upgrade("1")) == "piece_not_in_reserve"
    assert play(state, Upgrade("2")).players[0].supply == {"1": 1, "2": 2}


@pytest.mark.parametrize(
    ("give", "only", "takes"),
    [
        (None, "1 2 3I", "1"),
        (None, "3L 4I", "3L"),
        ("2", "1 4I 4S", "1 4I 4S"),
        ("2", "1 3L 4I", "1 3L"),
        ("1", "3I 4O", "3I"),
        ("4T", "", ""),
    ],
)
def test_an_upgrade_skips_only_a_level_that_is_wholly_gone(give, only, takes):
    assert offer(edited(game(), supply="1 2 4T", only=only), give) == takes


@pytest.mark.parametrize(
    ("option", "for_a_4t", "for_a_2"),
    [
        ("any_lower", "1 2 3I 3L 4I 4O 4L 4S", "1 3I 3L"),
        ("adjacent", "3I 3L 4I 4O 4L 4S", "1 3I 3L"),
        ("same_or_next", "4I 4O 4L 4S", "3I 3L"),
        ("next", "", "3I 3L"),
    ],
)
def test_the_upgrade_option_sets_the_levels_on_offer(option, for_a_4t, for_a_2):
    state = edited(game(upgrade=option), supply="2 4T")
    assert (offer(state, "4T"), offer(state, "2"), offer(state, None)) == (for_a_4t, for_a_2, "1")


def test_an_upgrade_returns_the_piece_given():
    state = play(game(), Upgrade("3L", give="2"))
    assert (state.players[0].supply, state.reserve["2"], state.reserve["3L"]) == ({"1": 1, "3L": 1}, 14, 14)


def test_a_seat_with_nothing_else_to_do_passes():
    state = edited(game(recycle=False), supply="", only="", puzzles=["W20", "W21", "W22", "W23"])
    assert legal_actions(state, 0) == [Pass()]
    assert play(state, Pass()).players[0].actions_left == 2
