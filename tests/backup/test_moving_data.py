"""A backup under which Redis moves the keys fails, and does not skip them."""

import pytest
from redis import RedisError

from projectl.settings import Settings
from projectl.store import Store, UnavailableError, backup
from projectl.store.redis.cluster import slot_of
from tests.support.backups import sign_up, start_game
from tests.support.processes import Redis, wait_until
from tests.support.replication import ClusterGroup, SentinelGroup


def begin(settings):
    """A store with two players and their game, and a backup that has read one entry."""
    store = Store(settings)
    game = start_game(store, sign_up(store, "ann"), sign_up(store, "bob"))
    assert backup.check(backup.dump(settings)) == 3
    lines = backup.dump(settings)
    next(lines), next(lines)
    return store.keys.of("game", game), lines


def assert_fails(lines):
    with pytest.raises(UnavailableError, match="Run it again"):
        list(lines)


def test_a_restart_is_noticed_with_the_least_rights(start):
    rights = ["--user", "default", "on", "nopass", "~projectl:*", "~rq:*", "&projectl:*", "+@all", "-@dangerous"]
    redis = start(Redis, *rights, durable=True)
    _, lines = begin(Settings(redis.url))
    redis.restart()
    assert_fails(lines)


def test_a_failover_is_noticed(tmp_path):
    with SentinelGroup(tmp_path, replicas=1) as group:
        settings, (old,) = group.settle().settings(), group.primaries()
        _, lines = begin(settings)
        group.fail_over(old)
        client = Store(settings).redis.client

        def has_followed():
            try:
                return not client.client_info()["laddr"].endswith(f":{old.port}")
            except RedisError:
                return False

        wait_until(has_followed, "this process to follow")
        assert_fails(lines)


def test_a_slot_that_moves_is_noticed(tmp_path):
    with ClusterGroup(tmp_path, replicas=0) as cluster:
        settings = cluster.settle().settings()
        key, lines = begin(settings)
        source = next(node for node in cluster.nodes if node.client().keys(key))
        target, slot = next(node for node in cluster.nodes if node is not source), slot_of(key)
        names = {node: cluster.ask(node, "CLUSTER", "MYID") for node in (source, target)}
        cluster.ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", names[source])
        cluster.ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", names[target])
        assert_fails(backup.dump(settings))
        for each in cluster.ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 99):
            cluster.ask(source, "MIGRATE", "127.0.0.1", target.port, each, 0, 10_000)
        for node in (target, source):
            cluster.ask(node, "CLUSTER", "SETSLOT", slot, "NODE", names[target])
        assert_fails(lines)
        assert backup.check(backup.dump(cluster.settle().settings())) == 3


def test_a_full_redis_is_backed_up(start):
    redis = start(Redis)
    begin(Settings(redis.url))
    redis.client().config_set("maxmemory", 1)
    assert backup.check(backup.dump(Settings(redis.url))) == 3
