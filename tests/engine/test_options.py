import pytest

from projectl.engine import Malformed, Pass, Recycle, Take, TakeBlind, Upgrade, new_game, public_view
from projectl.engine.options import OPTIONS, Rules
from tests.support.positions import game, idle, play, refusal

ONE = Upgrade("1")
PRESETS = {
    # standard, first_edition, quick
    "pieces_per_shape": (15, 10, 15),
    "recycle": (True, False, False),
    "blind_take": (True, False, False),
    "may_pass": (False, True, True),
    "upgrade": ("any_lower", "same_or_next", "next"),
    "refill": ("immediate", "immediate", "end_of_turn"),
    "final_round": (True, True, False),
    "black_limit": (True, False, False),
    "finishing_touches": ("supply", "reserve", "none"),
    "unfinished_penalty": (True, False, False),
    "black_cards": (None, None, None),
    "max_rounds": (100, 100, 100),
}


def white_row(state):
    return public_view(state)["rows"]["white"]


@pytest.mark.parametrize(("column", "preset"), list(enumerate(["standard", "first_edition", "quick"])))
def test_a_preset_resolves_to_its_options_and_any_can_be_set_on_top(column, preset):
    expected = {name: values[column] for name, values in PRESETS.items()}
    assert public_view(new_game(preset=preset))["rules"] == expected
    assert public_view(new_game(preset=preset, rules={"max_rounds": 7}))["rules"] == expected | {"max_rounds": 7}


def test_every_option_is_described():
    assert tuple(OPTIONS) == Rules._fields


def test_pieces_per_shape_sizes_the_reserve():
    assert list(game(pieces_per_shape=2).reserve.values()) == [0, 0, 2, 2, 2, 2, 2, 2, 2]
    assert game(pieces_per_shape=99).reserve["4T"] == 99


def test_recycle_and_blind_take_can_be_switched_off():
    assert refusal(game(recycle=False), Recycle("white")) == "action_not_allowed"
    assert refusal(game(blind_take=False), TakeBlind("white")) == "action_not_allowed"


def test_with_may_pass_a_pass_spends_one_action():
    assert play(game(may_pass=True), Pass()).players[0].actions_left == 2


def test_a_refill_at_the_end_of_the_turn_waits_for_the_third_action():
    state = play(game(refill="end_of_turn"), Take("W03"), Take("W01"))
    assert white_row(state) == [None, "W02", None, "W04"]
    assert white_row(play(state, ONE)) == ["W05", "W02", "W06", "W04"]


def test_a_refill_at_the_end_of_the_round_waits_for_the_last_seat():
    state = idle(play(game(refill="end_of_round"), Take("W01")))
    assert white_row(state)[0] is None
    assert white_row(idle(state))[0] == "W05"


@pytest.mark.parametrize("refill", ["end_of_turn", "end_of_round"])
@pytest.mark.parametrize(("final_round", "phase"), [(True, "last_rounds"), (False, "finishing_touches")])
def test_a_late_refill_triggers_the_end_in_the_round_just_played(refill, final_round, phase):
    state = play(idle(game(black=5, refill=refill, final_round=final_round)), Take("B01"))
    assert state.phase == "main"
    state = idle(state)
    assert (state.phase, state.turn.last_round) == (phase, 2 if final_round else 1)


def test_without_a_final_round_only_the_current_one_is_finished():
    state = idle(play(game(black=5, final_round=False), Take("B01")))
    assert (state.to_act, idle(state).phase) == ((1,), "finishing_touches")


def test_without_the_black_limit_a_seat_takes_three():
    assert len(play(game(black=5, black_limit=False), Take("B01"), Take("B02"), Take("B03")).players[0].puzzles) == 3


def test_without_finishing_touches_the_last_turn_ends_the_game():
    assert idle(idle(game(max_rounds=1, finishing_touches="none"))).is_over


@pytest.mark.parametrize(("players", "blacks", "deck"), [(2, 20, 16), (2, 5, 1), (6, 7, 1), (1, 1, 7), (1, 20, 26)])
def test_black_cards_sets_how_many_are_kept(players, blacks, deck):
    assert new_game(players, rules={"black_cards": blacks}).market.decks[-1].size == deck


@pytest.mark.parametrize(("players", "mode"), [(1, "solo"), (2, "turns"), (4, "turns"), (5, "line_clear")])
def test_the_mode_follows_from_the_seats(players, mode):
    assert public_view(new_game(players))["mode"] == mode


@pytest.mark.parametrize(
    ("choices", "path", "words"),
    [
        ({"players": 7}, "seats", "1 to 6"),
        ({"players": True}, "seats", "1 to 6"),
        ({"mode": "chess"}, "mode", "turns, solo or line_clear"),
        ({"mode": "line_clear"}, "mode", "With 2, use turns"),
        ({"difficulty": "hard"}, "difficulty", "Only solo"),
        ({"players": 1, "difficulty": "easy"}, "difficulty", "normal, hard or unbeatable"),
        ({"preset": "fast"}, "preset", "standard, first_edition or quick"),
        ({"rules": []}, "rules", "object"),
        ({"rules": {"ghost": True}}, "rules.ghost", "pieces_per_shape, recycle"),
        ({"rules": {"refill": "never"}}, "rules.refill", "immediate, end_of_turn or end_of_round"),
        ({"rules": {"recycle": 1}}, "rules.recycle", "true or false"),
        ({"rules": {"max_rounds": True}}, "rules.max_rounds", "1 to 500"),
        ({"rules": {"max_rounds": 501}}, "rules.max_rounds", "1 to 500"),
        ({"rules": {"max_rounds": None}}, "rules.max_rounds", "1 to 500"),
        ({"rules": {"pieces_per_shape": 100}}, "rules.pieces_per_shape", "to 99"),
        ({"players": 3, "rules": {"pieces_per_shape": 2}}, "rules.pieces_per_shape", "at least 3"),
        ({"rules": {"black_cards": 4}}, "rules.black_cards", "5 to 20"),
        ({"rules": {"black_cards": 21}}, "rules.black_cards", "5 to 20"),
        ({"players": 6, "rules": {"black_cards": 6}}, "rules.black_cards", "7 to 24"),
    ],
)
def test_a_bad_choice_is_refused_with_the_good_ones_named(choices, path, words):
    with pytest.raises(Malformed, match=words) as caught:
        new_game(**choices)
    assert caught.value.path == path
