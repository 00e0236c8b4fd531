"""Clients are charged for what their requests use. The app runs in this process, so that limits can be made small."""

import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from projectl.api.app import build_app
from projectl.domain import limits
from projectl.services import offload
from projectl.services.allowances import Allowances
from projectl.services.background.bot_turns import advance_game
from projectl.services.background.packing import pack_due_games
from projectl.services.background.sweeper import sweep
from projectl.settings import Rate, Settings
from tests.support.api import DOCUMENT, TAKE_A_1
from tests.support.games import long_record
from tests.support.stores import take_jobs

# Addresses reserved for documentation. They appear only in a header.
HEAVY, OTHER = ({"X-Forwarded-For": f"203.0.113.{host}"} for host in (1, 2))


class Instance:
    def __init__(self, settings):
        app = build_app(settings)
        self.store, self._client = app.extensions["projectl"].store, app.test_client()

    def send(self, method, path, body=None, token=None, client=HEAVY, **headers):
        headers |= client | ({"Authorization": f"Bearer {token}"} if token else {})
        return self._client.open(path, method=method, json=body, headers=headers, buffered=True)

    def stored_bytes(self):
        redis = self.store.redis.client
        return sum(redis.memory_usage(key, samples=0) for key in redis.scan_iter(f"{self.store.keys.prefix}:*", 1000))


@pytest.fixture
def instance(redis_url, monkeypatch):
    """Makes apps that share a store, a minute into an hour, and that store at most a megabyte for a client."""
    now, offset = time.time, 60 - time.time() % 3600
    monkeypatch.setattr(time, "time", lambda: now() + offset)
    monkeypatch.setattr(limits, "STORED_BYTES_PER_HOUR", 1_000_000)
    monkeypatch.setattr("projectl.services.allowances._SMALLEST_SHARE", 100)
    prefix = secrets.token_hex(4)
    return lambda rate="1000000/hour": Instance(
        Settings(redis_url, key_prefix=prefix, rate_limit=rate, trusted_proxies=1)
    )


