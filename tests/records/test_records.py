import json
from random import Random

import pytest

from projectl import engine
from projectl.engine import Recycle
from projectl.engine.start import make_setup, start
from projectl.records import (
    MAX_RECORD_ACTIONS,
    MAX_RECORD_BYTES,
    InvalidRecord,
    RecordSeat,
    read_record,
    record_to_text,
    text_to_record,
    write_record,
)
from projectl.records.files import entries
from projectl.records.names import check_name
from tests.support.games import random_game

GAME = random_game(1, leaving=0, players=2, rules={"max_rounds": 4})
MISSING = object()


def rewritten(replay):
    actions = [(step.seat, engine.action_to_json(step.action)) for step in replay.steps]
    return write_record(replay.seats, replay.deal, actions, replay.state)


def changed(path, value, ply=None):
    record = part = GAME.record(ply)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        part = part[key]
    if value is MISSING:
        del part[last]
    else:
        part[last] = value
    return record


def fault(document):
    with pytest.raises(InvalidRecord) as caught:
        read_record(document)
    return caught.value


def test_any_game_at_any_ply_reads_back_and_is_written_the_same_again():
    for seed in range(60):
        game = random_game(seed)
        whole = read_record(json.loads(json.dumps(game.record())))
        assert (whole.first, whole.steps, whole.deal, whole.deal_known) == (game.first, game.steps, game.deal, True)
        assert rewritten(whole) == game.record()
        ply = Random(seed).randrange(len(game.steps))
        running = read_record(game.record(ply), seed="other")
        assert engine.public_view(running.state) == engine.public_view(game.states[ply])
        assert rewritten(running) == game.record(ply)


def test_the_record_of_a_running_game_names_no_unseen_card():
    for ply, state in enumerate(GAME.states[:-1]):
        text = json.dumps(GAME.record(ply))
        assert not any(card in text for cards in engine.unseen_cards(state).values() for card in cards)


def test_the_seed_deals_the_unseen_cards_anew():
    one, other = (read_record(GAME.record(5), seed) for seed in (1, 2))
    assert one.deal != other.deal and not one.deal_known
    assert sorted(one.deal["white"]) == sorted(GAME.deal["white"])


def test_naming_one_card_to_come_makes_the_deal_known():
    assert read_record(changed("deal.white.31", GAME.deal["white"][31], ply=1)).deal_known


def test_a_ply_outside_the_game_is_an_error():
    with pytest.raises(IndexError, match="0 to 5"):
        read_record(GAME.record(5)).at(-1)


def test_a_record_written_by_hand_may_leave_out_what_has_a_default():
    record = {field: GAME.record(0)[field] for field in ("format", "format_version", "rules_version", "deal")}
    replay = read_record(
        record | {"seats": [{"name": "<b>"}, {"name": None}], "actions": [], "rules": {"recycle": False}}
    )
    assert replay.seats == [RecordSeat("<b>", None), RecordSeat(None, None)]
    assert replay.state.setup == make_setup(2, rules={"recycle": False})


def test_the_first_illegal_action_is_named_with_its_cause():
    record = changed("actions.6.action", {"type": "upgrade", "take": "4T"})
    record["actions"][9]["seat"] = 0
    error = fault(record)
    assert (error.ply, error.path) == (7, "actions.6")
    assert "ply 7, upgrade by seat 0" in error.detail and "A 4T is not on offer" in error.detail


def test_an_action_after_the_end_is_refused():
    record = GAME.record()
    record["actions"].append({"seat": 0, "action": {"type": "resign"}})
    assert (fault(record).ply, "game_over" in fault(record).detail) == (len(GAME.steps) + 1, True)


@pytest.mark.parametrize("action", [{"type": "take_blind", "color": "black"}, {"type": "recycle", "color": "black"}])
def test_an_action_may_not_turn_up_a_null(action):
    error = fault(changed("actions", [{"seat": 0, "action": action}], ply=0))
    assert (error.ply, error.path) == (1, "deal.black.4")


