"""`--redis-url` with a user and password, TLS and a unix socket, and the rights that a user needs."""

import subprocess
import tempfile

import pytest

from projectl.settings import Settings
from projectl.store import UnavailableError, inspect_redis
from projectl.store.redis.connection import Connection, Script
from tests.support.processes import Redis, free_port, need
from tests.support.retrying_client import BOTS, SHORT, Patient

LEAST_RIGHTS = "~projectl:* ~rq:* &projectl:* +@all -@dangerous"
LACKING = {
    "no-channels": "~* +@all",
    "no-queue": "~projectl:* &* +@all",
    "no-scripts": "~* &* +@all -@scripting",
    "no-writes": "~* &* +@all -@write",
}


@pytest.fixture(scope="module")
def urls(tmp_path_factory):
    need("redis-server")  # The wheel's Valkey has no TLS.
    folder, tls_port = tmp_path_factory.mktemp("tls"), free_port()
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    make = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([need("openssl"), *make.split(), *names], check=True, capture_output=True)
    tls = ["--tls-port", tls_port, "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    user = ["--requirepass", "hush", "--user", "games", "on", ">p@ss/hush", "~*", "&*", "+@all", "-@admin"]
    user += ["--user", "least", "on", ">hush", *LEAST_RIGHTS.split()]
    for name, rights in LACKING.items():
        user += ["--user", name, "on", ">hush", *rights.split()]
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as short,
        Redis(folder, *tls, *user, "--unixsocket", f"{short}/redis.sock") as redis,
    ):
        yield {
            **{name: f"redis://{name}:hush@127.0.0.1:{redis.port}/4" for name in ["least", *LACKING]},
            "several hosts": f"redis://:hush@127.0.0.1:{redis.port},127.0.0.1:{tls_port}",
            "no sentinel": f"redis+sentinel://127.0.0.1:{redis.port}/games?sentinel_password=hush",
            "no name": f"redis+sentinel://:hush@127.0.0.1:{redis.port}",
            "user": f"redis://games:p%40ss%2Fhush@127.0.0.1:{redis.port}/1",
            "tls": f"rediss://:hush@127.0.0.1:{tls_port}/2?ssl_ca_certs={certificate}",
            "unix": f"unix://{short}/redis.sock?db=3&password=hush&protocol=3",
            "wrong password": f"redis://:hush-hush@127.0.0.1:{redis.port}",
            "unknown certificate": f"rediss://:hush@127.0.0.1:{tls_port}",
            "unescaped password": f"redis://:hush/hush@127.0.0.1:{redis.port}",
            "unknown option": f"redis://:hush@127.0.0.1:{redis.port}?colour=red",
        }


@pytest.mark.parametrize("kind", ["user", "least", "tls", "unix"])
def test_bots_play_and_streams_flow(serve, urls, kind):
    server = serve("--redis-url", urls[kind])
    client = Patient(server.url)
    path, _ = client.create(BOTS, rules=SHORT)
    assert list(client.stream(path))[-1]["type"] == "finished"
    assert "hush" not in server.log and '"level":"error"' not in server.log and "permission" not in server.log


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("wrong password", "password"),
        ("unknown certificate", "certificate"),
        ("unescaped password", "percent-encode"),
        ("unknown option", "not valid"),
        ("no-channels", f"PUBLISH on the channel projectl:wake:0. Grant it: {LEAST_RIGHTS}"),
        ("no-queue", "on rq:queues"),
        ("no-scripts", "'eval'"),
        ("no-writes", "SET"),
        ("several hosts", "--redis-cluster"),
        ("no sentinel", "is no Sentinel"),
        ("no name", "not valid"),
    ],
)
def test_a_url_that_does_not_work_gets_one_line_without_the_password(urls, kind, cause):
    with pytest.raises(UnavailableError) as refused:
        inspect_redis(Settings(urls[kind]))
    (line,) = str(refused.value).splitlines()
    assert cause in line and "hush" not in line


def test_a_right_that_is_taken_away_later_is_not_blamed_on_the_data(start):
    redis = start(Redis)
    redis.client().execute_command("ACL SETUSER", "default", "resetchannels")
    with pytest.raises(UnavailableError):
        Connection(Settings(redis.url)).write(Script("#!lua\nredis.call('PUBLISH', 'news', '')"), ["key"])
