"""A game's news reaches its players exactly once, wherever a process dies."""

import pytest

from projectl.domain import limits
from projectl.domain.errors import RequestError, UnavailableError
from projectl.services.auth import Caller
from projectl.services.background.retention import delete_older_than
from projectl.services.background.sweeper import sweep
from projectl.services.event_stream import Cursor
from projectl.services.games import actions, seats
from projectl.services.games import lifecycle as games
from projectl.services.players import accounts, queries
from projectl.services.tokens import check_token, hash_token
from projectl.settings import Settings
from projectl.store import Store, backup
from tests.support.stores import end_turn, fresh_store

DAY = 86400


def sign_up(store, name):
    token = accounts.create_player(store, Caller(), name)["token"]
    return Caller(hash_token(token), token, check_token(store, token, hash_token(token)))


def feed(store, caller, after=0):
    return [
        event.split(b'"type":"')[1].split(b'"')[0].decode()
        for event in queries.feed(store, caller).read(after, 99).events
    ]


@pytest.fixture
def match(store):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    game = games.create_game(store, ann, seats=[{"player": "ann"}, {"player": "bob"}], rated=True)["game"]["id"]
    seats.join(store, game, bob)
    sweep(store)
    return game, ann, bob


def another_process(store, redis_url):
    return Store(Settings(redis_url, key_prefix=store.keys.prefix))


def die_after(monkeypatch, store, deliveries):
    deliver, left = store.outbox._deliver_one, iter(range(deliveries))

    def deliver_or_die(*arguments):
        if next(left, None) is None:
            raise UnavailableError
        deliver(*arguments)

    monkeypatch.setattr(store.outbox, "_deliver_one", deliver_or_die)


@pytest.mark.parametrize("deliveries", [0, 1, 2])
def test_a_result_counts_once_wherever_its_process_dies(store, match, deliveries, monkeypatch, skip_ahead, redis_url):
    game, ann, bob = match
    end_turn(store, game, ann)
    die_after(monkeypatch, store, deliveries)
    actions.resign(store, game, ann)
    for _ in range(2):
        skip_ahead(4)
        sweep(another_process(store, redis_url))
    assert [queries.get_me(store, each)["rated_games"] for each in (ann, bob)] == [1, 1]
    assert (feed(store, ann), feed(store, bob)) == (
        ["started", "your_turn", "finished"],
        ["invited", "started", "your_turn", "finished"],
    )


def test_a_later_commit_delivers_what_was_left_first(store, match, monkeypatch, redis_url):
    game, ann, bob = match
    die_after(monkeypatch, store, 0)
    end_turn(store, game, ann)
    survivor = another_process(store, redis_url)
    actions.resign(survivor, game, bob)
    assert feed(store, bob) == ["invited", "started", "your_turn", "finished"]
    sweep(survivor)
    assert not list(store.scan("outbox"))


def test_a_deletion_is_told_once(store, match, skip_ahead, redis_url):
    _, ann, bob = match
    game = games.create_game(store, ann, seats=[{"player": "ann"}, {"player": "bob"}])["game"]["id"]
    games.delete_game(store, game, ann)
    skip_ahead(4)
    sweep(another_process(store, redis_url))
    assert feed(store, bob, 2) == ["invited", "deleted"] and len(queries.my_games(store, bob, 9)["games"]) == 1


def test_a_backup_holds_players_and_the_news_on_its_way(store, match, monkeypatch, redis_url):
    game, ann, bob = match
    end_turn(store, game, ann), end_turn(store, game, bob)
    die_after(monkeypatch, store, 1)
    actions.resign(store, game, bob)
    restored = fresh_store(redis_url)
    lines = list(backup.dump(Settings(redis_url, key_prefix=store.keys.prefix)))
    assert backup.load(Settings(redis_url, key_prefix=restored.keys.prefix), lines) == (3, 0, 0)
    sweep(restored)
    assert check_token(restored, bob.token, bob.token_hash).name == "bob"
    board = [
        (each["name"], each["rated_games"])
        for each in queries.leaderboard(restored, None, 99)["players"]
        if not each["bot"]
    ]
    assert board == [("ann", 1), ("bob", 1)] and feed(restored, bob)[-1] == "finished"
    assert [each["id"] for each in queries.my_games(restored, bob, 9, "finished")["games"]] == [game]
    taken = fresh_store(redis_url)
    sign_up(taken, "ANN")
    assert backup.load(Settings(redis_url, key_prefix=taken.keys.prefix), lines) == (2, 1, 0)


def test_a_client_that_comes_back_too_late_is_told(store, match):
    game, ann, bob = match
    key = store.keys.of("feed", bob.player.id)
    store.redis.call("RPUSH", key, *[store.redis.call("LINDEX", key, -1)] * (limits.FEED_EVENTS - 2))
    store.redis.call("HSET", store.keys.of("player", bob.player.id), "feed", limits.FEED_EVENTS)
    end_turn(store, game, ann)
    read = queries.feed(store, bob).read
    assert Cursor(0).is_lost(read(0, 9)) and not Cursor(1).is_lost(read(1, 9))
    assert feed(store, bob, limits.FEED_EVENTS) == ["your_turn"]


def test_retention_takes_old_games_from_the_lists_and_then_idle_players(store, match, skip_ahead, monkeypatch):
    game, ann, bob = match
    actions.resign(store, game, ann)
    skip_ahead(8 * DAY)
    monkeypatch.setattr("projectl.services.tokens._trusted", {})
    check_token(store, ann.token, ann.token_hash)
    assert delete_older_than(store, 7) == 2
    sweep(store)
    assert feed(store, ann)[-1] == "deleted" and queries.my_games(store, ann, 9)["games"] == []
    with pytest.raises(RequestError, match="not_found"):
        queries.get_player(store, "bob")
    assert list(store.scan("player")) == list(store.scan("feed")) == [ann.player.id] and sign_up(store, "bob") != bob
