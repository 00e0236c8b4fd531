"""Stored data and later releases: unknown fields survive, and older formats pass through the migrations."""

import json

import pytest

from projectl.domain.game import Game
from projectl.domain.tournament import TournamentSpec
from projectl.services.auth import Caller
from projectl.services.tournaments.lifecycle import create_tournament
from projectl.store import codec
from projectl.store.idempotency import Creation
from tests.support.stores import create, end_turn, fresh_store


@pytest.fixture
def store(redis_url):
    return fresh_store(redis_url)


def stored(store, game):
    return json.loads(store.redis.call("HGET", store.keys.of("game", game), "snapshot"))


def test_a_game_with_unknown_fields_plays_on_and_keeps_them(store):
    game, callers = create(store, {}, {})
    snapshot = stored(store, game)
    snapshot["theme"] = {"color": "red"}
    snapshot["seats"][1]["avatar"] = "cat"
    store.redis.call("HSET", store.keys.of("game", game), "snapshot", json.dumps(snapshot))
    end_turn(store, game, callers[0])
    after = stored(store, game)
    assert (after["ply"], after["theme"], after["seats"][1]["avatar"]) == (3, {"color": "red"}, "cat")
    assert "avatar" not in after["seats"][0] and "unknown" not in after


def test_tournaments_and_creations_keep_unknown_fields(store):
    made = create_tournament(store, Caller(), bots=["random"] * 2, games=2)["tournament"]["id"]
    document = json.loads(codec.encode(store.tournaments.get(made).spec)) | {"prize": 1}
    document["entrants"][0]["flag"] = "cz"
    assert json.loads(codec.encode(codec.decode(json.dumps(document).encode(), TournamentSpec))) == document
    document = json.loads(codec.encode(Creation("k", "f", "i", 1, "n"))) | {"by": "ann"}
    assert json.loads(codec.encode(codec.decode(json.dumps(document).encode(), Creation))) == document


def test_an_older_format_passes_through_each_migration_in_order(store, monkeypatch):
    game, _ = create(store, {}, {})
    old, now = json.dumps(stored(store, game) | {"bot_seed": "0"}).encode(), codec.FORMAT_VERSION
    monkeypatch.setattr(codec, "FORMAT_VERSION", now + 3)
    for version, mark in ((now, "a"), (now + 2, "b")):
        step = lambda document, mark=mark: document | {"bot_seed": document["bot_seed"] + mark}  # noqa: E731
        monkeypatch.setitem(codec.MIGRATIONS, (Game, version), step)
    assert codec.decode(old, Game).secrets.bot_seed == "0ab"