def commented(actions, length=2000):
    record = long_record(actions)
    return record | {"actions": [each | {"comment": secrets.token_hex(length // 2)} for each in record["actions"]]}


def until_refused(send, most=500):
    for count in range(most):
        if (response := send(count)).status_code >= 400:
            assert response.json["code"] == "rate_limited" and 0 < int(response.headers["Retry-After"]) <= 3600
            return count, response.json["detail"]
    raise AssertionError("The client was never refused.")


def test_forks_stop_at_the_storage_limit_and_the_client_can_play_on(instance):
    apis = instance(), instance()
    table = apis[0].send("POST", "/v1/games", {"seats": [{}, {}]}).json
    source = apis[0].send("POST", "/v1/records", commented(24)).json["game"]["id"]
    forks, detail = until_refused(lambda count: apis[count % 2].send("POST", f"/v1/games/{source}/fork", {}))
    assert "store" in detail and 500_000 < apis[0].stored_bytes() < 1_000_000
    assert len(set(apis[0].store.scan("game"))) == 2 + forks
    until_refused(lambda _: apis[0].send("POST", "/v1/games", {"seats": [{}]}))
    move = {"actions": [TAKE_A_1]}
    assert (
        apis[0].send("POST", f"/v1/games/{table['game']['id']}/actions", move, table["seat_tokens"][0]).status_code
        == 200
    )
    assert apis[0].send("POST", f"/v1/games/{source}/fork", {}, client=OTHER).status_code == 201


@pytest.mark.slow
def test_what_a_clients_bots_store_is_charged_to_it_and_waits_for_the_next_hour(instance, monkeypatch):
    monkeypatch.setattr(limits, "STORED_BYTES_PER_HOUR", 100_000)
    api, bots = instance(), {"seats": [{"bot": "greedy"}] * 2}
    games = [api.send("POST", "/v1/games", bots).json["game"]["id"] for _ in range(6)]

    def finished():
        while jobs := take_jobs(api.store):
            for job in jobs:
                advance_game(api.store, job)
        return sum(api.store.games.get(game).status == "finished" for game in games)

    assert 1 <= finished() < 6
    for _ in range(3):
        monkeypatch.setattr(time, "time", lambda now=time.time: now() + 3600)
        sweep(api.store)
        done = finished()
    assert done == 6 and not any(series[0] == "bot_stand_ins" for series in api.store.metrics.totals())


@pytest.mark.slow
def test_a_tournament_is_charged_for_its_games_as_they_are_packed(instance, monkeypatch):
    monkeypatch.setattr(limits, "STORED_BYTES_PER_HOUR", 250_000)
    monkeypatch.setattr("projectl.compute.time_slice._SLICE_SECONDS", 0)
    api = instance()
    tournament = api.send("POST", "/v1/tournaments", {"bots": ["greedy"] * 2, "games": 12}).json["tournament"]["id"]
    while jobs := take_jobs(api.store):
        for job in jobs:
            advance_game(api.store, job)
        pack_due_games(api.store)
    assert api.store.tournaments.get(tournament).status == "finished"


@pytest.mark.parametrize("path", ["/openapi.json", "/metrics", "/no/such/route", "/v1/games"])
def test_work_is_charged_on_any_path_and_shared_between_instances(instance, monkeypatch, path):
    ticks = iter(range(10**6))
    monkeypatch.setattr(time, "thread_time", lambda: next(ticks) * 0.3)
    first, second = instance("1000/hour"), instance("1000/hour")
    for _ in range(7):
        first.send("GET", path)
    for api in (first, second):
        count, detail = until_refused(lambda _, api=api: api.send("GET", "/v1/catalog"))
        assert count <= (api is second) and "2 seconds of the server's work" in detail
    table = first.send("POST", "/v1/games", {"seats": [{}]}, client=OTHER).json
    game, token = f"/v1/games/{table['game']['id']}", table["seat_tokens"][0]
    assert first.send("GET", game).status_code == 200
    assert first.send("POST", f"{game}/actions", {"actions": [TAKE_A_1]}, token).status_code == 200
    assert first.send("GET", "/v1/catalog", client=OTHER).json["limits"]["work_milliseconds"] == 2000


def test_requests_that_lack_credit_at_once_draw_one_step_between_them(instance):
    api, began = instance("20000/hour"), threading.Barrier(30)
    allowance = Allowances(api.store.rate_counters, Rate(20_000, 3600)).requests
    with ThreadPoolExecutor(30) as threads:
        list(threads.map(lambda _: (began.wait(), allowance.take("ip1", 1)), range(30)))
    assert api.store.rate_counters.total("requests:ip1", 3600) == 100


def test_a_client_has_few_requests_under_way_at_once_but_can_always_play(instance, monkeypatch):
    monkeypatch.setattr("projectl.api.context.LONGEST_WAIT_SECONDS", 0.01)
    api = instance()
    path = "/v1/games/" + api.send("POST", "/v1/games", {"seats": [{}]}).json["game"]["id"]
    unread = [api._client.get(f"{path}/record", headers=HEAVY) for _ in range(limits.REQUESTS_AT_ONCE)]
    assert api.send("GET", f"{path}/record").status_code == 429
    assert api.send("GET", path).status_code == api.send("GET", f"{path}/record", client=OTHER).status_code == 200
    unread.pop().close()
    assert [api.send("GET", f"{path}/record").status_code for _ in range(2)] == [200, 200]
    for response in unread:
        response.close()


def test_a_finished_games_picture_is_drawn_once_and_has_an_etag(instance, monkeypatch):
    api, drawn = instance(), []
    monkeypatch.setattr(offload, "run", lambda task, *_: drawn.append(task) or b"picture %d" % len(drawn))
    table = api.send("POST", "/v1/games", {"seats": [{}, {}], "undo": "free", "visibility": "private"}).json
    path, token = f"/v1/games/{table['game']['id']}", table["seat_tokens"][0]

    def get(query="", token=token, **headers):
        return api.send("GET", f"{path}/picture{query}", token=token, **headers)

    running = get().headers["ETag"]
    assert get(**{"If-None-Match": running}).status_code == 304
    api.send("POST", f"{path}/resign", {}, token)
    pictures = [get(query, **{"If-None-Match": running}) for query in ("", "?format=gif", "?ply=0") * 2]
    assert [each.data for each in pictures] == [b"picture 2", b"picture 3", b"picture 4"] * 2
    tag = pictures[0].headers["ETag"]
    assert (
        len({each.headers["ETag"] for each in pictures}) == 3
        and get(**{"If-None-Match": f"W/{tag}"}).status_code == 304
    )
    assert get(token=None, **{"If-None-Match": tag}).status_code == 401
    api.send("POST", f"{path}/undo", {}, token)
    assert get(**{"If-None-Match": tag}).data == b"picture 5"
    assert "304" in DOCUMENT["paths"]["/v1/games/{game_id}/picture"]["get"]["responses"]


@pytest.mark.slow
def test_a_page_of_events_ends_at_a_megabyte_and_the_next_goes_on(instance, monkeypatch):
    api, record = instance("off"), commented(720)
    created = api.send("POST", "/v1/records", record).json
    path = f"/v1/games/{created['game']['id']}"
    api.send("POST", f"{path}/resign", {}, created["seat_tokens"][0])

    def pages():
        events, page = [], {"has_more": True}
        while page["has_more"]:
            response = api.send("GET", f"{path}/events?limit=1000&after={len(events)}")
            page = response.json
            assert len(response.data) < limits.EVENT_PAGE_BYTES + 10_000
            events += page["events"]
        return events

    events = pages()
    assert [each["comment"] for each in events if "comment" in each] == [each["comment"] for each in record["actions"]]
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 100_000)
    assert pack_due_games(api.store) == 1 and pages() == events
    assert api.store.logs._kept.held_bytes > 720 * 2000
