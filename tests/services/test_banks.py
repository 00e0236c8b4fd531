"""Time banks, with a wall clock that the tests move."""

import time
from random import Random

import pytest

from projectl.domain import limits
from projectl.domain.errors import RequestError
from projectl.engine import Pass, Refusal, TakeBlind, Upgrade, legal_actions
from projectl.services.auth import Caller
from projectl.services.background.bot_turns import advance_game
from projectl.services.background.sweeper import sweep
from projectl.services.games import actions, lifecycle, seats, undo
from projectl.services.games.serializers import game_json
from tests.support.backups import Backups
from tests.support.stores import create, end_turn, load

CLOCK = {"initial_seconds": 100, "increment_seconds": 10}


@pytest.fixture(autouse=True)
def frozen_time(monkeypatch):
    """However busy the machine is, only `skip_ahead` uses up time."""
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)


def banks(store, game):
    return [seat["time_left"] and round(seat["time_left"]) for seat in game_json(load(store, game))["players"]]


def seconds_left(store, game):
    return round(load(store, game).clock.due - time.time())


def outs(store, game):
    sweep(store)
    return [player.out for player in load(store, game).state.players]


def past_first_turns(store, people=2, **choices):
    game, calls = create(store, *[{}] * people, clock=CLOCK, **choices)
    for call in calls:
        end_turn(store, game, call)
    return game, calls


def test_a_bank_runs_in_its_seats_turns_and_grows_after_each(store, skip_ahead):
    game, calls = past_first_turns(store)
    assert (banks(store, game), seconds_left(store, game)) == ([110, 110], 110)
    skip_ahead(30)
    assert "banks" not in actions.act(store, game, calls[0], [Upgrade("1")]).events[0]
    actions.act(store, game, calls[0], [Upgrade("1")] * 2)
    skip_ahead(109)
    assert (banks(store, game), outs(store, game)) == ([90, 110], [None, None])
    skip_ahead(2)
    assert (outs(store, game), banks(store, game)) == ([None, "timeout"], [90, 0])


def test_a_first_turn_has_an_allowance_and_leaves_the_bank_whole(store, skip_ahead):
    game, calls = create(store, {}, {}, {}, clock={"initial_seconds": 5})
    skip_ahead(limits.FIRST_TURN_SECONDS - 1)
    end_turn(store, game, calls[0])
    skip_ahead(limits.FIRST_TURN_SECONDS + 1)
    assert (outs(store, game), banks(store, game)) == ([None, "timeout", None], [5, 5, 5])


def test_with_a_time_for_each_turn_too_the_earlier_deadline_holds(store, skip_ahead):
    game, calls = past_first_turns(store, turn_seconds=70)
    assert seconds_left(store, game) == 70
    skip_ahead(65)
    for call in calls:
        end_turn(store, game, call)
    assert seconds_left(store, game) == 55


def test_a_built_in_bot_has_no_bank_and_a_waiting_game_shows_full_ones(store):
    game, calls = create(store, {}, {"bot": "random"}, clock=CLOCK)
    assert end_turn(store, game, calls[0]).clock.deadline is None
    advance_game(store, game)
    assert (banks(store, game), seconds_left(store, game)) == ([110, None], 110)
    waiting, _ = create(store, {}, {"open": True}, {"bot": "random"}, clock=CLOCK)
    assert banks(store, waiting) == [100, 100, None] and load(store, waiting).due is None


def test_in_solo_each_turn_earns_its_increment(store, skip_ahead):
    game, calls = past_first_turns(store, 1)
    skip_ahead(4)
    end_turn(store, game, calls[0])
    assert (banks(store, game), seconds_left(store, game)) == ([116], 116)


