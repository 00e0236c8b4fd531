import json
import secrets
import sys

import pytest
import redis

from projectl.settings import Settings
from projectl.store import Store
from tests.support.api import Api
from tests.support.games import TABLES
from tests.support.processes import Process, Worker, wait_until
from tests.support.stores import create, load


@pytest.fixture
def shared(redis_url):
    """A store, and the flags that put a worker on it."""
    prefix = secrets.token_hex(4)
    return Store(Settings(redis_url, key_prefix=prefix)), ("--redis-url", redis_url, "--key-prefix", prefix)


@pytest.mark.parametrize(("mode", "players"), sorted(set(TABLES)))
def test_a_game_of_bots_alone_plays_itself_out(server, mode, players):
    seats = [{"bot": bot} for bot in (["expert"] + ["greedy", "random"] * 3)[:players]]
    table = Api(server.url).create(seats, mode=mode, rules={"max_rounds": 4})
    game = table.wait_until_over()
    assert game["ply"] >= 12 * players and not any(player["out"] for player in game["players"])
    assert table.api.post("/v1/records", table.read("/record")).json()["game"]["result"] == game["result"]


def test_a_bots_turn_is_an_rq_job_in_json_and_a_lost_one_comes_back(shared, redis_url, start):
    store, flags = shared
    game, _ = create(store, {"bot": "greedy"}, {})
    live, _ = store.queues.queues_for_worker()
    (job,) = live.jobs
    assert json.loads(job.data) == ["projectl.worker.jobs.advance_game", None, [game], {}]
    live.empty()
    start(Worker, *flags, "--bot-workers", 1)
    wait_until(lambda: load(store, game).ply == 3)
    with redis.Redis.from_url(redis_url) as client:
        wait_until(lambda: not client.keys(f"rq:job:{game}*"), "the finished job to leave no key")


HANGING_WORKER = """
import sys
from projectl.bots import BUILT_IN
from projectl.logs import configure_logging
from projectl.settings import Settings
from projectl.store import queues as jobs
from projectl.worker import run_worker

class Hanging:
    def choose(self, view, seat):
        while True:
            pass

BUILT_IN["expert"], jobs.JOB_SECONDS = Hanging, 1
configure_logging("info")
run_worker(Settings(sys.argv[1], key_prefix=sys.argv[2]))
"""


def test_a_bot_that_overruns_is_stopped_and_replaced(shared, start, monkeypatch):
    store, (_, url, _, prefix) = shared
    monkeypatch.setattr("projectl.store.queues.JOB_SECONDS", 1)
    game, _ = create(store, {"bot": "expert"}, {})
    worker = start(Process, [sys.executable, "-c", HANGING_WORKER, url, prefix])
    wait_until(lambda: load(store, game).ply == 3)
    messages = [json.loads(line)["message"] for line in worker.log.splitlines()]
    assert messages == ["A bot failed"] * 3 + ["A simpler bot takes this turn"]
    assert worker.stop() == 0


def test_a_worker_with_retention_deletes_old_games(shared, start):
    store, flags = shared
    game, _ = create(store, {}, {})
    start(Worker, *flags, "--bot-workers", 1, "--retention-days", 0.00001)
    wait_until(lambda: load(store, game) is None)
