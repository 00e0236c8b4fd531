import json
import signal
import socket
import sys

import psutil
import pytest

from tests.support.processes import Redis, Worker, is_alive, wait_until
from tests.support.retrying_client import AGAINST_A_BOT, BOTS, SHORT, Patient


def log_lines(process):
    return [json.loads(line) for line in process.log.splitlines() if line.startswith("{")]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_streams_and_leaves_no_process(serve, how):
    server = serve("--port", 0, "--workers", 2)
    client = Patient(server.url)
    stream = client.stream(client.create()[0])
    family = server.descendants()

    assert server.stop(how) == 0

    assert not any(map(is_alive, family))
    assert next(stream)["type"] == "created"
    list(stream)  # A stream that was cut, not ended, would raise.
    assert [line for line in log_lines(server) if line["level"] != "info"] == []
    assert "Traceback" not in server.log


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a child with its parent")
def test_killing_the_supervisor_or_everything_leaves_no_orphan_and_loses_nothing(serve):
    server = serve()
    client = Patient(server.url)
    path, tokens = client.create(AGAINST_A_BOT, rules=SHORT)

    game, family = client.act(path, tokens[0])["game"], server.descendants()
    server.stop(signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, family)), "the children to end")
    server.start()
    assert client.get(path) == game

    game = client.act(path, tokens[0])["game"]
    server.restart()
    assert client.get(path) == game
    assert client.play_out(path, tokens)["result"]


def test_each_child_that_dies_is_replaced(serve):
    server = serve()
    client = Patient(server.url)
    path, tokens = client.create(AGAINST_A_BOT, rules=SHORT)
    family = server.descendants()
    for child in psutil.Process(server.pid).children():
        child.kill()

    assert client.play_out(path, tokens)["result"]

    assert not any(map(is_alive, family))
    restarted = {line["child"] for line in log_lines(server) if line["logger"] == "projectl.supervisor"}
    assert restarted == {"store", "api", "bot worker 1"}


def test_a_worker_joins_the_embedded_store_of_a_server_without_bots(serve, start):
    server = serve("--bot-workers", 0)
    client = Patient(server.url)
    path, _ = client.create(BOTS, rules=SHORT)
    assert len(psutil.Process(server.pid).children()) == 2

    worker = start(Worker, "--data-dir", server.data_dir, "--bot-workers", 2)

    assert client.finished(path)["result"]
    family = worker.descendants()
    assert len(family) == 2
    assert worker.stop() == 0
    assert not any(map(is_alive, family))


def test_variables_reach_the_api_and_a_password_reaches_no_command_line_or_log(serve, start):
    redis = start(Redis, "--requirepass", "hush/hush", "--maxmemory", "1gb", "--maxmemory-policy", "allkeys-lru")
    url = redis.url.replace("//", "//:hush%2Fhush@")
    variables = {"PROJECTL_KEY_PREFIX": "other", "PROJECTL_CORS_ORIGINS": "https://Example.org/"}
    server = serve("--redis-url", url, "--log-level", "debug", env=variables)
    client = Patient(server.url)

    path, _ = client.create()

    answer = client.once("GET", path, headers={"Origin": "https://example.org"})
    assert answer.headers["Access-Control-Allow-Origin"] == "https://example.org"
    assert redis.client(password="hush/hush").keys("other:*:game:*")
    assert "hush" not in server.log + str([child.cmdline() for child in server.descendants()])
    warnings = " ".join(line["message"] for line in log_lines(server) if line["level"] == "warning")
    assert "no persistence" in warnings and "may evict" in warnings
    assert not server.data_dir.exists()


@pytest.mark.parametrize(
    ("head", "status"),
    [
        ("GET /?token=SECRET oops HTTP/1.1", 400),
        ("GET / HTTP/1.1\r\nHost: x\r\nAuthorization Bearer SECRET", 400),
        ("GET /" + "SECRET" * 1000 + " HTTP/1.1", 414),
        ("GET / HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer " + "SECRET" * 2000, 431),
    ],
    ids=["request line", "header", "long URL", "long header"],
)
def test_malformed_http_gets_a_problem_document_and_is_never_quoted(server, head, status):
    with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2])), timeout=30) as connection:
        connection.sendall(head.encode() + b"\r\n\r\n")
        headers, _, body = connection.recv(65536).decode().partition("\r\n\r\n")
    assert headers.startswith(f"HTTP/1.1 {status} ") and "application/problem+json" in headers
    assert json.loads(body)["status"] == status
    assert "SECRET" not in body + server.log
