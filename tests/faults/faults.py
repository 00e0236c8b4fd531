"""The faults. Each is a function of a running `Chaos`, and what it kills is started again afterwards."""

import time
from contextlib import ExitStack, suppress

import psutil
from redis import RedisError

from projectl.store.keys import tag_of
from projectl.store.redis.cluster import slot_of
from tests.support.network import cut_off


def kill_an_api(chaos):
    chaos.ready(chaos.apis).kill()


def kill_a_worker(chaos):
    chaos.ready(chaos.workers).kill()


def kill_an_api_child(chaos):
    _kill_the_innermost(chaos, chaos.ready(chaos.apis))


def kill_a_worker_child(chaos):
    _kill_the_innermost(chaos, chaos.ready(chaos.workers))


def _kill_the_innermost(chaos, process):
    """Its own parent must replace it."""

    def kill():
        with suppress(IndexError, psutil.NoSuchProcess):
            process.descendants()[-1].kill()
            return True

    chaos.wait(kill, "a child to be back")


def freeze_an_api_or_a_worker(chaos):
    with chaos.ready(chaos.apis + chaos.workers).frozen():
        time.sleep(chaos.choices.uniform(0.2, 2.5))  # Some outlast the timeouts of 2 s.


def cut_http_connections(chaos):
    chaos.choices.choice(chaos.http_proxies).cut()


def cut_redis_connections(chaos):
    node = chaos.choices.choice(chaos.settled().primaries())
    chaos.redis.ask(node, "CLIENT", "KILL", "TYPE", chaos.choices.choice(["normal", "normal", "pubsub"]))


def cut_replication(chaos):
    node = chaos.choices.choice(chaos.settled().primaries())
    chaos.redis.ask(node, "CLIENT", "KILL", "TYPE", "replica")


def kill_a_redis(chaos):
    """A primary, a replica, a Sentinel or the job queue. It is back before anything fails over, as a rule."""
    chaos.ready(chaos.settled().processes).kill()


def freeze_a_redis(chaos):
    with chaos.ready(chaos.settled().processes).frozen():
        time.sleep(chaos.choices.uniform(0.2, 1))


def skew_a_clock(chaos):
    """It stays wrong until it is set again."""
    chaos.choices.choice(chaos.clocks).set(chaos.choices.uniform(-3, 3))


def pause_a_replica(chaos):
    """Some outlast the time for which writes wait for a spare one."""
    with chaos.choices.choice(_primary_and_replicas(chaos)[1]).frozen():
        time.sleep(chaos.choices.uniform(0.5, 6))


def move_a_slot(chaos):
    """That of a game in play, a few keys at a time."""
    game_id = chaos.choices.choice(list(chaos.history.told)[-4:])
    with chaos.settled().moving(slot_of(tag_of(game_id))) as move_keys:
        for _ in range(chaos.choices.randint(1, 12)):
            time.sleep(0.2)
            move_keys()


def back_up(chaos):
    """No fault, but the next ones strike while it runs."""
    chaos.backups.start(chaos.settled().flags(), chaos.history)


def partition_a_primary_from_its_clients(chaos):
    with cut_off(chaos.choices.choice(chaos.settled().primaries()), clients=True):
        time.sleep(chaos.choices.uniform(0.2, 3))


def fail_over_from_a_primary_that_only_clients_reach(chaos):
    """It goes on answering them, and what it takes is lost."""
    primary, replicas = _primary_and_replicas(chaos)
    with cut_off(primary, peers=True):
        _await_promotion(chaos, primary, replicas)


def fail_over_from_a_primary_that_nobody_reaches(chaos):
    """What was sent to it meanwhile arrives when the partition ends."""
    primary, replicas = _primary_and_replicas(chaos)
    with cut_off(primary, peers=True, clients=True):
        _await_promotion(chaos, primary, replicas)


def fail_over_from_a_dead_primary(chaos):
    primary, replicas = _primary_and_replicas(chaos)
    primary.kill()
    _await_promotion(chaos, primary, replicas)


def fail_over_from_a_frozen_primary(chaos):
    """It wakes up in the belief that it is still the primary."""
    primary, replicas = _primary_and_replicas(chaos)
    with primary.frozen():
        _await_promotion(chaos, primary, replicas)


def fail_over_by_force(chaos):
    primary, replicas = _primary_and_replicas(chaos)

    def accepted():
        with suppress(RedisError):
            chaos.redis.fail_over(primary)
            return True

    chaos.wait(accepted, "the failover to be accepted")
    _await_promotion(chaos, primary, replicas, nudge=accepted)


def fail_over_to_a_lagging_replica(chaos):
    """The primary dies with writes that no replica has received."""
    primary, replicas = _primary_and_replicas(chaos)
    with ExitStack() as stack:
        for replica in replicas:
            stack.enter_context(replica.frozen())
        chaos.redis.ask(primary, "CLIENT", "KILL", "TYPE", "replica")
        time.sleep(0.6)
        primary.kill()
    _await_promotion(chaos, primary, replicas)


def _primary_and_replicas(chaos):
    primary = chaos.choices.choice(chaos.settled().primaries())
    return primary, chaos.wait(lambda: chaos.redis.replicas_of(primary), "its replicas")


def _await_promotion(chaos, primary, replicas, nudge=lambda: None):
    nudge_at = time.monotonic() + 10

    def is_promoted():
        nonlocal nudge_at
        if time.monotonic() > nudge_at:  # Redis gives up on a forced failover that takes too long.
            nudge_at += 10
            nudge()
        return any(chaos.redis.info(replica).get("role") == "master" for replica in replicas)

    chaos.wait(is_promoted, "a replica to be promoted", leaving=primary)


ANYWHERE = [
    *(kill_an_api, kill_a_worker, kill_an_api_child, kill_a_worker_child, freeze_an_api_or_a_worker),
    *(kill_a_redis, freeze_a_redis, cut_http_connections, cut_redis_connections, skew_a_clock, back_up),
]
WITH_REPLICAS = [*ANYWHERE, cut_replication, pause_a_replica]
ON_A_CLUSTER = [*WITH_REPLICAS, move_a_slot]
FAILOVERS = [
    *(fail_over_to_a_lagging_replica, fail_over_by_force),
    *(fail_over_from_a_dead_primary, fail_over_from_a_frozen_primary),
]

# These need a network namespace.
PARTITIONS = [partition_a_primary_from_its_clients]
PARTITION_FAILOVERS = [fail_over_from_a_primary_that_only_clients_reach, fail_over_from_a_primary_that_nobody_reaches]
