"""A process reads a game, and a failover takes back what it read before it has acted on it."""

import time

import pytest

from projectl.engine import Upgrade
from projectl.services.auth import Caller
from projectl.services.background.bot_turns import advance_game
from projectl.services.games import actions
from projectl.services.games.transaction import GameTransaction
from projectl.services.tournaments import lifecycle, progress
from projectl.settings import Settings
from projectl.store import Store, UnavailableError
from tests.support.processes import Redis
from tests.support.stores import create, fresh_store, load


@pytest.fixture
def store(redis_url):
    return fresh_store(redis_url)


def rollback_to_now(store, game):
    keys = [store.keys.of(kind, game) for kind in ("game", "log")]
    dumps = {key: store.redis.client.dump(key) for key in keys}

    def roll_back():
        time.sleep(0.002)  # Events have their times in milliseconds, and no failover is quicker than one.
        for key, dump in dumps.items():
            store.redis.client.restore(key, 0, dump, replace=True)

    return roll_back


def test_a_commit_on_a_lost_version_is_refused_though_the_log_is_as_long_again(store):
    game, callers = create(store, {}, {})
    roll_back = rollback_to_now(store, game)
    actions.act(store, game, callers[0], [Upgrade("1")])
    stale = GameTransaction(store, load(store, game))
    roll_back()
    acknowledged = actions.act(store, game, callers[0], [Upgrade("2", "1")]).game

    assert acknowledged.version == stale.game.version
    stale.play(0, Upgrade("1"))
    assert not stale.commit()
    assert load(store, game).state == acknowledged.state


def test_a_lost_ending_is_not_packed_over_the_real_one(store):
    game, callers = create(store, {}, {})
    roll_back = rollback_to_now(store, game)
    lost = actions.resign(store, game, callers[0]).game
    events = store.logs.read(game, 0, 100).events
    roll_back()
    acknowledged = actions.resign(store, game, callers[1]).game

    assert acknowledged.version == lost.version
    assert store.packer.pack([(lost, events)]) == 0
    assert load(store, game).state == acknowledged.state


@pytest.mark.parametrize("counter", ["sweeper", "job"])
def test_a_tournament_does_not_count_a_finish_that_no_replica_has(start, monkeypatch, counter):
    url = start(Redis).url
    store, guarded = Store(Settings(url)), Store(Settings(url, min_replicas=1))
    created = lifecycle.create_tournament(store, Caller(), bots=["random"] * 2, games=2, rules={"max_rounds": 1})
    spec = store.tournaments.get(created["tournament"]["id"]).spec
    with monkeypatch.context() as patch:
        patch.setattr("projectl.services.background.bot_turns.count_game", lambda *_, **__: None)
        while not load(store, spec.game_id(0)).position.is_over:
            advance_game(store, spec.game_id(0))

    guarded.tournaments = store.tournaments  # As on a cluster, where the tournament's own node takes writes.
    with pytest.raises(UnavailableError):
        progress.recover(guarded, spec.id) if counter == "sweeper" else advance_game(guarded, spec.game_id(0))
    assert store.tournaments.get(spec.id).played == 0
