"""`--redis-url` with a user and password, TLS and a unix socket."""

import subprocess
import tempfile

import pytest

from tests.support.processes import Redis, free_port, need, refusal
from tests.support.retrying_client import BOTS, SHORT, Patient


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
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as short,
        Redis(folder, *tls, *user, "--unixsocket", f"{short}/redis.sock") as redis,
    ):
        yield {
            "user": f"redis://games:p%40ss%2Fhush@127.0.0.1:{redis.port}/1",
            "tls": f"rediss://:hush@127.0.0.1:{tls_port}/2?ssl_ca_certs={certificate}",
            "unix": f"unix://{short}/redis.sock?db=3&password=hush&protocol=3",
            "wrong password": f"redis://:hush-hush@127.0.0.1:{redis.port}",
            "unknown certificate": f"rediss://:hush@127.0.0.1:{tls_port}",
            "unescaped password": f"redis://:hush/hush@127.0.0.1:{redis.port}",
            "unknown option": f"redis://:hush@127.0.0.1:{redis.port}?colour=red",
        }


@pytest.mark.parametrize("kind", ["user", "tls", "unix"])
def test_bots_play_and_streams_flow(serve, urls, kind):
    server = serve("--redis-url", urls[kind])
    client = Patient(server.url)
    path, _ = client.create(BOTS, rules=SHORT)
    assert list(client.stream(path))[-1]["type"] == "finished"
    assert "hush" not in server.log


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("wrong password", "password"),
        ("unknown certificate", "certificate"),
        ("unescaped password", "percent-encode"),
        ("unknown option", "not valid"),
    ],
)
def test_a_url_that_does_not_work_gets_one_line_without_the_password(urls, kind, cause):
    line = refusal("serve", "--port", 0, "--redis-url", urls[kind])
    assert cause in line and "hush" not in line
