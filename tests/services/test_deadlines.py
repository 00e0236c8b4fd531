import time

import pytest

from projectl.domain.times import parse_time
from projectl.engine import Refusal, Take, Upgrade
from projectl.services.background.sweeper import sweep
from projectl.services.games import actions, undo
from tests.support.stores import create, end_turn, load


def test_the_sweeper_waits_for_the_deadline(store, skip_ahead):
    game, _ = create(store, {}, {}, turn_seconds=100)
    skip_ahead(90)
    assert sweep(store) == 0
    skip_ahead(11)
    assert sweep(store) == 1
    assert load(store, game).state.players[0].out == "timeout"
    skip_ahead(1000)
    assert sweep(store) == 0


def test_a_backlog_of_bot_games_does_not_stand_before_a_clock(store, skip_ahead, monkeypatch):
    for _ in range(30):
        create(store, {"bot": "expert"}, {"bot": "expert"})
    game, _ = create(store, {}, {}, turn_seconds=100)
    skip_ahead(101)
    loaded, real_load = [], store.games.find
    monkeypatch.setattr(store.games, "find", lambda game_id: loaded.append(game_id) or real_load(game_id))
    assert sweep(store) == 31
    assert loaded == [game] and load(store, game).status == "finished"


def test_an_action_that_beats_the_sweeper_is_still_late(store, skip_ahead):
    game, calls = create(store, {}, {}, {}, turn_seconds=100)
    skip_ahead(101)
    with pytest.raises(Refusal, match="has left the game"):
        actions.act(store, game, calls[0], [Upgrade("1")])
    assert load(store, game).state.to_act == (1,)


@pytest.mark.parametrize("found_by", ["sweeper", "action"])
def test_a_deadline_that_passed_in_an_outage_is_renewed(store, skip_ahead, found_by):
    game, calls = create(store, {}, {}, turn_seconds=100)
    before = load(store, game).clock.deadline
    skip_ahead(111)
    if found_by == "sweeper":
        sweep(store)
    else:
        actions.act(store, game, calls[0], [Upgrade("1")])
    table = load(store, game)
    assert store.logs.history(table).events()[2]["type"] == "deadline_renewed"
    assert table.clock.deadline > before and table.state.to_act == (0,)


def test_going_back_into_a_turn_whose_time_is_up_needs_consent(store, skip_ahead):
    game, calls = create(store, {}, {}, turn_seconds=100)
    skip_ahead(90)
    deadline = end_turn(store, game, calls[0]).clock.deadline
    skip_ahead(20)
    table = undo.undo(store, game, calls[0]).game
    assert (table.ply, table.progress.undo_request["waiting_for"], table.clock.deadline) == (3, [1], deadline)


def test_when_all_are_late_the_seat_that_was_ahead_wins(store, skip_ahead):
    deal = {"white": [None] * 8, "black": ["B01", *[None] * 7]}
    game, calls = create(store, {}, {}, turn_seconds=100, rules={"max_rounds": 1}, deal=deal)
    end_turn(store, game, calls[0])
    actions.act(store, game, calls[1], [Take("B01"), Upgrade("1"), Upgrade("1")])
    skip_ahead(101)
    sweep(store)
    assert load(store, game).position.view["result"]["winners"] == [0]


def seconds_left(store, game):
    return parse_time(load(store, game).clock.deadline) - time.time()


def timed_out(store, game):
    sweep(store)
    return [seat for seat, player in enumerate(load(store, game).state.players) if player.out == "timeout"]


@pytest.mark.parametrize("found_by", ["sweeper", "action"])
def test_a_short_outage_over_the_deadline_leaves_time_to_reconnect(store, skip_ahead, found_by):
    game, calls = create(store, {}, {}, turn_seconds=100)
    skip_ahead(99)
    skip_ahead(2, api="back")
    if found_by == "action":
        actions.act(store, game, calls[0], [Upgrade("1")])
    assert timed_out(store, game) == [] and 5 < seconds_left(store, game) <= 10
    skip_ahead(11)
    assert timed_out(store, game) == [0]


def test_an_outage_in_the_middle_of_a_turn_is_given_back_once(store, skip_ahead):
    game, _ = create(store, {}, {}, turn_seconds=100)
    skip_ahead(10)
    skip_ahead(40, api="back")
    skip_ahead(51)
    assert timed_out(store, game) == [] and 30 < seconds_left(store, game) < 40
    skip_ahead(40)
    assert timed_out(store, game) == [0]


def test_an_outage_before_the_turn_or_after_its_deadline_gives_no_time(store, skip_ahead):
    skip_ahead(500, api="back")
    game, _ = create(store, {}, {}, turn_seconds=100)
    skip_ahead(101)
    skip_ahead(2, api="back")
    assert timed_out(store, game) == [0]


def test_workers_alone_time_nobody_out(store, skip_ahead):
    game, _ = create(store, {}, {}, turn_seconds=100)
    skip_ahead(50)
    for _ in range(3):
        skip_ahead(26, api="down")
        assert timed_out(store, game) == [] and load(store, game).version == 2


def test_a_heartbeat_after_a_gap_records_the_outage(store):
    game, _ = create(store, {}, {})
    store.uptime.beat([0])
    last = store.uptime.since(game, 0).last_heartbeat
    store.redis.call("SET", store.keys.per_tag("heartbeat", 0), last - 5)
    store.redis.call("DEL", store.keys.per_tag("outages", 0))  # That before the first heartbeat would join this one.
    store.uptime.beat([0])
    outage = store.uptime.since(game, 0).outages[-1]
    assert outage.start == pytest.approx(last - 5, abs=0.01) and outage.end >= last


def test_an_undo_that_hands_the_turn_over_gives_a_whole_turn(store, skip_ahead):
    game, calls = create(store, {}, {}, turn_seconds=100, undo="free")
    end_turn(store, game, calls[0])
    skip_ahead(90)
    actions.act(store, game, calls[1], [Upgrade("1")])
    undo.undo(store, game, calls[1])
    assert seconds_left(store, game) < 11
    undo.undo(store, game, calls[1], to_ply=2)
    assert seconds_left(store, game) > 80
