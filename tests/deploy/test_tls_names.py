"""TLS through Sentinel and to a cluster, with certificates that hold names and no IP address."""

import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from projectl.settings import Settings
from projectl.store import UnavailableError, inspect_redis
from tests.support.layout import DEPLOY, replaced
from tests.support.processes import Redis, free_port, need, wait_until
from tests.support.replication import Sentinel
from tests.support.retrying_client import BOTS, SHORT, Patient

SHARED_NAME = "redis.invalid"  # It is never looked up.


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    need("redis-server")  # The wheel's Valkey has no TLS.
    folder = tmp_path_factory.mktemp("tls")
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    make = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
    names = ["-addext", f"subjectAltName=DNS:localhost,DNS:{SHARED_NAME}", "-keyout", key, "-out", certificate]
    subprocess.run([need("openssl"), *make.split(), *names], check=True, capture_output=True)
    config = f"tls-cert-file {certificate}\ntls-key-file {key}\ntls-ca-cert-file {certificate}\n"
    config += "tls-auth-clients no\ntls-replication yes\ntls-cluster yes\n"

    def server(kind, folder, more):
        """Its `port` is a plain one for the test itself."""
        port = free_port()
        process = kind(folder, config=f"{config}tls-port {port}\n{more}")
        process.tls_port = port
        return process

    return SimpleNamespace(server=server, trust=f"ssl_ca_certs={certificate}")


def example(name, by_name, changes):
    """A file of deploy/sentinel/ without its passwords, and with or without the lines that it suggests for names."""
    lines = replaced((DEPLOY / "sentinel" / name).read_text(), changes).splitlines()
    suggested = ("# sentinel ", "# replica-announce-ip ") if by_name else ()
    lines = [line[2:] if line.startswith(suggested) else line for line in lines if "PASSWORD" not in line]
    return "\n".join(lines).replace("THIS_MACHINES_NAME", "localhost") + "\n"


@pytest.fixture
def group(tls, tmp_path):
    """Starts a primary, a replica and a Sentinel, which knows them by name or by IP address."""

    def start(by_name):
        host, nodes = "localhost" if by_name else "127.0.0.1", []
        for number in range(2):
            role = f"replicaof {host} {nodes[0].tls_port}" if nodes else ""
            config = example("redis.conf", by_name, {"replicaof 10.0.0.1 6379": role})
            nodes.append(stack.enter_context(tls.server(Redis, tmp_path / str(number), config)))
        wait_until(lambda: nodes[1].client().info()["master_link_status"] == "up", "the replica")
        changes = {"10.0.0.1 6379 2": f"{host} {nodes[0].tls_port} 1", " 3000\n": " 1500\n", " 30000\n": " 4000\n"}
        sentinel = tls.server(Sentinel, tmp_path / "sentinel", example("sentinel.conf", by_name, changes))
        stack.enter_context(sentinel)
        wait_until(lambda: "+slave" in sentinel.log, "the Sentinel to find the replica")
        return nodes, f"rediss+sentinel://localhost:{sentinel.tls_port}/projectl?{tls.trust}"

    with ExitStack() as stack:
        yield start


def plays_a_game(server):
    client = Patient(server.url)
    path, _ = client.create(BOTS, rules=SHORT)
    return list(client.stream(path))[-1]["type"] == "finished"


def refusal(url):
    with pytest.raises(UnavailableError) as refused:
        inspect_redis(Settings(url))
    (line,) = str(refused.value).splitlines()
    return line


@pytest.mark.parametrize("by_name", [True, False], ids=["announced names", "ssl_server_name"])
def test_games_go_on_through_a_failover(group, serve, by_name):
    (primary, replica), url = group(by_name)
    server = serve("--redis-url", url if by_name else f"{url}&ssl_server_name={SHARED_NAME}")
    assert plays_a_game(server)
    primary.kill()
    # Not by asking the replica: the Sentinel closes its connections as it promotes it.
    wait_until(lambda: "MASTER MODE enabled" in replica.log, "the failover")
    assert plays_a_game(server)


def test_a_certificate_must_hold_the_address_or_the_given_name(group, tls):
    _, url = group(by_name=False)
    line = refusal(url)
    assert "not valid for '127.0.0.1'" in line and "?ssl_server_name=" in line and "announce-hostnames" in line
    assert "not valid for 'other.invalid'" in refusal(f"{url}&ssl_server_name=other.invalid")
    named = f"{url}&ssl_server_name={SHARED_NAME}"
    assert "certificate verify failed" in refusal(named.replace(f"{tls.trust}&", ""))
    assert "not valid" in refusal(named.replace("rediss", "redis").replace(f"{tls.trust}&", "sentinel_"))
    by_address = named.replace("localhost", "127.0.0.1")
    assert "?sentinel_ssl_server_name=" in refusal(by_address)
    inspect_redis(Settings(f"{by_address}&sentinel_ssl_server_name={SHARED_NAME}"))


def test_a_cluster_is_checked_for_the_given_name(tls, tmp_path, serve, start):
    config = f"cluster-enabled yes\ncluster-port {free_port()}\ncluster-announce-ip 127.0.0.1\n"
    with tls.server(Redis, tmp_path, config) as node:
        node.client().execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        wait_until(lambda: "Cluster state changed: ok" in node.log, "the cluster")
        url = f"rediss://localhost:{node.tls_port}?{tls.trust}&ssl_server_name={SHARED_NAME}"
        assert plays_a_game(serve("--redis-cluster", "--redis-url", url, "--queue-url", start(Redis).url))
