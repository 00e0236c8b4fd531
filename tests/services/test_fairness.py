"""No client can make the others wait: the workers' lanes, the cost of a long game, and the standings."""

from contextvars import copy_context

from projectl.compute import pacing
from projectl.domain import history
from projectl.engine import Upgrade, public_view
from projectl.services.auth import Caller, hash_token
from projectl.services.background.bot_turns import advance_game
from projectl.services.background.sweeper import sweep
from projectl.services.games import actions, queries, undo
from projectl.services.games import lifecycle as games
from projectl.services.tournaments import lifecycle
from projectl.services.tournaments import queries as tournaments
from tests.support.api import position_of
from tests.support.games import long_record
from tests.support.stores import create, end_turn, load, take_jobs


def bot_games(store, client, count, bot="greedy"):
    seats = [{"bot": bot}] * 2
    return [games.create_game(store, Caller(client=client), seats=seats)["game"]["id"] for _ in range(count)]


def test_workers_serve_clients_in_turn(store):
    heavy, light = bot_games(store, "heavy", 20), bot_games(store, "light", 2)
    assert store.queues.depths() == {"live": 0, "bulk": 22}
    assert [take_jobs(store) for _ in range(3)] == [[heavy[0], light[0]], [heavy[1], light[1]], [heavy[2]]]


def test_a_clients_quick_bots_do_not_wait_for_its_slow_ones(store):
    slow, quick = bot_games(store, "one", 5, "expert"), bot_games(store, "one", 1)
    assert take_jobs(store) == [slow[0], quick[0]]


def test_a_lane_whose_job_is_lost_moves_on(store, skip_ahead):
    made = bot_games(store, "one", 3)
    store.queues.queues_for_worker()[1].empty()
    skip_ahead(4)
    sweep(store)
    assert sorted(game for _ in range(4) for game in take_jobs(store)) == sorted(made)


def test_a_long_backlog_is_looked_at_no_more_often_than_a_short_one(store, skip_ahead):
    bot_games(store, "one", 600)
    skip_ahead(4)
    assert sweep(store) == 600
    skip_ahead(4)
    assert sweep(store) < 60


def test_replay_and_undo_take_a_few_steps_however_long_the_game(store, monkeypatch):
    created = games.import_record(store, Caller(), long_record(600))
    game, caller = created["game"]["id"], Caller(hash_token(created["seat_tokens"][1]))
    states = [step.state for step in store.logs.history(load(store, game)).replay(600)]
    queries.game_at(store, load(store, game), 599)
    applied, apply = [], history.apply
    monkeypatch.setattr(history, "apply", lambda *arguments: applied.append(1) or apply(*arguments))
    for ply in (1, 311, 599):
        assert position_of(queries.game_at(store, load(store, game), ply)) == public_view(states[ply - 1])
    undo.undo(store, game, caller, to_ply=590)
    assert len(applied) < 50


def test_a_kept_log_follows_undo_and_other_lines_of_play(store):
    game, callers = create(store, {}, {}, undo="free", rules={"pieces_per_shape": 99})
    for turn in range(9):
        end_turn(store, game, callers[turn % 2])
    before = load(store, game)
    old_position = queries.game_at(store, before, 24)
    undo.undo(store, game, callers[0], to_ply=12)
    actions.act(store, game, callers[0], [Upgrade("3L", "2")])
    for turn in range(4):
        left = load(store, game).state.players[turn % 2].actions_left
        actions.act(
            store, game, callers[turn % 2], [Upgrade(*each) for each in [("2", "1"), ("1", "2"), ("2", "1")][:left]]
        )
    assert position_of(queries.game_at(store, load(store, game), 24)) == load(store, game).position.view
    assert queries.game_at(store, before, 24) == old_position


def test_long_work_pauses_only_where_it_is_paced(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(pacing.time, "perf_counter", lambda: next(ticks) / 10_000)

    def pauses():
        pacer = pacing.Pacer()
        assert list(pacing.paced(range(100))) == list(range(100))
        return pacer.pauses

    items = range(3)
    assert 10 < copy_context().run(pauses) < 30 and pacing.paced(items) is items


def test_standings_read_each_result_once(store, monkeypatch):
    choices = {"bots": ["random"] * 2, "games": 12, "rules": {"max_rounds": 1}}
    tournament = lifecycle.create_tournament(store, Caller(), **choices)["tournament"]["id"]
    read, outcomes = [], store.tournaments.outcomes
    monkeypatch.setattr(store.tournaments, "outcomes", lambda each, new: read.extend(new) or outcomes(each, new))
    monkeypatch.setattr("projectl.compute.time_slice._SLICE_SECONDS", 0)
    while (shown := tournaments.get_tournament(store, tournament))["status"] == "running":
        assert [row["games"] for row in shown["standings"]] == [shown["played"]] * 2
        advance_game(store, *take_jobs(store))
    assert sorted(read) == list(range(12))


def outside_tournament(store, **choices):
    created = lifecycle.create_tournament(store, Caller(), bots=[{"name": "a"}, {"name": "b"}], games=8, **choices)
    callers = [Caller(hash_token(token)) for token in created["entrant_tokens"]]
    return created["tournament"]["id"], callers, Caller(hash_token(created["owner_token"]))


def test_an_entrant_gets_no_more_games_at_once_than_it_plays(store):
    tournament, (a, b), _ = outside_tournament(store)
    lifecycle.pending_games(store, tournament, a, games_at_once=5)
    lifecycle.pending_games(store, tournament, b)
    assert store.tournaments.get(tournament).open == [0]
    lifecycle.pending_games(store, tournament, b, games_at_once=3)
    assert store.tournaments.get(tournament).open == [0, 1, 2]


def test_a_cancelled_tournaments_count_standings_list_and_records_agree(store):
    tournament, callers, owner = outside_tournament(store)
    for caller in callers:
        lifecycle.pending_games(store, tournament, caller, games_at_once=3)
    spec = store.tournaments.get(tournament).spec
    actions.resign(store, spec.game_id(1), callers[0])
    advance_game(store, spec.game_id(1))
    actions.resign(store, spec.game_id(0), callers[0])
    lifecycle.cancel_tournament(store, tournament, owner)
    advance_game(store, spec.game_id(0))
    shown = tournaments.get_tournament(store, tournament)
    assert shown["played"] == len(list(tournaments.records_of(store, store.tournaments.get(tournament)))) == 1
    for status, listed in ((None, [spec.game_id(1)]), ("finished", [spec.game_id(1)]), ("active", [])):
        assert [game["id"] for game in tournaments.list_games(store, tournament, status, None, 9)["games"]] == listed
    forfeits = {row["name"]: (row["games"], row["forfeits"], row["forfeit_causes"]) for row in shown["standings"]}
    assert forfeits == {"a": (1, 1, [{"cause": "resign", "count": 1}]), "b": (1, 0, [])}