def test_seats_that_act_at_once_each_have_their_own_time(store, skip_ahead):
    game, calls = create(store, *[{}] * 6, clock=CLOCK, rules={"may_pass": True})

    def pass_turns(*seats):
        for seat in seats:
            actions.act(store, game, calls[seat], [Pass()] * 3)

    pass_turns(0, 3, 1, 4, 2, 5)
    skip_ahead(50)
    pass_turns(0)
    skip_ahead(20)
    pass_turns(3)
    assert banks(store, game) == [70, 110, 110, 50, 110, 110]
    pass_turns(1, 4, 2, 5)
    skip_ahead(51)
    assert outs(store, game) == [None, None, None, "timeout", None, None] and seconds_left(store, game) == 19


def test_an_undo_made_alone_runs_on_the_undoers_time(store, skip_ahead):
    game, calls = past_first_turns(store)
    end_turn(store, game, calls[0])
    skip_ahead(40)
    undo.undo(store, game, calls[0])
    assert (banks(store, game), seconds_left(store, game)) == ([110, 110], 70)
    undo.redo(store, game, calls[0])
    assert (banks(store, game), seconds_left(store, game)) == ([80, 110], 110)


def test_an_agreed_undo_takes_back_increments_and_returns_no_time(store, skip_ahead):
    game, calls = past_first_turns(store)
    skip_ahead(30)
    actions.act(store, game, calls[0], [TakeBlind("white"), Upgrade("1"), Upgrade("1")])
    skip_ahead(5)
    undo.undo(store, game, calls[0], to_ply=6)
    undo.accept_undo(store, game, calls[1])
    assert (banks(store, game), seconds_left(store, game)) == ([80, 105], 80)


def test_an_undo_into_the_first_turn_gives_no_second_allowance(store, skip_ahead):
    game, calls = create(store, {}, {}, clock={"initial_seconds": 20}, undo="free")
    end_turn(store, game, calls[0])
    undo.undo(store, game, calls[0], to_ply=0)
    assert seconds_left(store, game) == 20


def test_an_undo_and_a_redo_give_no_second_allowance(store, skip_ahead):
    game, calls = create(store, {}, {}, clock={"initial_seconds": 20}, undo="free")
    end_turn(store, game, calls[0])
    skip_ahead(55)
    undo.undo(store, game, calls[1], to_ply=2)
    undo.redo(store, game, calls[1])
    assert seconds_left(store, game) == 20


def test_no_undo_brings_back_a_seat_whose_bank_is_empty(store, skip_ahead):
    game, calls = past_first_turns(store, 3)
    skip_ahead(111)
    assert outs(store, game)[0] == "timeout"
    with pytest.raises(RequestError, match="no time left"):
        undo.undo(store, game, calls[1], to_ply=9)


def test_a_request_that_a_bank_can_no_longer_bear_is_declined(store, skip_ahead):
    game, calls = past_first_turns(store)
    undo.undo(store, game, calls[0], to_ply=0)
    skip_ahead(105)
    answer = undo.accept_undo(store, game, calls[1])
    assert [event["type"] for event in answer.events] == ["undo_declined"] and answer.game.ply == 6


@pytest.mark.parametrize(("people", "policy"), [(1, "free"), (2, "free"), (2, "consent"), (3, "consent"), (5, "free")])
def test_whatever_is_undone_no_bank_holds_more_than_its_turns_have_earned(store, skip_ahead, people, policy):
    """Only an undo that a seat makes alone gives the others their time back, and then that seat pays for it."""
    chance, (game, calls) = Random(people), create(store, *[{}] * people, clock=CLOCK, undo=policy)
    for _ in range(120):
        table, seat = load(store, game), chance.randrange(people)
        if table.status != "active":
            break
        skip_ahead(chance.choice([0, 2]))
        try:
            match chance.choice(["act"] * 6 + ["undo", "undo", "accept", "redo"]):
                case "act":
                    seat = chance.choice(table.state.to_act)
                    actions.act(store, game, calls[seat], [chance.choice(legal_actions(table.state, seat))])
                case "undo":
                    undo.undo(store, game, calls[seat], to_ply=max(0, table.ply - chance.randint(1, 5)))
                case "accept":
                    undo.accept_undo(store, game, calls[seat])
                case "redo":
                    undo.redo(store, game, calls[seat])
        except (RequestError, Refusal):
            continue
        after = load(store, game)
        moves = store.logs.history(after).moves[: after.ply]

        def is_spared(new, index, seat=seat, is_undo=after.ply < table.ply):
            """Its bank is as it was at an earlier move, which for the undoer has been running ever since."""
            return policy == "consent" and is_undo and (index != seat or new["running_since"] or new["first_turn"])

        for index, (old, new) in enumerate(zip(table.clock.banks, after.clock.banks, strict=True)):
            assert new["turns"] == sum(move.seat == index for move in moves) // 3
            gain = round(new["time_left"] - old["time_left"] - 10 * (new["turns"] - old["turns"]), 6)
            assert gain <= 0 or is_spared(new, index)
            assert new["time_left"] <= 100 + 10 * new["turns"]
            assert bool(new["deadline"]) == (index in after.state.to_act)


