import errno
import json
import logging
import os
import pty
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from projectl.logs import TerminalFormatter
from projectl.runtime.listener import is_answering, reserve, stop_listening
from projectl.runtime.supervisor import spawn
from tests.support.processes import PROJECTL, Redis, Serve, Worker, environment, free_port, is_alive, wait_until
from tests.support.retrying_client import AGAINST_A_BOT, BOTS, SHORT, Patient


@pytest.fixture
def serve(start):
    """Never a forked one: these tests are about the processes."""
    return partial(start, Serve)


def log_lines(process):
    return [json.loads(line) for line in process.log.splitlines() if line.startswith("{")]


@contextmanager
def hangups(handling):
    """A child inherits an ignored signal, so `nohup pytest` would otherwise decide this for the server."""
    before = signal.signal(signal.SIGHUP, handling)
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, before)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_streams_and_leaves_no_process(serve, how):
    with hangups(signal.SIG_DFL):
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


def test_under_nohup_a_hangup_stops_nothing(serve):
    with hangups(signal.SIG_IGN):
        server = serve()
    client = Patient(server.url)
    family = server.descendants()
    os.kill(server.pid, signal.SIGHUP)
    assert client.finished(client.create(BOTS, rules=SHORT)[0])["result"]
    assert server.running and server.descendants() == family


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


def test_on_a_terminal_the_banner_comes_whole_and_log_lines_are_readable(tmp_path):
    screen, terminal = pty.openpty()
    port = free_port()
    command = [*PROJECTL, "serve", "--port", str(port), "--data-dir", str(tmp_path), "--bot-workers", "0"]
    with spawn(command, env=environment(), stdout=terminal, stderr=terminal) as server, open(screen) as lines:
        os.close(terminal)
        try:
            banner = [lines.readline() for _ in range(6)]
            Patient(f"http://127.0.0.1:{port}").get("/v1/games")
            first = lines.readline()
        finally:
            server.terminate()
    assert banner[0].startswith("Project L is running") and banner[-1] == "Press Ctrl-C to stop.\n"
    assert re.fullmatch(r"\d\d:\d\d:\d\d info    list_games 200 in [\d.]+ ms  request_id=\w+\n", first)


def test_no_text_starts_a_line_or_commands_the_terminal():
    record = logging.makeLogRecord({"msg": "a\nb", "levelname": "INFO", "fields": {"name": "\x1b[2Jé\ud800"}})
    assert TerminalFormatter().format(record).endswith(r" a\nb  name=\x1b[2Jé\ud800")


# Tells whether the socket of a request has TCP_NODELAY.
NO_DELAY_APP = """
import socket, sys
from projectl.runtime.http_server import serve_wsgi
def app(environ, respond):
    respond("200 OK", [])
    return [b"%d" % bool(environ["gunicorn.socket"].getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))]
serve_wsgi(lambda: app, "fd://" + sys.argv[1])
"""


def test_a_connection_made_before_the_api_is_up_has_no_nagle_delay():
    with reserve("127.0.0.1", 0) as listener, closing(HTTPConnection(*listener.getsockname(), timeout=60)) as early:
        listener.listen()
        early.request("GET", "/")
        with spawn([sys.executable, "-c", NO_DELAY_APP, str(listener.fileno())], pass_fds=[listener.fileno()]) as api:
            try:
                assert early.getresponse().read() == b"1"
            finally:
                api.terminate()


GATED_IMPORT = """
import os, sys, time

def wait(event, arguments):
    while event == "import" and arguments[0] == "flask" and not os.path.exists({gate!r}):
        time.sleep(0.05)

sys.addaudithook(wait)
"""


def test_the_port_refuses_connections_until_the_app_has_loaded():
    script = NO_DELAY_APP.replace("lambda: app", "lambda: print(flush=True) or sys.stdin.read() or app")
    with reserve("127.0.0.1", 0) as listener:
        command, address = [sys.executable, "-c", script, str(listener.fileno())], listener.getsockname()
        with subprocess.Popen(
            command, pass_fds=[listener.fileno()], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as api:
            try:
                api.stdout.readline()
                with pytest.raises(ConnectionRefusedError):
                    socket.create_connection(address)
                api.stdin.close()
                wait_until(lambda: is_answering(listener))
            finally:
                api.terminate()


def test_connections_wait_for_their_requests_after_two_apis_have_died_in_a_row():
    with reserve("127.0.0.1", 0) as listener:
        listener.listen()
        stop_listening(listener)
        stop_listening(listener)
        listener.listen()
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
            accepted.setblocking(False)
            with pytest.raises(BlockingIOError):
                accepted.recv(1)


@pytest.mark.parametrize("victim", [0, 1], ids=["gunicorn", "its worker"])
def test_the_port_refuses_connections_while_a_killed_api_is_replaced(serve, tmp_path, victim):
    gate = tmp_path / "gate"
    gate.touch()
    (tmp_path / "sitecustomize.py").write_text(GATED_IMPORT.format(gate=str(gate)))
    server = serve(env={"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])})
    gate.unlink()
    [each for each in server.descendants() if "api" in each.cmdline()][victim].kill()

    def is_refused():
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", urlsplit(server.url).port)) == errno.ECONNREFUSED

    wait_until(is_refused, "the port to refuse")
    gate.touch()
    wait_until(server.is_ready, "the API to be back")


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
