import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
import redis

from projectl.services.event_stream import HEARTBEAT_SECONDS
from tests.support.api import TAKE_A_1, Api, body_of, code_of, read_stream
from tests.support.processes import wait_until


def versions(events):
    return [event["version"] for event in events]


def subscribers(server, table):
    with redis.Redis.from_url(server.embedded_url) as client:
        return client.pubsub_numsub(f"projectl:wake:{table.id}")[0][1]


def test_events_come_in_pages(table):
    table.end_turn(0)
    pages = [table.read("/events", after=after, limit=2) for after in (0, 2, 4, 5, 99)]
    assert [versions(page["events"]) for page in pages] == [[1, 2], [3, 4], [5], [], []]
    assert [(page["version"], page["has_more"]) for page in pages] == [(5, True)] * 2 + [(5, False)] * 3


def test_a_long_poll_holds_until_there_is_an_event(server, table):
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(Api(server.url).get, f"{table.path}/events", after=2, wait=60)
        wait_until(lambda: subscribers(server, table))
        assert not poll.done()
        table.play(0, TAKE_A_1)
        assert versions(body_of(poll.result(30))["events"]) == [3]
    wait_until(lambda: not subscribers(server, table))


def test_a_long_poll_ends_empty_when_its_time_is_up(table):
    began = time.monotonic()
    assert table.read("/events", after=2, wait=0.3) == {"events": [], "version": 2, "has_more": False}
    assert time.monotonic() - began >= 0.3


def test_a_stream_gives_the_log_as_it_grows_and_ends_with_the_game(table):
    response = table.stream()
    assert response.headers["Content-Type"].startswith("text/event-stream")
    events = read_stream(response)
    seen = list(islice(events, 2))
    table.play(0, TAKE_A_1)
    seen.append(next(events))
    table.send("resign", 0)
    assert [*seen, *events] == table.events()


def test_a_stream_resumes_after_the_last_event_id(table):
    table.end_turn(0)
    table.send("resign", 0)
    assert versions(read_stream(table.stream("?after=1", headers={"Last-Event-ID": "4"}))) == [5, 6, 7]
    assert versions(read_stream(table.stream("?after=5"))) == [6, 7]
    assert table.stream(headers={"Last-Event-ID": "7"}).status_code == 204
    assert code_of(table.stream(headers={"Last-Event-ID": "x"})) == (422, "invalid_request")


def test_a_stream_goes_on_past_an_ending_that_was_undone(api):
    table = api.create(undo="free")
    table.send("resign", 0)
    table.send("undo", 0)
    events = read_stream(table.stream())
    assert versions(islice(events, 5)) == [1, 2, 3, 4, 5]
    table.send("resign", 1)
    assert versions(events) == [6, 7]


def test_deleting_a_game_ends_its_streams(api, table):
    events = read_stream(table.stream("?after=1"))
    next(events)
    api.request("DELETE", table.path, table.owner)
    assert [(event["type"], event["version"]) for event in events] == [("deleted", 3)]


def test_a_quiet_stream_has_a_heartbeat(serve):
    assert HEARTBEAT_SECONDS < 60  # A proxy's usual patience.
    server = serve("--bot-workers", 0, constants={"projectl.services.event_stream.HEARTBEAT_SECONDS": 0.1})
    lines = Api(server.url).create().stream("?after=2").iter_lines(chunk_size=None)
    assert list(islice(filter(None, lines), 3)) == [b": connected", b"retry: 1000", b": heartbeat"]


@pytest.mark.slow
def test_many_streams_share_their_reads_and_a_handful_of_redis_connections(serve):
    server = serve("--workers", 1, "--bot-workers", 0)
    tables = [Api(server.url).create() for _ in range(10)]
    streams = [read_stream(table.stream("?after=2")) for table in tables for _ in range(30)]
    with redis.Redis.from_url(server.embedded_url) as client:
        for version in (3, 4):
            client.config_resetstat()
            for table in tables:
                table.play(0, TAKE_A_1)
            assert {next(stream)["version"] for stream in streams} == {version}
        assert len(client.client_list()) <= 9
        assert client.info("commandstats")["cmdstat_lrange"]["calls"] < len(streams) / 2
