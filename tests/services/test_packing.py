import gzip
import json
import time
from pathlib import Path

import pytest

from projectl.domain.errors import CorruptDataError
from projectl.engine import Upgrade
from projectl.services.auth import Caller
from projectl.services.background.bot_turns import advance_game
from projectl.services.background.packing import pack_due_games, upgrade
from projectl.services.background.retention import delete_older_than
from projectl.services.games import actions, queries, seats, undo
from projectl.services.games import lifecycle as games
from projectl.services.games.serializers import game_json
from projectl.services.tokens import hash_token
from projectl.services.tournaments import lifecycle
from projectl.services.tournaments.progress import recover
from projectl.settings import Settings
from projectl.store import Store, backup
from projectl.store.idempotency import KEY_SECONDS
from tests.support.stores import create, end_turn, fresh_store, load, take_jobs

DAY = KEY_SECONDS + 1


def is_packed(store, game):
    return not store.redis.call("EXISTS", store.keys.of("log", game))


def everything(store, game_id):
    game = load(store, game_id)
    pages = [store.logs.read(game_id, after, 7) for after in (0, 3, game.version - 1, game.version, game.version + 5)]
    positions = [queries.game_at(store, game, ply) for ply in range(game.ply + 1)]
    return game, pages, positions, queries.record_json(store, game), queries.list_public(store, "finished", None, 5)


def play_bots(store, **choices):
    game, _ = create(store, {"bot": "greedy"}, {"bot": "greedy"}, **choices)
    while not load(store, game).position.is_over:
        advance_game(store, game)
    return game


def settings_of(store, redis_url):
    return Settings(redis_url, key_prefix=store.keys.prefix)


def test_a_finished_game_is_packed_after_a_day_and_reads_as_before(store, skip_ahead, redis_url):
    game = play_bots(store, seed=1, visibility="public")
    before = everything(store, game)
    assert pack_due_games(store) == 0
    skip_ahead(DAY)
    assert pack_due_games(store) == 1 and is_packed(store, game)
    assert store.redis.call("MEMORY", "USAGE", store.keys.of("game", game)) <= 4096
    another_process, restored = Store(settings_of(store, redis_url)), fresh_store(redis_url)
    lines = list(backup.dump(settings_of(store, redis_url)))
    assert backup.load(settings_of(restored, redis_url), lines) == (1, 0, 0)
    for reader in (store, another_process, restored):
        after = everything(reader, game)
        assert (game_json(after[0]), *after[1:]) == (game_json(before[0]), *before[1:])
    assert games.fork_game(store, game, Caller(), ply=10)["game"]["ply"] == 10
    assert delete_older_than(store, 1) == 1 and load(store, game) is None


def test_a_packed_game_reopens_and_is_packed_again(store, skip_ahead):
    game, callers = create(store, {}, {}, undo="free")
    end_turn(store, game, callers[0])
    actions.resign(store, game, callers[1])
    skip_ahead(DAY)
    pack_due_games(store)
    assert undo.undo(store, game, callers[1]).game.status == "active" and not is_packed(store, game)
    skip_ahead(DAY)
    assert pack_due_games(store) == 0
    actions.resign(store, game, callers[0])
    skip_ahead(DAY)
    assert pack_due_games(store) == 1
    callers[0].token = "secret"
    rematch = seats.rematch(store, game, callers[0])["game"]["id"]
    skip_ahead(DAY)
    assert pack_due_games(store) == 1 and load(store, game).progress.rematch == rematch


def test_a_game_that_changes_while_it_is_being_packed_is_left_alone(store, skip_ahead, monkeypatch):
    game, callers = create(store, {}, {}, undo="free")
    actions.resign(store, game, callers[1])
    skip_ahead(DAY)
    pack = store.packer.pack
    monkeypatch.setattr(store.packer, "pack", lambda games: undo.undo(store, game, callers[1]) and pack(games))
    assert pack_due_games(store) == 0 and end_turn(store, game, callers[0]).ply == 3


def test_a_packer_that_is_killed_leaves_the_game_for_the_next(store, skip_ahead):
    game = play_bots(store, rules={"max_rounds": 1})
    skip_ahead(DAY)
    assert store.packer.claim(time.time(), 9) == [game]
    assert pack_due_games(store) == 0 and not is_packed(store, game)
    skip_ahead(100)
    assert pack_due_games(store) == 1


def test_a_tournaments_game_is_packed_at_once_and_still_answers_a_repeat(store):
    created = lifecycle.create_tournament(store, Caller(), bots=[{"name": "mine"}, "random"], games=2)
    tournament, caller = created["tournament"]["id"], Caller(hash_token(created["entrant_tokens"][0]))
    while not (pending := lifecycle.pending_games(store, tournament, caller)["pending"]):
        advance_game(store, *take_jobs(store))
    game = pending[0]["game_id"]
    repeated = Caller(caller.token_hash, idempotency_key="k", fingerprint="f")
    first = actions.act(store, game, repeated, [Upgrade("1")])
    actions.resign(store, game, caller)
    assert pack_due_games(store) == 1
    again = actions.act(store, game, repeated, [Upgrade("1")])
    assert (game_json(again.game), again.events) == (game_json(first.game), first.events)
    recover(store, tournament)
    assert store.tournaments.get(tournament).played == 1 and is_packed(store, game)


def test_the_first_releases_games_are_packed_too(store, skip_ahead):
    then = json.loads(gzip.decompress((Path(__file__).parents[1] / "fixtures/redis/format-1.json.gz").read_bytes()))
    for key, stored in then["keys"].items():
        key, value = key.replace("projectl", store.keys.prefix, 1), stored["value"]
        if ":game:" in key or ":log:" in key:
            store.redis.call(*(("RPUSH", key, *value) if ":log:" in key else ("HSET", key, *sum(value.items(), ()))))
    finished = [game for game in store.scan("game") if load(store, game).status == "finished"]
    records = [queries.record_json(store, load(store, game)) for game in finished]
    assert not store.format.is_upgraded()
    upgrade(store)
    skip_ahead(DAY)
    assert store.format.is_upgraded() and pack_due_games(store) == len(finished) > 2
    for game in finished:
        store.logs._kept.discard(game)
    assert [queries.record_json(store, load(store, game)) for game in finished] == records


def test_a_damaged_packed_game_is_reported(store, skip_ahead):
    game = play_bots(store, rules={"max_rounds": 1})
    skip_ahead(DAY)
    pack_due_games(store)
    store.redis.call("HSET", store.keys.of("game", game), "packed", b"\x78\x9c")
    with pytest.raises(CorruptDataError):
        load(store, game)
