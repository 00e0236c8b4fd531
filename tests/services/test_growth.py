"""What keeps the store from growing for ever: the limit on a log, and retention."""

import pytest

from projectl.domain import limits
from projectl.domain.errors import RequestError
from projectl.engine import Upgrade
from projectl.services.auth import Caller
from projectl.services.background.bot_turns import advance_game
from projectl.services.background.retention import delete_older_than
from projectl.services.games import actions, queries, undo
from projectl.services.tournaments import lifecycle
from tests.support.stores import create, end_turn, load, take_jobs

DAY = 86400


def test_a_long_log_refuses_undo_and_redo_but_never_play(store, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS_FOR_UNDO", 10)
    game, calls = create(store, {}, {})
    actions.act(store, game, calls[0], [Upgrade("1")])
    for step in [undo.undo, undo.redo] * 3 + [undo.undo]:
        step(store, game, calls[0])
    for step in (undo.redo, undo.undo):
        with pytest.raises(RequestError, match="limit_reached"):
            step(store, game, calls[0])
    assert end_turn(store, game, calls[0]).version == 13


def test_retention_deletes_what_has_been_idle_and_leaves_no_key_of_it(store, skip_ahead):
    old, _ = create(store, {}, {}, visibility="public")
    touched, calls = create(store, {}, {}, visibility="public")
    on_the_clock, _ = create(store, {}, {}, turn_seconds=20 * DAY)
    choices = {"bots": ["random"] * 2, "games": 2, "rules": {"max_rounds": 1}}
    finished = lifecycle.create_tournament(store, Caller(), **choices)["tournament"]["id"]
    while store.tournaments.get(finished).status == "running":
        for game in take_jobs(store):
            advance_game(store, game)
    running = lifecycle.create_tournament(store, Caller(), **choices)["tournament"]["id"]
    skip_ahead(6 * DAY)
    end_turn(store, touched, calls[0])
    assert delete_older_than(store, 7) == 0
    skip_ahead(2 * DAY)
    assert delete_older_than(store, 7) == 2
    assert load(store, old) is None and load(store, on_the_clock)
    assert store.listings.highest("public:all", None, 9)[0].endswith(touched)
    assert [game["id"] for game in queries.list_public(store, None, None, 1)["games"]] == [touched]
    assert set(store.scan("tournament")) == {running} and len(set(store.scan("log"))) == 4
    assert not list(store.scan("results"))
