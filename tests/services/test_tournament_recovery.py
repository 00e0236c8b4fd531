from projectl.services.auth import Caller
from projectl.services.background.bot_turns import advance_game
from projectl.services.background.sweeper import sweep
from projectl.services.tournaments import lifecycle, progress
from projectl.services.tournaments.queries import get_tournament
from projectl.store.queues import Lane
from tests.support.stores import load, take_jobs


def begin(store, games):
    created = lifecycle.create_tournament(store, Caller(), bots=["random"] * 2, games=games, rules={"max_rounds": 1})
    spec = store.tournaments.get(created["tournament"]["id"]).spec
    return spec, [spec.game_id(index) for index in range(games)]


def play_out(store, game):
    while not load(store, game).position.is_over:
        advance_game(store, game)


def test_a_game_reported_many_times_counts_once(store, monkeypatch):
    monkeypatch.setattr("projectl.compute.time_slice._SLICE_SECONDS", 0)
    spec, games = begin(store, 10)
    play_out(store, games[0])
    for _ in range(3):
        advance_game(store, games[0])
    assert get_tournament(store, spec.id)["played"] == 1
    assert store.tournaments.get(spec.id).open == [1, 2, 3, 4]


def test_the_sweeper_counts_a_game_whose_worker_died_before_reporting_it(store, monkeypatch):
    spec, games = begin(store, 2)
    monkeypatch.setattr("projectl.services.background.bot_turns.count_game", lambda *_, **__: None)
    for game in games:
        play_out(store, game)
    assert get_tournament(store, spec.id)["played"] == 0
    sweep(store)
    assert get_tournament(store, spec.id)["status"] == "finished"


def test_the_sweeper_starts_again_a_game_that_is_missing_or_damaged(store):
    spec, games = begin(store, 4)
    store.games.discard(games[0])
    store.redis.call("HSET", store.keys.of("game", games[1]), "snapshot", "{")
    store.redis.call("DEL", store.keys.of("game", games[2]))
    sweep(store)
    for game in games:
        play_out(store, game)
    assert get_tournament(store, spec.id)["played"] == 4


def test_a_job_with_time_left_plays_the_next_games_itself(store, monkeypatch):
    monkeypatch.setattr("projectl.compute.time_slice._SLICE_SECONDS", 60)
    spec, games = begin(store, 10)
    advance_game(store, games[0])
    assert store.tournaments.get(spec.id).open == [1, 2, 3]
    assert all(load(store, game).position.is_over for game in games[4:])
    assert [game for _ in range(5) for game in take_jobs(store)] == games[:4]


def test_a_job_gives_way_to_a_person_s_game(store, monkeypatch):
    monkeypatch.setattr("projectl.compute.time_slice._SLICE_SECONDS", 60)
    monkeypatch.setattr("projectl.compute.time_slice._LOOK_SECONDS", -1)
    _, games = begin(store, 10)
    store.queues.enqueue(Lane("live", "quick", ""), "0" * 32)
    advance_game(store, games[0])
    assert load(store, games[0]).ply == 3


def test_the_sweeper_starts_a_game_whose_worker_died_before_storing_it(store, monkeypatch):
    monkeypatch.setattr("projectl.compute.time_slice._SLICE_SECONDS", 60)
    monkeypatch.setattr("projectl.services.background.bot_turns.count_game", _claim_and_die)
    spec, games = begin(store, 6)
    advance_game(store, games[0])
    assert 4 in store.tournaments.get(spec.id).open and store.games.find(games[4]) is None
    sweep(store)
    assert load(store, games[4]).status == "active"


def _claim_and_die(store, table, take_next):
    progress.count_game(store, table, take_next)
