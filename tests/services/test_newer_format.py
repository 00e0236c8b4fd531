"""What a later release has stored is sound: this one may refuse to read it, and leaves it as it is."""

import subprocess
import sys
import threading
import time

import pytest

from projectl.api import create_app
from projectl.domain.errors import NewerFormatError
from projectl.services.auth import Caller
from projectl.services.background import packing
from projectl.services.background.bot_turns import advance_game
from projectl.services.background.retention import delete_older_than
from projectl.services.background.sweeper import HANDLERS, sweep
from projectl.services.games import actions, lifecycle
from projectl.services.players import accounts
from projectl.services.tournaments import lifecycle as tournaments
from projectl.services.tournaments.progress import recover
from projectl.settings import Settings
from projectl.store.keys import tag_of
from projectl.store.schedule import Due
from tests.support.stores import create

NEWER = b'{"format": 99}'


def write_newer(store, game_id):
    store.redis.call("HSET", store.keys.of("game", game_id), "snapshot", NEWER)


def snapshot(store, game_id):
    return store.redis.call("HGET", store.keys.of("game", game_id), "snapshot")


def tournament(store):
    made = tournaments.create_tournament(store, Caller(), bots=["random"] * 2, games=2)
    return store.tournaments.get(made["tournament"]["id"]).spec


def test_reading_it_says_to_upgrade(store):
    game, _ = create(store, {}, {})
    write_newer(store, game)
    with pytest.raises(NewerFormatError, match=r"format 99.*Upgrade"):
        store.games.get(game)


def test_a_tournament_does_not_start_such_a_game_again_and_goes_on_with_the_others(store):
    spec = tournament(store)
    write_newer(store, spec.game_id(0))
    store.redis.call("DEL", store.keys.of("log", spec.game_id(0)))  # A later format may keep its log elsewhere.
    store.games.discard([spec.game_id(1)])
    recover(store, spec.id)
    assert snapshot(store, spec.game_id(0)) == NEWER and store.games.find(spec.game_id(1))


def test_a_job_for_such_a_game_uses_up_none_of_its_bot_s_tries(store):
    game, _ = create(store, {"bot": "expert"}, {})
    write_newer(store, game)
    with pytest.raises(NewerFormatError):
        advance_game(store, game)
    assert store.redis.call("HGET", store.keys.of("game", game), "tries") == b"0"


def test_in_a_newer_store_even_what_looks_corrupt_stays(store):
    spec = tournament(store)
    store.redis.call("HSET", store.keys.of("game", spec.game_id(0)), "snapshot", "no JSON")
    store.redis.call("SET", store.keys.plain("format"), 99)
    with pytest.raises(NewerFormatError):
        recover(store, spec.id)
    store.format.mark_upgraded()
    assert snapshot(store, spec.game_id(0)) == b"no JSON"
    assert store.redis.call("GET", store.keys.plain("format")) == b"99"


def test_retention_keeps_it_with_its_whole_tournament(store, skip_ahead):
    spec, (alone, _), (old, _) = tournament(store), create(store, {}, {}), create(store, {}, {})
    store.tournaments.cancel(spec.id)
    for game in (spec.game_id(1), alone):
        write_newer(store, game)
    skip_ahead(3 * 86400)
    assert delete_older_than(store, days=1) == 1 and store.games.find(old) is None
    assert store.tournaments.find(spec.id) and store.games.find(spec.game_id(0))
    assert snapshot(store, spec.game_id(1)) == snapshot(store, alone) == NEWER


def test_its_clock_and_its_packing_stay_scheduled(store, skip_ahead):
    (timed, _), (ended, callers) = create(store, {}, {}, turn_seconds=5), create(store, {}, {})
    actions.resign(store, ended, callers[0])
    for game in (timed, ended):
        write_newer(store, game)
    skip_ahead(2 * 86400)
    sweep(store)
    packing.run(store, threading.Event())
    due = store.redis.call("ZSCORE", store.keys.due(tag_of(timed)), Due.CLOCK.member(timed))
    assert due < time.time() + 5
    assert store.redis.call("ZSCORE", store.keys.per_tag("packing", tag_of(ended)), ended)


def test_a_deleted_player_is_erased_only_once_such_a_game_is_unlinked(store):
    accounts.create_player(store, Caller(), "ann")
    ann = store.players.find_by_name("ann").profile
    game = lifecycle.create_game(store, Caller(player=ann), seats=[{"player": "ann"}, {}])["game"]["id"]
    sound = snapshot(store, game)
    write_newer(store, game)
    store.players.mark_deleted(ann.id, 0)
    sweep(store)
    assert store.players.find(ann.id).is_deleted
    store.redis.call("HSET", store.keys.of("game", game), "snapshot", sound)
    accounts.finish_deletion(store, ann.id)
    assert store.players.find(ann.id) is None and store.games.get(game).seats[0].player is None


def test_the_sweeper_handles_every_kind_and_leaves_those_of_a_later_release(store):
    assert list(HANDLERS) == list(Due)
    store.redis.call("ZADD", store.keys.due(0), 0, f"raffle:{'0' * 32}")
    assert sweep(store) == 0 and store.redis.call("ZCARD", store.keys.due(0)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["worker"], ["backup", "-"]], ids=lambda words: words[0])
def test_no_command_starts_on_a_newer_store(store, redis_url, command):
    store.redis.call("SET", store.keys.plain("format"), 99)
    flags = ["--redis-url", redis_url, "--key-prefix", store.keys.prefix]
    done = subprocess.run([sys.executable, "-m", "projectl", *command, *flags], capture_output=True, text=True)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert "newer release" in done.stderr and "Upgrade" in done.stderr


def test_nor_does_the_app_under_another_wsgi_server(store, redis_url):
    store.redis.call("SET", store.keys.plain("format"), 99)
    with pytest.raises(NewerFormatError):
        create_app(Settings(redis_url, key_prefix=store.keys.prefix))
