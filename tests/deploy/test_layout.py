"""nginx, two APIs, workers and a Redis with a password, as plain processes."""

import http.client
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from projectl.records import MAX_RECORD_BYTES
from projectl_sdk import Client
from tests.support.layout import Nginx, layout
from tests.support.processes import free_port, wait_until
from tests.support.retrying_client import AGAINST_A_BOT, PEOPLE, SHORT, Patient


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with layout(tmp_path_factory.mktemp("site")) as running:
        yield running


def ask(nginx, method, path, body=None, headers=None):
    with closing(http.client.HTTPConnection("127.0.0.1", nginx.port)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response, response.read()


def test_a_game_streams_through_nginx_as_it_is_played(site):
    client = Patient(site.url)
    path, tokens = client.create(AGAINST_A_BOT, rules=SHORT)
    stream = Patient(site.url).stream(path, after=client.get(path)["version"])

    (event,) = client.act(path, tokens[0])["events"]
    assert next(stream) == event

    client.play_out(path, tokens)
    assert list(stream) == client.log(path)[event["version"] :]
    assert all(path.rpartition("/")[2] in api.log for api in site.apis)
    logs = [site.nginx.folder / "access.log", site.nginx.folder / "error.log", *(api.log_path for api in site.apis)]
    assert not any(tokens[0] in log.read_text() for log in logs)


def test_under_a_path_prefix_games_stream_and_the_metrics_stay_hidden(site):
    client = Patient(site.url + "/projectl")
    path, tokens = client.create()
    stream = Patient(*client.urls).stream(path, after=client.get(path)["version"])
    (event,) = client.act(path, tokens[0])["events"]
    assert next(stream) == event
    assert client.once("POST", "/v1/games", {"seats": PEOPLE}).headers["Location"].startswith("/projectl/v1/games/")
    assert client.get("/openapi.json")["servers"] == [{"url": "."}]
    assert client.once("GET", "").url == site.url + "/projectl/"
    assert client.once("GET", "/metrics").status_code == 404


def test_one_request_id_is_in_the_answer_and_in_both_logs(site):
    request_id = ask(site.nginx, "GET", "/v1/games")[0].headers["X-Request-Id"]
    wait_until(lambda: request_id in (site.nginx.folder / "access.log").read_text(), "nginx's log", 10)
    wait_until(lambda: any(request_id in api.log for api in site.apis), "an API's log", 10)


def test_nginx_lets_the_largest_record_through(site):
    body = b"{}".ljust(MAX_RECORD_BYTES)
    _, answer = ask(site.nginx, "POST", "/v1/records", body, {"Content-Type": "application/json"})
    assert json.loads(answer)["code"] == "invalid_record"


def test_a_rolling_restart_fails_no_sdk_call(site):
    stopping, finished = threading.Event(), []

    def play():
        client = Client(site.url)
        with ThreadPoolExecutor(1) as thread:
            while not stopping.is_set():
                created = client.create_game(seats=PEOPLE, rules=SHORT)
                game, actions = created.game, 0
                followed = thread.submit(list, Client(site.url).follow(game.id))
                while game.status != "finished":
                    seat = game.to_act[0]
                    action = client.get_legal_actions(game.id, seat=seat).actions[0]
                    game = client.act(game.id, [action], token=created.seat_tokens[seat]).game
                    actions += 1
                    time.sleep(0.02)
                assert game.ply == actions
                assert [event.version for event in followed.result()] == list(range(1, game.version + 1))
                finished.append(game.id)

    with ThreadPoolExecutor(3) as threads:
        players = [threads.submit(play) for _ in range(3)]
        try:
            wait_until(lambda: finished or any(player.done() for player in players), "a first game")
            for process in site.apis + site.workers:
                assert process.stop() == 0
                process.start()
        finally:
            stopping.set()
        for player in players:
            player.result()
    assert len(finished) >= 3


@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        (("POST", "/v1/games", b"{}"), 503, "unavailable"),
        (("GET", "/v1/games/1/stream"), 503, "unavailable"),
        (("POST", "/v1/records", None, {"Content-Length": str(1 << 30)}), 413, "too_large"),
        (("GET", "/" + "a" * 9000), 413, "too_large"),
        (("GET", "/", None, {"Cookie": "a" * 9000}), 413, "too_large"),
        (("GET", "/%"), 400, "invalid_request"),
        (("TRACE", "/"), 405, "method_not_allowed"),
        (("GET", "/metrics"), 404, "not_found"),
        (("GET", "/_problem/503"), 404, "not_found"),
    ],
)
def test_the_errors_of_nginx_itself_are_problem_documents(start, request_, status, code):
    response, body = ask(start(Nginx, f"server 127.0.0.1:{free_port()};"), *request_)
    assert (response.status, response.headers["Content-Type"]) == (status, "application/problem+json")
    assert json.loads(body).items() >= {"status": status, "code": code}.items()
    assert ("Retry-After" in response.headers) == (status == 503)


def test_the_rate_limit_is_for_each_client_across_both_apis_whatever_the_client_claims(tmp_path):
    # Every loopback address is one client, so the test plays a balancer in front of nginx, which names the caller.
    variables = {"PROJECTL_RATE_LIMIT": "20/hour", "PROJECTL_TRUSTED_PROXIES": 2}
    with layout(tmp_path, variables, with_workers=False) as site:

        def statuses(caller, count):
            headers = [{"X-Forwarded-For": f"192.0.2.{claim}, {caller}"} for claim in range(count)]
            return [ask(site.nginx, "GET", "/v1/games", None, each)[0].status for each in headers]

        wait_until(lambda: time.time() % 3600 < 3585, "an hour that will not end during the test")
        assert statuses("198.51.100.1", 40) == [200] * 20 + [429] * 20
        assert statuses("198.51.100.2", 1) == [200]
