import pytest

from projectl.engine import Recycle, Resign, Take, TakeBlind, Upgrade, apply, public_view
from tests.support.positions import game, idle, play, refusal


def markers(state):
    return tuple(public_view(state)["markers"].values())


def whole_turn(state):
    for seat in state.to_act:
        state = idle(state, seat)
    return state


def markers_until_touches(state):
    held = []
    while state.phase != "finishing_touches":
        held.append(markers(state))
        state = whole_turn(state)
    return held


def trigger(state):
    return apply(state, markers(state)[0], Take("B01"))[0]


def test_the_left_rows_are_dealt_first():
    assert public_view(game(5))["rows"] == {
        "white": ["W01", "W02", "W03"],
        "black": ["B01", "B02", "B03"],
        "white_right": ["W04", "W05", "W06"],
        "black_right": ["B04", "B05", "B06"],
    }


@pytest.mark.parametrize(
    ("players", "lap"),
    [(5, [(0, 2), (1, 3), (2, 4), (3, 0), (4, 1)]), (6, [(0, 3), (1, 4), (2, 5), (3, 0), (4, 1), (5, 2)])],
)
def test_a_round_is_one_lap_of_the_markers(players, lap):
    assert markers_until_touches(game(players, max_rounds=2)) == lap * 2


def test_two_seats_act_in_any_order_and_the_markers_wait_for_both():
    state, _ = apply(game(5), 2, Take("W04"))
    state = idle(play(state, Take("W01")), 2)
    rows = public_view(state)["rows"]
    assert (rows["white_right"][0], rows["white"][0]) == ("W07", "W08")
    assert (state.to_act, markers(state)) == ((0,), (0, 2))
    assert refusal(state, Upgrade("1"), seat=2) == "not_your_turn"
    assert idle(state).to_act == (1, 3)


def test_each_marker_takes_from_its_own_side():
    assert refusal(game(5), Take("W04"), seat=0) == "puzzle_not_available"
    assert refusal(game(5), Take("W01"), seat=2) == "puzzle_not_available"


@pytest.mark.parametrize("action", [TakeBlind("white"), Recycle("white")])
def test_only_the_white_marker_takes_blind_or_recycles(action):
    assert refusal(game(5), action, seat=2) == "action_not_allowed"
    assert public_view(play(game(5), action))["rows"]["white_right"] == ["W04", "W05", "W06"]


def test_the_rulebooks_example_of_the_end():
    state = trigger(whole_turn(game(5, black=7)))
    assert public_view(state)["turns_left"] == 3
    assert markers_until_touches(state) == [(1, 3), (2, 4), (3, 0), (4, 1)]


def test_the_end_waits_for_the_black_marker_if_that_reaches_seat_0_last():
    state = trigger(whole_turn(whole_turn(whole_turn(game(5, black=7)))))
    assert state.turn.last_round == 2
    assert markers_until_touches(state) == [(3, 0), (4, 1), (0, 2), (1, 3), (2, 4)]


def test_without_a_final_round_the_lap_is_finished():
    state = trigger(whole_turn(whole_turn(whole_turn(game(5, black=7, final_round=False)))))
    assert markers_until_touches(state) == [(3, 0), (4, 1)]


def test_the_limit_on_blacks_binds_the_other_marker_at_once():
    state, _ = apply(trigger(game(5, black=7)), 2, Take("B04"))
    assert refusal(state, Take("B05"), seat=2) == "black_limit"


def test_a_refill_at_the_end_of_the_turn_waits_for_both_seats():
    state = idle(play(game(5, refill="end_of_turn"), Take("W01")))
    assert public_view(state)["rows"]["white"][0] is None
    assert public_view(idle(state))["rows"]["white"][0] == "W07"


def test_a_marker_on_a_seat_that_left_is_idle():
    state, _ = apply(game(5), 1, Resign())
    assert whole_turn(state).to_act == (3,)
    state, _ = apply(state, 3, Resign())
    assert whole_turn(state).to_act == (2, 4)
