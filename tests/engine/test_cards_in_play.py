"""Take, blind take and Recycle, and the end that the black deck triggers."""

import pytest

from projectl.engine import Recycle, Take, TakeBlind, Upgrade, apply, new_game, public_view, result
from tests.support.positions import edited, game, idle, idle_until, play, refusal

ONE = Upgrade("1")


def turns_until_touches(state):
    seats = []
    while state.phase != "finishing_touches":
        seats.append(state.to_act[0])
        state = idle(state)
    return seats


def test_a_new_two_player_game_has_four_blacks_in_the_row_and_eight_in_the_deck():
    view = public_view(new_game(2))
    assert (len(set(view["rows"]["black"]) - {None}), view["decks"]["black"]) == (4, 8)


def test_a_take_is_refilled_in_its_own_slot():
    state, effects = apply(game(), 0, Take("W03"))
    assert public_view(state)["rows"]["white"] == ["W01", "W02", "W05", "W04"]
    assert effects == [{"type": "dealt", "row": "white", "slot": 2, "puzzle": "W05"}]


def test_a_blind_take_shows_the_top_card_and_leaves_the_row():
    state, effects = apply(game(), 0, TakeBlind("black"))
    assert effects == [{"type": "drawn", "puzzle": "B05"}]
    assert state.market.rows == game().market.rows


def test_a_turn_is_three_actions():
    state = play(game(3), ONE, ONE)
    assert (state.to_act, state.players[0].actions_left) == ((0,), 1)
    assert apply(state, 0, ONE)[1] == [{"type": "turn_started", "to_act": [1], "round": 1, "phase": "main"}]


def test_the_white_deck_running_out_leaves_a_gap_and_triggers_nothing():
    view = public_view(play(game(white=5), Take("W01"), Take("W02")))
    assert (view["rows"]["white"], view["phase"]) == (["W05", None, "W03", "W04"], "main")


@pytest.mark.parametrize("action", [Take("W01"), TakeBlind("white")])
def test_a_fifth_puzzle_is_refused_and_spends_no_action(action):
    state = edited(game(), puzzles=["W20", "W21", "W22", "W23"])
    assert refusal(state, action) == "too_many_puzzles"
    assert play(state, ONE, ONE).to_act == (0,)


@pytest.mark.parametrize("action", [Take("B01"), TakeBlind("black")])
def test_the_last_black_leaving_the_deck_triggers_the_end_with_the_row_still_full(action):
    state, effects = apply(game(black=5), 0, action)
    assert effects[-1] == {"type": "end_triggered"}
    assert (state.phase, state.turn.last_round) == ("last_rounds", 2)
    assert all(public_view(state)["rows"]["black"])


def test_after_the_trigger_one_more_black_is_legal_and_the_next_is_not():
    state = play(game(black=5), Take("B01"), Take("B02"))
    assert refusal(state, Take("B03")) == "black_limit"
    assert play(state, Take("W01")).to_act == (1,)


def test_the_limit_on_blacks_starts_anew_each_turn():
    state = idle(idle(play(game(black=5), Take("B01"), Take("B02"))))
    assert refusal(play(state, Take("B03")), Take("B04")) == "black_limit"


def test_recycle_with_one_card_in_the_deck_brings_three_back():
    state = play(game(black=5), Recycle("black", ("B03", "B01", "B04", "B02")))
    view = public_view(state)
    assert view["rows"]["black"] == ["B05", "B03", "B01", "B04"]
    assert (view["decks"]["black"], view["recycled"]["black"], view["phase"]) == (1, ["B02"], "main")


def test_recycle_goes_by_slot_order_by_default():
    view = public_view(play(game(), Recycle("white")))
    assert view["rows"]["white"] == ["W05", "W06", "W07", "W08"]
    assert view["recycled"]["white"] == ["W01", "W02", "W03", "W04"]


def test_recycle_of_a_short_row_deals_as_many_from_slot_0_and_keeps_the_end():
    view = public_view(play(game(black=5), TakeBlind("black"), Take("B01"), Recycle("black", ("B04", "B02", "B03"))))
    assert (view["rows"]["black"], view["phase"]) == (["B04", "B02", "B03", None], "last_rounds")


def test_the_round_is_finished_and_one_more_is_played():
    assert turns_until_touches(play(idle(game(3, black=5)), Take("B01"))) == [1, 2, 0, 1, 2]


def test_exactly_one_round_follows_a_trigger_by_the_last_action_of_the_last_seat():
    assert turns_until_touches(play(idle(game(black=5)), ONE, ONE, Take("B01"))) == [0, 1]


def test_a_recycle_as_the_very_last_action_leads_to_finishing_touches():
    state = idle(idle(idle(play(game(black=5), Take("B01")))))
    state = play(state, ONE, ONE, Recycle("black"))
    assert (state.phase, state.to_act) == ("finishing_touches", (0, 1))


def test_the_round_limit_ends_a_game_in_which_nobody_takes_blacks():
    assert turns_until_touches(game(max_rounds=2)) == [0, 1, 0, 1]
    assert result(idle_until(game(max_rounds=2), "over"))["reason"] == "round_limit"


def test_the_round_limit_cuts_the_final_round():
    state = play(game(black=5, max_rounds=1), Take("B01"))
    assert turns_until_touches(state) == [0, 1]
    assert result(idle_until(state, "over"))["reason"] == "deck_empty"
