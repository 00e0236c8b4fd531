"""The layout of deploy/compose.yaml as plain processes, with its own nginx and Redis configuration."""

import socket
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import yaml

from tests.support.processes import REPO, Process, Redis, Serve, Worker, free_port, need

DEPLOY = REPO / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]


def replaced(text, changes):
    for old, new in changes.items():
        assert old in text, f"{old!r} is no longer in the file"
        text = text.replace(old, str(new))
    return text


class Nginx(Process):
    """deploy/nginx/nginx.conf. Only its port, its folders and the number of its processes are changed.

    It includes prefix.conf, so the API is also under /projectl.
    """

    def __init__(self, folder, upstream):
        super().__init__(folder, [need("nginx"), "-c", folder / "nginx.conf", "-g", "daemon off; master_process off;"])
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        changes = {
            "listen 80;": f"listen 127.0.0.1:{self.port}; include {DEPLOY}/nginx/prefix.conf;",
            "/run/": f"{folder}/",
            "/var/log/nginx/": f"{folder}/",
            "\nhttp {": "\nhttp {" + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds),
        }
        (folder / "nginx.conf").write_text(replaced((DEPLOY / "nginx/nginx.conf").read_text(), changes))
        (folder / "upstream.conf").write_text(upstream)

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


@contextmanager
def layout(folder, env=None, with_workers=True):
    settings = [line for line in (DEPLOY / "redis.conf").read_text().splitlines() if line and line[0] != "#"]
    flags = [word.strip('"') for line in settings for word in f"--{line}".split()]
    redis, ports = Redis(folder / "redis", *flags, "--requirepass", "hush"), [free_port(), free_port()]
    variables = SERVICES["api1"]["environment"] | {"PROJECTL_REDIS_URL": redis.url.replace("//", "//:hush@")}
    variables |= env or {}
    apis = [
        Serve(folder / name, *SERVICES[name]["command"][1:], env=variables | {"PROJECTL_PORT": port})
        for name, port in zip(["api1", "api2"], ports, strict=True)
    ]
    workers = [Worker(folder / "worker", *SERVICES["worker"]["command"][1:], env=variables)] if with_workers else []
    upstream = (DEPLOY / "nginx/upstream.systemd.conf").read_text()
    nginx = Nginx(folder, replaced(upstream, {":8001": f":{ports[0]}", ":8002": f":{ports[1]}"}))
    with ExitStack() as stack:
        stack.enter_context(redis)
        for process in [stack.push(process.launch()) for process in [*apis, *workers, nginx]]:
            process.wait_until_ready()
        yield SimpleNamespace(url=nginx.url, nginx=nginx, apis=apis, workers=workers)
