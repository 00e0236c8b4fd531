"""Redis fails in each way that it can. Requests get a 503, and service resumes with no restart of ours."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from projectl.settings import Settings
from projectl.store.backup import dump
from projectl.store.queues import JobQueues
from tests.faults.checker import violations
from tests.faults.history import History
from tests.support.processes import ForkedServe, Redis, Worker, free_port, run_projectl, wait_until
from tests.support.retrying_client import AGAINST_A_BOT, PEOPLE, SHORT, TAKE_A_PIECE, Patient

# Far above the server's own 2 s. It tells a refusal from a hang, and measures nothing.
NO_HANG = 15


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis"), durable=True) as process:
        yield process


@pytest.fixture(scope="module")
def api(tmp_path_factory, redis):
    with ForkedServe(tmp_path_factory.mktemp("api"), "--redis-url", redis.url) as process:
        yield process


@contextmanager
def down(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def frozen(redis):
    with redis.frozen():
        yield


@contextmanager
def full(redis):
    redis.client().config_set("maxmemory", 1)
    try:
        yield
    finally:
        redis.client().config_set("maxmemory", 0)


@contextmanager
def read_only(redis):
    redis.client().replicaof("127.0.0.1", free_port())
    try:
        yield
    finally:
        redis.client().replicaof("NO", "ONE")


@pytest.mark.parametrize("outage", [down, frozen, full, read_only])
def test_an_outage_gives_503_and_service_resumes_by_itself(redis, api, outage):
    client = Patient(api.url)
    path, tokens = client.create(AGAINST_A_BOT, rules=SHORT)
    action = ("POST", f"{path}/actions", {"actions": [TAKE_A_PIECE]}, tokens[0])
    family = api.descendants()

    with outage(redis), ThreadPoolExecutor(30) as crowd:
        requests = [action] * 29 + [("POST", "/v1/games", {"seats": PEOPLE})]
        for response in crowd.map(lambda request: Patient(api.url).once(*request, timeout=NO_HANG), requests):
            assert (response.status_code, response.json()["code"]) == (503, "unavailable")
            assert int(response.headers["Retry-After"]) >= 1
        assert client.once("GET", "/healthz", timeout=NO_HANG).status_code == 200
        if outage in (full, read_only):
            assert client.once("GET", path).status_code == 200
        assert client.once("GET", "/readyz", timeout=NO_HANG).status_code == 503

    assert client.get(path)["ply"] == 0
    assert client.play_out(path, tokens)["result"]
    assert client.get("/readyz") == {"status": "ok"}
    assert api.descendants() == family


def test_a_stream_loses_and_repeats_nothing_across_restarts_of_redis(redis, api):
    client = Patient(api.url)
    path, tokens = client.create(rules=SHORT)
    streamed = []
    with ThreadPoolExecutor(1) as thread:
        following = thread.submit(streamed.extend, Patient(api.url).follow(path))
        for _ in range(2):
            version = client.act(path, tokens[0])["game"]["version"]
            wait_until(lambda version=version: len(streamed) >= version, "the stream to catch up")
            redis.restart()
        client.play_out(path, tokens)
        following.result()
    assert streamed == client.log(path)


def test_workers_are_counted_again_after_the_queue_restarts_empty(redis, start):
    """A tournament opens two games for each worker that is counted."""
    queue = start(Redis)
    start(Worker, "--redis-url", redis.url, "--queue-url", queue.url, "--key-prefix", "counted")
    queues = JobQueues(queue.url, "counted")
    wait_until(lambda: queues.workers() == 1, "the worker to register")
    queue.restart()
    queues = JobQueues(queue.url, "counted")
    wait_until(lambda: queues.workers() == 1, "the worker to register again")


def test_a_killed_worker_loses_no_tournament_game_and_counts_none_twice(start, serve):
    api = serve("--bot-workers", 0)
    worker = start(Worker, "--data-dir", api.data_dir)
    client = Patient(api.url)
    path = client.start_tournament(40, seed=1, rules={})
    for _ in range(2):
        played = client.get(path)["played"]
        wait_until(lambda played=played: client.get(path)["played"] > played, "another game")
        worker.kill()
        assert client.get(path)["status"] == "running"
        worker.start()
    assert client.finished(path)["played"] == 40
    assert violations(History(tournaments={path: None}).gather(client, Settings(api.embedded_url))) == []


def test_a_tournament_backed_up_in_full_swing_finishes_on_the_restored_server(redis, api, serve, tmp_path):
    source = Patient(api.url)
    path = source.start_tournament(40, seed=1, rules={})
    wait_until(lambda: source.get(path)["played"], "a first game")
    backup = b"".join(dump(Settings(redis.url)))
    assert source.get(path)["status"] == "running"

    assert run_projectl("restore", "-", "--data-dir", tmp_path, input=backup, text=False).returncode == 0

    restored = Patient(serve("--data-dir", tmp_path).url)
    assert restored.finished(path) == source.finished(path)
    assert len(restored.listing(f"{path}/games")) == 40
