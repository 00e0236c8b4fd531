import secrets
import time

import pytest

from tests.support.api import Api, body_of, code_of
from tests.support.processes import wait_until

# Addresses reserved for documentation. They appear only in a header.
LEFT, RIGHT = ({"X-Forwarded-For": f"203.0.113.{host}"} for host in (1, 2))


@pytest.fixture
def instance(serve, redis_url):
    """Starts API processes that share a Redis. Waits out the end of an hour, when the counts start again."""
    time.sleep(left if (left := -time.time() % 3600) < 30 else 0)
    shared = ("--redis-url", redis_url, "--key-prefix", secrets.token_hex(4), "--bot-workers", 0, "--workers", 1)
    return lambda *flags: Api(serve(*shared, *flags).url)


def test_the_request_rate_is_shared_between_instances_and_counted_by_the_proxys_word(instance):
    apis = [instance("--rate-limit", "10/hour", "--trusted-proxies", 1) for _ in range(2)]
    claims = [{"X-Forwarded-For": f"198.51.100.{n}, 203.0.113.1"} for n in range(14)]
    responses = [apis[n % 2].get("/v1/games", headers=claim) for n, claim in enumerate(claims)]
    assert [response.status_code for response in responses] == [200] * 10 + [429] * 4
    assert code_of(responses[-1]) == (429, "rate_limited") and 0 < int(responses[-1].headers["Retry-After"]) <= 3600
    assert apis[0].get("/readyz", headers=LEFT).ok
    limits = body_of(apis[0].get("/v1/catalog", headers=RIGHT))["limits"]
    assert (limits["requests"], limits["requests_window_seconds"]) == (10, 3600)
    roaming = [apis[0].get("/v1/games", headers={"X-Forwarded-For": f"2001:db8::{n}"}).ok for n in range(12)]
    assert sum(roaming) == 10


def test_without_a_trusted_proxy_a_client_cannot_choose_its_address(instance):
    api = instance("--rate-limit", "2/hour")
    assert [api.get("/v1/games", headers=claim).status_code for claim in (LEFT, RIGHT, {})] == [200, 200, 429]


@pytest.mark.slow
def test_games_and_streams_are_limited_for_each_client_but_not_on_the_same_machine(instance):
    api = instance("--trusted-proxies", 1)
    large = {"bots": ["greedy", {"name": "mine"}], "games": 10_000}
    assert [api.post("/v1/tournaments", large, headers=LEFT).status_code for _ in range(3)] == [202, 202, 429]
    assert code_of(api.post("/v1/games", {"seats": [{}]}, headers=LEFT)) == (429, "rate_limited")
    assert api.post("/v1/games", {"seats": [{}]}, headers=RIGHT).ok
    assert all(api.post("/v1/tournaments", large).ok for _ in range(3))

    table = api.create()
    streams = [table.stream(headers=LEFT) for _ in range(200)]
    assert all(stream.ok for stream in streams)
    assert code_of(api.get(f"{table.path}/stream", headers=LEFT)) == (429, "rate_limited")
    assert code_of(api.get(f"{table.path}/events", headers=LEFT, wait=1)) == (429, "rate_limited")
    assert api.get(f"{table.path}/events", headers=LEFT).ok and table.stream(headers=RIGHT).ok
    streams.pop().close()
    streams.append(table.stream(headers=LEFT))
    assert streams[-1].ok and table.stream(headers=LEFT).status_code == 429
    table.send("resign", 0)
    wait_until(lambda: api.get(f"{table.path}/events", headers=LEFT, wait=1).ok)


def test_limits_can_be_off(instance):
    api = instance("--rate-limit", "off", "--trusted-proxies", 1)
    large = {"bots": ["greedy", {"name": "mine"}], "games": 10_000}
    assert all(api.post("/v1/tournaments", large, headers=LEFT).ok for _ in range(3))
    assert body_of(api.get("/v1/catalog"))["limits"]["requests"] is None
