"""The check of Redis at start: on servers that behave as hosted ones do, and with a queue's user of few rights."""

import re
import socket
import socketserver
import threading
from contextlib import suppress

import pytest

from projectl.settings import Settings
from projectl.store import UnavailableError, inspect_redis
from tests.support.processes import Redis, wait_until
from tests.support.retrying_client import BOTS, SHORT, Patient

WITHOUT_CONFIG = ["--rename-command", "CONFIG", ""]
QUEUE_KEYS = ["rq:*", "projectl:lanes", "projectl:backlog:*", "projectl:backlogged"]


def refusal(settings):
    with pytest.raises(UnavailableError) as refused:
        inspect_redis(settings)
    (line,) = str(refused.value).splitlines()
    return line


def user_of(redis, rights):
    redis.client().execute_command("ACL SETUSER", "limited", "reset", "on", ">hush", *rights.split())
    return redis.url.replace("//", "//limited:hush@")


def test_a_hosted_redis_gets_advice_that_can_be_followed(start):
    primary = start(Redis, *WITHOUT_CONFIG, "--repl-diskless-sync-delay", 0)
    (warning,) = inspect_redis(Settings(primary.url))
    assert "add a replica and give --min-replicas 1" in warning and "appendonly" not in warning
    (warning,) = inspect_redis(Settings(primary.url, min_replicas=1))
    assert "has 0 replicas" in warning
    start(Redis, "--replicaof", "127.0.0.1", primary.port)
    wait_until(lambda: primary.client().info()["connected_slaves"], "the replica")
    (warning,) = inspect_redis(Settings(primary.url))
    assert "Give --min-replicas 1" in warning
    assert inspect_redis(Settings(primary.url, min_replicas=1)) == []


def test_a_redis_of_ones_own_is_still_told_to_keep_a_journal(start):
    redis = start(Redis)
    for url in (redis.url, user_of(redis, "~* &* +@all -@dangerous +info")):
        assert "Set appendonly yes" in inspect_redis(Settings(url, min_replicas=1))[0]
    (warning,) = inspect_redis(Settings(user_of(redis, "~* &* +@all -@dangerous")))
    assert "+info" in warning


def test_only_an_old_redis_is_told_to_upgrade(start):
    assert "7.0 or later" in refusal(Settings(start(Redis, "--rename-command", "HELLO", "").url))
    redis = start(Redis, "--rename-command", "EVAL", "")
    for url, cause in ((redis.url, "unknown command 'EVAL'"), (redis.url.replace("/0", "/99"), "out of range")):
        line = refusal(Settings(url))
        assert cause in line and "or later" not in line


class _NeedsKeys(socketserver.StreamRequestHandler):
    """Passes commands on to a real Redis, but refuses a script without keys, as ElastiCache Serverless does."""

    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target_port)) as target:
            while head := self.rfile.readline():
                words = [self.rfile.read(int(self.rfile.readline()[1:]) + 2) for _ in range(int(head[1:]))]
                if words[0].startswith(b"EVAL") and words[2] == b"0\r\n":
                    self.wfile.write(b"-ERR Lua scripts without any input keys are not supported.\r\n")
                else:
                    target.sendall(head + b"".join(b"$%d\r\n%s" % (len(word) - 2, word) for word in words))
                    self.wfile.write(target.recv(1 << 16))


def test_rights_are_checked_where_every_script_must_name_a_key(start):
    redis = start(Redis, durable=True)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _NeedsKeys) as proxy:
        proxy.target_port, proxy.daemon_threads = redis.port, True
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            url = user_of(redis, "~* &* +@all").replace(str(redis.port), str(proxy.server_address[1]))
            assert inspect_redis(Settings(url)) == []
            user_of(redis, "~* +@all")
            assert "PUBLISH on the channel" in refusal(Settings(url))
        finally:
            proxy.shutdown()


@pytest.mark.parametrize("lacking", QUEUE_KEYS)
def test_a_queues_user_is_told_which_key_it_lacks(start, redis_url, lacking):
    rights = " ".join(f"~{key}" for key in QUEUE_KEYS if key != lacking)
    line = refusal(Settings(redis_url, queue_url=user_of(start(Redis), f"{rights} +@all -@dangerous")))
    assert re.search(f"on {lacking.replace('*', '.*')}\\. Grant it: ~projectl:\\* ~rq:", line)


@pytest.mark.parametrize("command", ["evalsha", "script"])
def test_a_queues_user_must_be_able_to_run_scripts(start, redis_url, command):
    line = refusal(Settings(redis_url, queue_url=user_of(start(Redis), f"~* +@all -{command}")))
    assert f"run {command.upper()}." in line


def test_the_keys_that_are_checked_are_all_that_the_queue_uses(start, serve):
    queue = start(Redis)
    url = user_of(queue, " ".join([*(f"~{key}" for key in QUEUE_KEYS), "+@all -@dangerous +info"]))
    client = Patient(serve("--queue-url", url).url)
    for path, _ in [client.create(BOTS, rules=SHORT) for _ in range(3)]:
        assert list(client.stream(path))[-1]["type"] == "finished"
    assert queue.client().acl_log() == []
