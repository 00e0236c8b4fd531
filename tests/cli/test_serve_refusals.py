"""What `serve` and `worker` cannot do, they say in one line."""

import dataclasses
import socket

import pytest
from click.testing import CliRunner

from projectl.cli.serve import serve as serve_command
from projectl.settings import Settings
from tests.support.processes import REPO, free_port, refusal


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--port", "70000"),
        ("--workers", "0"),
        ("--bot-workers", "-1"),
        ("--redis-url", "hush@localhost:6379"),
        ("--queue-url", "http://:hush@localhost"),
        ("--redis-url", ""),
        ("--data-dir", ""),
        ("--key-prefix", "a{b}"),
        ("--min-replicas", "-1"),
        ("--rate-limit", "fast"),
        ("--trusted-proxies", "many"),
        ("--cors-origins", "example.org"),
        ("--retention-days", "0"),
        ("--retention-days", "nan"),
        ("--log-level", "loud"),
    ],
)
def test_a_bad_value_is_named(flag, value):
    result = CliRunner().invoke(serve_command, [flag, value])
    (line,) = result.output.splitlines()
    assert result.exit_code == 2 and flag in line and "hush" not in line


def test_every_setting_has_a_flag_and_a_variable_and_is_in_the_manual():
    assert {field.name for field in dataclasses.fields(Settings)} <= {flag.name for flag in serve_command.params}
    manual = (REPO / "docs/operating.md").read_text()
    for flag in serve_command.params:
        assert flag.envvar == f"PROJECTL_{flag.name.upper()}"
        assert f"| `{flag.opts[0]}" in manual


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("serve", "--port", port, "--data-dir", tmp_path)


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_an_unreachable_redis(command):
    place = f"127.0.0.1:{free_port()}"
    line = refusal(command, env={"PROJECTL_REDIS_URL": f"redis://:hush@{place}", "PROJECTL_PORT": 0})
    assert f"Cannot reach Redis at {place}" in line and "hush" not in line


def test_a_data_folder_in_use(server):
    assert "is in use" in refusal("serve", "--port", 0, "--data-dir", server.data_dir)
    assert server.is_ready() and " ended" not in server.log


def test_a_data_folder_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use the data folder" in refusal("serve", "--port", 0, "--data-dir", tmp_path / "file")


def test_a_worker_without_a_store(tmp_path):
    assert "No store is running" in refusal("worker", "--data-dir", tmp_path)


def test_replicas_of_the_embedded_store(tmp_path):
    assert "has no replicas" in refusal("serve", "--min-replicas", 1, "--data-dir", tmp_path)


def test_a_cluster_without_a_queue(redis_url):
    assert "--queue-url" in refusal("serve", "--redis-url", redis_url, "--redis-cluster")