@pytest.mark.parametrize(
    ("path", "value", "ply", "words"),
    [
        ("format", "pgn", None, "not a Project L record"),
        ("format_version", 2, None, "format_version 2, which is newer"),
        ("rules_version", 2, None, "rules_version 2, which is newer"),
        ("format_version", True, None, "whole number"),
        ("format_version", MISSING, None, "required"),
        ("id", "abc", None, "Unknown field"),
        ("mode", "solo", None, "use turns"),
        ("rules.refill", "never", None, "immediate"),
        ("seats", [], None, "1 to 6"),
        ("seats.1.name", "a\x1b", None, "control character"),
        ("seats.1.bot", 5, None, "string"),
        ("seats.1.token", "x", None, "Unknown field"),
        ("deal", None, None, "white and black"),
        ("deal.white.0", None, None, "first deal"),
        ("deal.white.3", "W99", None, "W01 to W32"),
        ("actions", {}, None, "list"),
        ("actions", [{}] * (MAX_RECORD_ACTIONS + 1), None, "at most 20000"),
        ("actions.2", [], 3, "object"),
        ("actions.2.seat", False, 3, "whole number"),
        ("actions.2.seat", 2, 3, "0 to 1"),
        ("actions.2.at", "noon", 3, "Unknown field"),
        ("actions.2.action.type", "fly", 3, "take, take_blind"),
        ("result.scores.1", 99, None, "not 99"),
        ("result.scores", [0], None, "length 2"),
        ("result.ranks.0", True, None, "not true"),
        ("result.parts.0.touches", 40, None, "not 40"),
        ("result.moral_victor", 0, None, "Unknown field"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_a_fault_is_named_with_its_field(path, value, ply, words):
    error = fault(changed(path, value))
    assert (error.path, error.ply) == (path, ply)
    assert words in error.detail


def test_a_newer_version_is_reported_before_its_unknown_fields():
    assert "Upgrade projectl" in fault(changed("format_version", 2) | {"clock": []}).detail


def test_a_game_is_told_from_a_record():
    assert "looks like a Game" in fault(engine.public_view(GAME.first)).detail


@pytest.mark.parametrize("result", [MISSING, None, {}, {"reason": "round_limit"}])
def test_a_result_is_checked_as_far_as_it_is_given(result):
    assert read_record(changed("result", result)).state == GAME.states[-1]


def test_a_result_without_all_its_actions_is_refused():
    assert "not over after its 5 actions" in fault(changed("result", GAME.record()["result"], ply=5)).detail


@pytest.mark.slow
def test_the_longest_legal_game_is_within_the_limits_even_when_indented(tmp_path):
    setup = make_setup(6, rules={"max_rounds": 500})
    deal = engine.deal.make_deal(setup, 1)
    state, actions = start(setup, deal), []
    while not state.is_over:
        seat = state.to_act[0]
        action = engine.legal_actions(state, seat)[-1]
        if state.phase == "main" and seat == state.turn.extra.white:
            action = Recycle("white", state.market.rows[0])
        state, _ = engine.apply(state, seat, action)
        actions.append((seat, engine.action_to_json(action)))
    record = write_record([RecordSeat("x" * 64)] * 6, deal, actions, state)
    assert len(actions) == 500 * 6 * 2 * 3 + 6
    assert len(json.dumps(record, separators=(",", ":"))) < MAX_RECORD_BYTES // 4
    (tmp_path / "long.json").write_text(json.dumps(record, indent=4))
    with (tmp_path / "long.json").open("rb") as stream:
        (entry,) = entries(stream)
    replay = entry.read()
    assert replay.state == state
    assert text_to_record(record_to_text(replay)) == record


@pytest.mark.parametrize("name", ["x", "x" * 64, "😀" * 64, " <script>&\"' ", "左", "a\u200db"])
def test_any_ordinary_text_is_a_name(name):
    assert check_name(name) is None


@pytest.mark.parametrize(
    "name", ["", "x" * 65, " \u00a0\u3000", "a\n", "\x00", "a\x7f", "\x9bm", "\ud800", 5, None], ids=ascii
)
def test_what_is_no_name_gets_a_complaint(name):
    assert check_name(name).startswith("Must")
