"""What clients are told when Redis comes back without its last writes, or is away for a moment."""

import re

import pytest

from tests.support.api import TAKE_A_1, Api, body_of, code_of, read_stream
from tests.support.processes import ForkedServe, Redis, wait_until

ANOTHER = {"type": "upgrade", "give": "2", "take": "3L"}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis"), durable=True) as redis:
        flags = ("--redis-url", redis.url, "--workers", 1, "--bot-workers", 0, "--trusted-proxies", 1)
        with ForkedServe(tmp_path_factory.mktemp("server"), *flags) as server:
            yield redis, Api(server.url)


def rollback_to_now(redis, table):
    """Gives a function that puts the game back, as a promoted replica that lags would have it."""
    with redis.client() as client:
        dumps = {key: client.dump(key) for key in client.scan_iter(f"*:{table.id}")}

    def roll_back():
        with redis.client() as client, client.pipeline() as pipeline:
            for key, dump in dumps.items():
                pipeline.restore(key, 0, dump, replace=True)
            pipeline.execute()

    return roll_back


def revision_of(event):
    return f"{event['version']}.{re.sub(r'[^0-9]', '', event['at'])}"


def test_a_reused_version_does_not_pass_for_the_lost_one(stack):
    redis, api = stack
    table = api.create()
    roll_back, stream = rollback_to_now(redis, table), read_stream(table.stream("?after=2"))
    lost = table.play(0, TAKE_A_1)
    assert revision_of(next(stream)) == lost["revision"] == table.read("/replay/1")["revision"]
    roll_back()
    assert table.read("/events", after=3, wait=60) == {"events": [], "version": 2, "has_more": False, "reset": True}
    now = table.play(0, ANOTHER)
    assert now["version"] == lost["version"] and [(each["type"], each["version"]) for each in stream] == [("reset", 0)]
    tag = f'"{lost["revision"]}"'
    assert code_of(table.act(0, TAKE_A_1, headers={"If-Match": tag})) == (412, "stale_version")
    assert api.get(table.path, headers={"If-None-Match": tag}).status_code == 200
    assert api.get(table.path, headers={"If-None-Match": f'"{now["revision"]}"'}).status_code == 304
    assert table.read("/events", revision=lost["revision"], wait=60)["reset"]
    assert "reset" not in table.read("/events", revision=now["revision"])
    assert next(read_stream(table.stream(headers={"Last-Event-ID": lost["revision"]})))["type"] == "reset"
    assert table.read("/record")["actions"] == [{"seat": 0, "action": ANOTHER}]
    assert f"id: {now['revision']}".encode() in table.stream("?revision=2").iter_lines(chunk_size=None)


@pytest.mark.slow
def test_a_stream_request_outlasts_an_outage(stack):
    redis, api = stack
    table = api.create()
    redis.kill()
    response = table.stream(headers={"Accept": "text/event-stream"})
    assert response.status_code == 200 and "retry:" in response.text
    assert table.stream().status_code == 503
    redis.launch()
    event = wait_until(lambda: next(read_stream(table.stream(headers={"Accept": "text/event-stream"})), None))
    assert event["type"] == "created"


@pytest.mark.parametrize(("prefix", "kept"), [("/games/pl/", "/games/pl"), ("//evil.example", ""), ("/a b", "")])
def test_location_keeps_a_trusted_proxys_path_prefix(stack, api, prefix, kept):
    headers = {"X-Forwarded-Prefix": prefix}
    for path, body in (("/v1/games", {"seats": [{}]}), ("/v1/tournaments", {"bots": [{"name": "a"}, "random"]})):
        assert stack[1].post(path, body, headers=headers).headers["Location"].startswith(f"{kept}{path}/")
        assert api.post(path, body, headers=headers).headers["Location"].startswith(f"{path}/")
    assert body_of(api.get("/openapi.json"))["servers"] == [{"url": "."}]
