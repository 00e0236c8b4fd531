"""The primary changes under a running server. Play resumes by itself, and what was acknowledged stands."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from projectl.engine import action_from_json
from projectl.runtime.store_binary import bundled_binary
from projectl.services.games.transaction import GameTransaction
from projectl.settings import Settings
from projectl.store import Store, UnavailableError, inspect_redis
from projectl.store.redis.clients import primary_of
from projectl.store.redis.connection import Connection, Script
from tests.faults.lossy import LossyProxy
from tests.support.processes import Redis, wait_until
from tests.support.replication import SentinelGroup
from tests.support.retrying_client import AGAINST_A_BOT, SHORT, TAKE_A_PIECE, Patient

ADD = Script("#!lua\nreturn redis.call('SADD', KEYS[1], ARGV[1])")


@pytest.fixture(scope="module")
def sentinels(tmp_path_factory):
    with SentinelGroup(tmp_path_factory.mktemp("sentinels")) as group:
        yield group


@pytest.fixture
def pair(start):
    """The wheel's Valkey, where there is one, so that the failover tests also meet a later version than Debian's."""
    primary = start(Redis, "--repl-diskless-sync-delay", 0, binary=bundled_binary())
    replica = start(Redis, "--replicaof", "127.0.0.1", primary.port, binary=bundled_binary())
    wait_until(lambda: primary.client().info().get("slave0", {}).get("state") == "online", "the replica")
    return primary, replica


def test_writes_bots_and_streams_resume_after_a_planned_failover_behind_one_address(pair, serve):
    old, new = pair
    with LossyProxy(old.port, 0, 0) as address, ThreadPoolExecutor(1) as thread:
        client = Patient(serve("--redis-url", f"redis://127.0.0.1:{address.port}").url)
        path, tokens = client.create(AGAINST_A_BOT, rules=SHORT)
        streamed = thread.submit(list, Patient(*client.urls).follow(path))

        old.client().execute_command("FAILOVER")
        wait_until(lambda: old.client().info()["master_failover_state"] == "no-failover", "the failover")
        assert client.once("GET", "/readyz").status_code == 503
        address.target_port = new.port

        assert client.play_out(path, tokens)["result"]
        assert client.get("/readyz") == {"status": "ok"}
        assert streamed.result() == client.log(path)


def test_neither_a_write_nor_its_repetition_is_answered_before_a_replica_has_it(pair, serve):
    primary, replica = pair
    client = Patient(serve("--redis-url", primary.url, "--min-replicas", 1, "--bot-workers", 0).url)
    path, tokens = client.create()
    action = ("POST", f"{path}/actions", {"actions": [TAKE_A_PIECE]}, tokens[0], {"Idempotency-Key": "k" * 32})
    wait_until(lambda: client.once(*action).status_code == 200, "the action")

    with replica.frozen():
        assert client.once(*action).status_code == 503
        assert client.once(*action[:-1]).status_code == 503
        assert client.once("GET", "/readyz").status_code == 503
        assert client.once("GET", path).status_code == 200

    wait_until(lambda: client.once(*action).status_code == 200, "the replica to catch up")
    assert client.get("/readyz") == {"status": "ok"}


def test_a_reader_is_not_shown_an_event_before_a_replica_has_it(pair, serve):
    primary, replica = pair
    client = Patient(serve("--redis-url", primary.url, "--min-replicas", 1, "--bot-workers", 0).url)
    path, _ = client.create()
    version = client.get(path)["version"]
    with replica.frozen():
        unguarded = Store(Settings(primary.url))
        transaction = GameTransaction(unguarded, unguarded.games.get(path.rpartition("/")[2]))
        transaction.play(0, action_from_json(TAKE_A_PIECE))
        assert transaction.commit()
        assert client.once("GET", f"{path}/events?after={version}").status_code == 503
        assert client.once("GET", f"{path}/events?after={version + 1}").json()["events"] == []
    assert [event["type"] for event in client.get(f"{path}/events?after={version}")["events"]] == ["action"]


def test_a_script_that_finds_its_change_made_waits_for_that_change(pair):
    primary, replica = pair
    with replica.frozen():
        primary.client().sadd("set", "member")
        with pytest.raises(UnavailableError, match="--min-replicas"):
            Connection(Settings(primary.url, min_replicas=1)).write(ADD, ["set"], "member")


def test_what_was_read_from_one_primary_is_not_confirmed_by_another(pair, start):
    other = start(Redis)
    with LossyProxy(other.port, 0, 0) as address:
        connection = Connection(Settings(f"redis://127.0.0.1:{address.port}", min_replicas=1))
        connection.call("GET", "receipt")
        address.target_port = pair[0].port
        other.kill()
        address.cut()
        elsewhere = ThreadPoolExecutor(1)
        wait_until(lambda: not elsewhere.submit(connection.check_ready).exception(), "the new primary")
        with pytest.raises(UnavailableError, match="failed over"):
            connection.confirm("receipt")
        connection.call("GET", "receipt")
        connection.confirm("receipt")


@pytest.mark.parametrize("way", ["through Sentinel", "behind one address"])
def test_a_forced_failover_loses_no_acknowledged_write_though_another_replica_confirms_them(sentinels, way):
    (old,) = sentinels.settle().primaries()
    acknowledged, stopping = [], threading.Event()

    def write(connection):
        for number in range(10**9):
            with suppress(UnavailableError):
                connection.write(ADD, [way], number)
                acknowledged.append(number)
            if stopping.wait(0.01):
                return

    def wait_for_writes(count):
        enough = len(acknowledged) + count
        wait_until(lambda: len(acknowledged) >= enough, "writes to be acknowledged")

    with LossyProxy(old.port, 0, 0) as address, ThreadPoolExecutor(1) as thread:
        url = sentinels.url if way == "through Sentinel" else f"redis://:hush@127.0.0.1:{address.port}"
        writing = thread.submit(write, Connection(Settings(url, min_replicas=1)))
        try:
            wait_for_writes(100)
            sentinels.fail_over(old)
            (new,) = wait_until(lambda: set(sentinels.primaries()) - {old}, "a new primary")
            address.target_port = new.port
            sentinels.settle()
            wait_for_writes(10)
        finally:
            stopping.set()
        writing.result()
    assert set(acknowledged) <= set(map(int, sentinels.ask(new, "SMEMBERS", way)))


def test_a_process_that_starts_just_after_a_promotion_knows_of_the_missing_replica(pair, start):
    primary, promoted = pair
    other = start(Redis, "--replicaof", "127.0.0.1", primary.port, binary=bundled_binary())
    settings = Settings(primary.url, min_replicas=1)
    running = Connection(settings)

    def is_counted():
        return any(each.startswith(b"2 ") for each in running.call("ZRANGE", "projectl:{0}:replicas", 0, -1))

    wait_until(is_counted, "both replicas to be counted")
    promoted.client().replicaof("NO", "ONE")
    with ThreadPoolExecutor(1) as thread:
        writing = thread.submit(Connection(settings).write, ADD, ["set"], "member")
        wait_until(lambda: other.client().exists("set"), "the write to reach the other replica")
        other.client().replicaof("127.0.0.1", promoted.port)
        assert isinstance(writing.exception(), UnavailableError)


def test_a_wrong_sentinel_url_gets_advice(sentinels):
    primary_of.cache_clear()  # As in a process that starts: this one may remember the primary before a failover.
    place = f"127.0.0.1:{sentinels.sentinels[0].port}"
    assert inspect_redis(sentinels.settle().settings(min_replicas=1)) == []
    assert "--min-replicas 1" in inspect_redis(sentinels.settings())[0]
    for url, advice in {
        f"redis://:quiet@{place}": f"is a Sentinel, which holds no data. Use redis+sentinel://{place}/projectl",
        f"redis+sentinel://:hush@{place}/projectl": "?sentinel_password=",
        sentinels.url.replace("/projectl", "/other"): "knows no primary 'other'. It has: projectl.",
        sentinels.url.replace(":hush@", ""): "refused the password",
    }.items():
        with pytest.raises(UnavailableError) as refused:
            inspect_redis(Settings(url))
        assert advice in str(refused.value)


def test_a_spare_replica_that_holds_up_a_move_costs_the_seat_no_time(start, serve):
    primary = start(Redis, "--repl-diskless-sync-delay", 0)
    replicas = [start(Redis, "--replicaof", "127.0.0.1", primary.port) for _ in range(2)]
    client = Patient(serve("--redis-url", primary.url, "--min-replicas", 1, "--bot-workers", 0).url)
    path, _ = client.create(turn_seconds=1000)
    store = Store(Settings(primary.url))

    def both_are_counted():
        return any(each.startswith(b"2 ") for each in primary.client().zrange("projectl:{0}:replicas", 0, -1))

    wait_until(both_are_counted, "both replicas to be counted")
    with replicas[1].frozen():
        began = time.time()
        client.create()

        def longest_outage():
            return max((end - start for start, end in store.uptime.since(path[-32:], began).outages), default=0)

        wait_until(lambda: longest_outage() > 2, "the held write to count as an outage")


def test_a_primary_without_its_replicas_refuses_nothing_for_good(pair, serve):
    """It may have been replaced, and so lack a game or a move that the new primary has."""
    primary, replica = pair
    client = Patient(serve("--redis-url", primary.url, "--min-replicas", 1, "--bot-workers", 0).url)
    path, tokens = client.create()
    requests = [("GET", f"/v1/games/{'0' * 32}"), ("POST", f"{path}/actions", {"actions": [TAKE_A_PIECE]}, tokens[1])]
    assert [client.send(*each).status_code for each in requests] == [404, 409]
    with replica.frozen():
        assert [client.once(*each).status_code for each in requests] == [503, 503]
