import time
from contextlib import suppress
from itertools import repeat

import pytest

from projectl import analysis
from projectl.compute.children import Child, ChildIsBusy
from projectl.domain.errors import RequestError
from projectl.services import extras
from projectl.services.analysis import hints, reviews
from projectl.services.auth import Caller
from projectl.services.background.packing import pack_due_games
from projectl.services.background.sweeper import sweep
from projectl.services.games import actions, queries, undo
from projectl.services.games import lifecycle as games
from projectl.services.tournaments.lifecycle import create_tournament
from projectl.settings import Settings
from projectl.store import backup
from tests.support.stores import create, end_turn, fresh_store, load, take_jobs


@pytest.fixture
def finished(store):
    game, callers = create(store, {}, {}, undo="free")
    for seat in (0, 1, 0):
        end_turn(store, game, callers[seat])
    actions.resign(store, game, callers[1])
    return game, callers


@pytest.fixture
def one_turn_a_job(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setattr(extras, "are_loaded", lambda *_: True)
    monkeypatch.setattr("projectl.compute.time_slice._SLICE_SECONDS", 0)


def test_a_review_goes_in_pieces_survives_a_lost_job_and_is_made_once(
    store, finished, one_turn_a_job, skip_ahead, redis_url
):
    game, charged = finished[0], []
    caller = Caller(charge=lambda *arguments: charged.append(arguments))
    assert [reviews.request_review(store, game, caller)["status"] for _ in range(2)] == ["queued"] * 2
    assert charged == [("games", 1)] and take_jobs(store) == [game]
    reviews.review_some_turns(store, game)
    review = reviews.get_review(store, game, caller, 60, after=0)
    assert (review["status"], len(review["turns"]), review["total_turns"]) == ("running", 1, 4)
    take_jobs(store)
    skip_ahead(2 * 86400)
    assert pack_due_games(store) == 1 and sweep(store) == 1
    while take_jobs(store):
        reviews.review_some_turns(store, game)
    expected = analysis.review(queries.record_json(store, load(store, game))) | {"total_turns": 4}
    assert reviews.get_review(store, game, caller) == reviews.request_review(store, game, caller) == expected
    restored = fresh_store(redis_url)
    backup.load(
        Settings(redis_url, key_prefix=restored.keys.prefix),
        list(backup.dump(Settings(redis_url, key_prefix=store.keys.prefix))),
    )
    assert reviews.get_review(restored, game, caller) == expected


def test_a_game_that_is_reopened_loses_its_review(store, finished, one_turn_a_job):
    game, callers = finished
    reviews.request_review(store, game, Caller())
    reviews.review_some_turns(store, game)
    undo.undo(store, game, callers[1])
    with pytest.raises(RequestError, match="game_not_over"):
        reviews.request_review(store, game, Caller())
    actions.resign(store, game, callers[0])
    with pytest.raises(RequestError, match="not_found"):
        reviews.get_review(store, game, Caller())
    assert reviews.request_review(store, game, Caller())["turns"] == []
    games.remove_game(store, load(store, game))
    assert not list(store.scan("analysis"))


def test_without_the_extra_each_use_says_what_to_install(store, finished, monkeypatch):
    monkeypatch.setattr(analysis, "is_installed", lambda: False)
    alone, (caller, _) = create(store, {}, {"bot": "greedy"})
    for use in (
        lambda: reviews.request_review(store, finished[0], Caller()),
        lambda: reviews.get_review(store, finished[0], Caller()),
        lambda: hints.hint(store, alone, caller, None),
        lambda: create(store, {}, {"bot": "champion"}),
        lambda: create_tournament(store, Caller(), bots=["champion", {"name": "mine"}], games=2),
    ):
        with pytest.raises(RequestError, match=r"not_installed.*projectl\[sim\]"):
            use()


@pytest.mark.parametrize("fault", [ValueError, SystemExit], ids=["it raises", "it kills its worker"])
def test_a_review_that_keeps_failing_says_so_and_can_be_asked_for_again(
    store, finished, one_turn_a_job, skip_ahead, monkeypatch, fault
):
    game, tries = finished[0], []

    def fail(*_):
        tries.append(1)
        raise fault

    def work():
        for _ in range(16):
            for job in take_jobs(store):
                with suppress(SystemExit):
                    reviews.review_some_turns(store, job)
            skip_ahead(4)
            due = sweep(store)
        return reviews.get_review(store, game, Caller(), wait=60)["status"], due

    review_turn = analysis.review_turn
    monkeypatch.setattr(analysis, "review_turn", fail)
    reviews.request_review(store, game, Caller())
    assert work() == ("failed", 0) and len(tries) == reviews.TRIES
    monkeypatch.setattr(analysis, "review_turn", review_turn)
    assert reviews.request_review(store, game, Caller())["status"] == "queued"
    assert work() == ("finished", 0)


@pytest.mark.parametrize(("turn_seconds", "longest_wait", "retry_after"), [(None, 55, 1), (10, 2.5, 60), (900, 55, 60)])
def test_a_hint_that_is_not_ready_is_refused_in_time_to_move(
    store, monkeypatch, turn_seconds, longest_wait, retry_after
):
    waits = []

    def still_compiling(child, request, client, wait, in_all):
        waits.append(wait)
        raise ChildIsBusy

    monkeypatch.setattr(analysis, "is_installed", lambda: True)
    monkeypatch.setattr(Child, "ask", still_compiling)
    monkeypatch.setattr(time, "time", repeat(time.time()).__next__)
    game, (caller, _) = create(store, {}, {"bot": "greedy"}, turn_seconds=turn_seconds)
    with pytest.raises(RequestError, match="unavailable") as refusal:
        hints.hint(store, game, caller, None)
    assert waits == [pytest.approx(longest_wait, abs=0.01)] and refusal.value.retry_after == retry_after
