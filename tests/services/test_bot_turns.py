import pytest

from projectl.bots import BUILT_IN, Bot
from projectl.engine import Pass
from projectl.services.background.bot_turns import advance_game
from projectl.services.background.sweeper import sweep
from projectl.services.games import undo
from tests.support.stores import create, end_turn, load, take_jobs


def empty_queues(store):
    for queue in store.queues.queues_for_worker():
        queue.empty()


def test_a_job_that_runs_twice_plays_one_turn(store):
    game, calls = create(store, {}, {"bot": "greedy"})
    end_turn(store, game, calls[0])
    assert store.queues.depths() == {"live": 1, "bulk": 0}
    for _ in range(5):
        advance_game(store, game)
    assert load(store, game).ply == 6


def test_a_job_for_a_position_that_was_undone_does_nothing(store):
    game, calls = create(store, {}, {"bot": "greedy"})
    end_turn(store, game, calls[0])
    version = undo.undo(store, game, calls[0]).game.version
    advance_game(store, game)
    assert load(store, game).version == version


def test_an_undo_while_the_bot_thinks_voids_its_turn(store, monkeypatch):
    game, calls = create(store, {}, {"bot": "greedy"})
    end_turn(store, game, calls[0])

    class Interrupted(BUILT_IN["greedy"]):
        def choose(self, view, seat):
            if view["players"][seat]["actions_left"] == 1:
                undo.undo(store, game, calls[0])
            return super().choose(view, seat)

    monkeypatch.setitem(BUILT_IN, "greedy", Interrupted)
    advance_game(store, game)
    assert (load(store, game).ply, load(store, game).state.to_act) == (2, (0,))


def test_a_lost_job_is_queued_again_but_a_waiting_one_is_not(store, skip_ahead):
    create(store, {"bot": "greedy"}, {"bot": "random"})
    skip_ahead(4)
    assert sweep(store) == 1 and store.queues.depths() == {"live": 0, "bulk": 1}
    empty_queues(store)
    assert sweep(store) == 0
    skip_ahead(4)
    assert sweep(store) == 1 and store.queues.depths() == {"live": 0, "bulk": 1}


class Crashing(Bot):
    def choose(self, view, seat):
        raise RuntimeError("planted")


class Cheating(Bot):
    def choose(self, view, seat):
        return Pass()


@pytest.mark.parametrize("faulty", [Crashing, Cheating])
def test_a_faulty_bot_is_tried_three_times_then_replaced_for_that_turn(store, monkeypatch, caplog, faulty):
    monkeypatch.setitem(BUILT_IN, "expert", faulty)
    game, calls = create(store, {"bot": "expert"}, {})
    for turn in range(2):
        for _ in range(3):
            take_jobs(store)
            advance_game(store, game)
            assert load(store, game).ply == 6 * turn and store.queues.queued_games() == {game}
        advance_game(store, game)
        end_turn(store, game, calls[1])
    assert [record.message for record in caplog.records] == (
        ["A bot failed"] * 3 + ["A simpler bot takes this turn"]
    ) * 2
    assert caplog.records[-1].fields["stand_in"] == "greedy"
