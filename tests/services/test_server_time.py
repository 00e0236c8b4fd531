"""Machines whose clocks differ, and a server with nothing to do."""

import time

import pytest

from projectl.domain.times import parse_time
from projectl.engine import Upgrade
from projectl.services.auth import Caller
from projectl.services.background.packing import pack_due_games
from projectl.services.background.sweeper import sweep
from projectl.services.games import actions, lifecycle
from projectl.services.players import accounts
from projectl.services.tokens import hash_token
from projectl.settings import Settings
from projectl.store import Store, earliest, server_time
from projectl.store.redis.node import Node
from projectl.store.schedule import Due
from tests.support.stores import create, load


@pytest.fixture
def other(store, redis_url):
    """Another process on the same store."""
    return Store(Settings(redis_url, key_prefix=store.keys.prefix))


@pytest.fixture
def skew(monkeypatch):
    real = time.time
    monkeypatch.setattr(server_time, "_offset", 0.0)
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


@pytest.mark.parametrize("seconds", [-3000, 3000])
def test_a_process_with_a_wrong_clock_gives_a_seat_its_whole_turn_and_no_more(store, skew, seconds):
    skew(seconds)
    server_time.sync(store.redis)
    game, _ = create(store, {}, {}, turn_seconds=1000)
    assert parse_time(load(store, game).clock.deadline) - store.redis.call("TIME")[0] == pytest.approx(1000, abs=100)


def test_a_right_clock_is_left_alone(store, skew):
    server_time.sync(store.redis)
    assert abs(server_time._offset) < 1e-5


def test_news_that_is_delivered_again_counts_once_though_the_clock_went_back(store, other, skew, redis_url):
    token = accounts.create_player(store, Caller(), "ann")["token"]
    ann = Caller(hash_token(token), token)
    ann.authenticate(store)
    game = lifecycle.create_game(store, ann, seats=[{"player": "ann"}])["game"]["id"]
    for process, seconds in ((store, 100), (other, 0), (store, 100), (other, 0)):
        skew(seconds)
        actions.act(process, game, ann, [Upgrade("1")] * 3)
    Store(Settings(redis_url, key_prefix=store.keys.prefix)).outbox.recover(game)
    feed = store.players.read_feed(ann.player.id, ann.token_hash, 0, 100).events
    assert sum(b"your_turn" in event for event in feed) == 5
    times = [event["at"] for event in store.logs.history(load(store, game)).events()]
    assert times == sorted(times)


@pytest.fixture
def rest(store, monkeypatch):
    """Lets some time pass with two looks at the schedule and one for packing, and gives the commands of the last."""
    sent, ask_many, ask = [], Node.ask_many, Node.ask
    monkeypatch.setattr(Node, "ask_many", lambda *given: sent.extend(given[2]) or ask_many(*given))
    monkeypatch.setattr(Node, "ask", lambda *given: sent.append(given[2:]) or ask(*given))
    monkeypatch.setattr(earliest, "_FULL_LOOK_SECONDS", 10_000)

    def rest(seconds):
        for _ in range(3):
            monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic: now() + seconds / 3)
            sent.clear()
            sweep(store), pack_due_games(store), store.uptime.beat(store.schedule.earliest.tags_in_use())
        return [command[0] for command in sent]

    return rest


def test_an_idle_process_asks_one_question_a_pass_and_writes_nothing(store, rest):
    game, callers = create(store, {}, {})
    actions.resign(store, game, callers[0])
    assert rest(60) == ["MGET", "MGET"]


def test_an_idle_process_learns_of_anothers_clock_keeps_a_heartbeat_and_enforces_it(store, other, rest, skip_ahead):
    rest(60)
    game, _ = create(other, {}, {}, turn_seconds=1000)
    assert rest(60) == ["MGET", "MGET", "EVAL"]
    skip_ahead(1001)
    assert sweep(store) == 1 and load(store, game).state.players[0].out == "timeout"


def test_what_was_scheduled_without_a_mark_is_found_by_the_next_full_look(store, rest):
    rest(60)
    store.redis.call("ZADD", store.keys.due(0), 1, Due.CLOCK.member("0" * 32))
    rest(3 * 10_001)
    assert not store.redis.call("EXISTS", store.keys.due(0))


def test_the_rest_before_a_clock_started_is_no_outage(store, skip_ahead):
    game, _ = create(store, {}, {}, turn_seconds=100)
    started = parse_time(load(store, game).progress.created_at)
    store.redis.call("ZADD", store.keys.per_tag("outages", 0), started + 0.5, f"{started - 900} {started + 0.5}")
    skip_ahead(101)
    sweep(store)
    assert load(store, game).state.players[0].out == "timeout"
