"""Each file in deploy/ passes its own tool, and the commands in it run."""

import json
import re
import socket
import subprocess
import sys
import tempfile

import pytest
import yaml

from tests.support.layout import DEPLOY, Nginx, replaced
from tests.support.processes import Serve, environment, free_port, need


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_compose_accepts_its_file_and_asks_for_a_password():
    command = [need("docker-compose"), "-f", DEPLOY / "compose.yaml", "config"]
    assert "Set REDIS_PASSWORD" in run(*command, env=environment({"REDIS_PASSWORD": ""})).stderr
    result = run(*command, env=environment({"REDIS_PASSWORD": "hush"}))
    assert result.returncode == 0, result.stderr
    services = yaml.safe_load(result.stdout)["services"]
    assert services["worker"]["environment"]["PROJECTL_REDIS_URL"] == "redis://:hush@redis:6379/0"
    assert [name for name, service in services.items() if "ports" in service] == ["nginx"]
    assert [name for name, service in services.items() if "build" in service] == ["api1"]
    assert all(service["logging"]["options"]["max-size"] for service in services.values())
    upstream = (DEPLOY / "nginx/upstream.compose.conf").read_text()
    for api in ("api1", "api2"):
        assert f"server {services[api]['networks']['default']['ipv4_address']}:8000 " in upstream


@pytest.mark.parametrize("upstream", ["compose", "systemd"])
def test_nginx_accepts_its_configuration(tmp_path, upstream):
    nginx = Nginx(tmp_path, (DEPLOY / f"nginx/upstream.{upstream}.conf").read_text())
    result = run(*nginx.command, "-t")
    assert result.returncode == 0, result.stderr


def test_systemd_accepts_the_units(tmp_path):
    units = list(DEPLOY.glob("systemd/*.service"))
    for unit in units:
        (tmp_path / unit.name).write_text(replaced(unit.read_text(), {"/opt/projectl": sys.prefix}))
    result = run(need("systemd-analyze"), "verify", *(tmp_path / unit.name for unit in units))
    assert units and result.returncode == 0 and "projectl" not in result.stderr, result.stderr


def test_serve_tells_systemd_when_it_is_ready(start):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(30)
        start(Serve, "--bot-workers", 0, env={"NOTIFY_SOCKET": f"{folder}/notify"})
        assert systemd.recv(100) == b"READY=1"


def test_the_health_check_of_the_image_tells_a_server_from_none(server):
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .*\n +CMD (.*)", (DEPLOY / "Dockerfile").read_text())[1])
    for port, status in ((server.url.rpartition(":")[2], 0), (free_port(), 1)):
        assert run(sys.executable, *arguments, env=environment({"PROJECTL_PORT": port})).returncode == status