@pytest.mark.parametrize("is_recorded", [True, False], ids=["after the next heartbeat", "before it"])
def test_an_outage_takes_nothing_from_a_bank(store, skip_ahead, is_recorded):
    game, calls = past_first_turns(store)
    skip_ahead(5)
    skip_ahead(40, api="back" if is_recorded else "down")
    actions.act(store, game, calls[0], [Upgrade("1")])
    assert seconds_left(store, game) == 105
    skip_ahead(5)
    actions.act(store, game, calls[0], [Upgrade("1")] * 2)
    assert banks(store, game) == [110, 110]


def test_an_outage_over_the_deadline_leaves_time_to_reconnect(store, skip_ahead):
    game, calls = past_first_turns(store)
    skip_ahead(108)
    skip_ahead(500, api="back")
    assert (outs(store, game), seconds_left(store, game)) == ([None, None], 10)
    skip_ahead(7)
    end_turn(store, game, calls[0])
    assert banks(store, game) == [13, 110]


def test_a_restored_game_has_the_time_that_it_had(store, skip_ahead, redis_url):
    game, _ = past_first_turns(store)
    backups = Backups(redis_url)
    lines = list(backups.dump(store))
    skip_ahead(5000)
    restored = backups.restore(lines)
    restored.redis.call("SET", restored.keys.per_tag("heartbeat", 0), time.time())
    for _ in range(2):  # The first puts the deadline back on the schedule.
        sweep(restored)
    assert (outs(restored, game), seconds_left(restored, game)) == ([None, None], 110)


def test_a_fork_and_a_rematch_start_with_full_banks(store, skip_ahead):
    game, calls = past_first_turns(store)
    skip_ahead(50)
    end_turn(store, game, calls[0])
    fork = lifecycle.fork_game(store, game, Caller())["game"]
    assert (fork["clock"], banks(store, fork["id"])) == (CLOCK, [100, 100])
    assert seconds_left(store, fork["id"]) == limits.FIRST_TURN_SECONDS
    assert lifecycle.fork_game(store, game, Caller(), clock=None)["game"]["deadline"] is None
    actions.resign(store, game, calls[0])
    rematch = [seats.rematch(store, game, call) for call in calls][-1]["game"]
    assert (rematch["clock"], rematch["status"], banks(store, rematch["id"])) == (CLOCK, "active", [100, 100])


@pytest.mark.parametrize("seconds", [50, 105])
def test_the_time_in_a_backup_costs_nothing_though_the_restoring_server_was_up(store, redis_url, skip_ahead, seconds):
    game, calls = past_first_turns(store)
    before, lines = banks(store, game), list(Backups(redis_url).dump(store))
    store.redis.client.delete(*(store.keys.of(part, game) for part in ("game", "log")))
    skip_ahead(seconds + 6)
    Backups(redis_url).restore(lines, into=store)
    sweep(store)
    actions.act(store, game, calls[0], [Upgrade("1")] * 3)
    assert banks(store, game)[0] > before[0]
