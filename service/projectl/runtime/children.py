"""The Python children of `serve` and `worker`: how each is started, and what it then runs."""

import gc
import json
import os
import socket
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from ..logs import configure_logging
from ..settings import Settings
from .listener import stop_listening
from .supervisor import Child, spawn

if TYPE_CHECKING:
    from flask import Flask

# Settings hold passwords, and anyone on the machine can read a command line.
_SETTINGS_VARIABLE = "_PROJECTL_SETTINGS"


def api_child(settings: Settings, listener: socket.socket, workers: int) -> Child:
    descriptor = listener.fileno()
    child = _child("api", settings, ["api", str(descriptor), str(workers)], [descriptor])
    return replace(child, before_restart=lambda: stop_listening(listener))


def bot_children(settings: Settings, count: int) -> list[Child]:
    return [_child(f"bot worker {number + 1}", settings, ["bots"]) for number in range(count)]


def _child(name: str, settings: Settings, arguments: list[str], descriptors: Sequence[int] = ()) -> Child:
    # -P keeps the current folder, where a user's random.py may lie, off the import path.
    command = [sys.executable, "-P", "-m", "projectl.runtime.children", *arguments]
    environment = {**os.environ, _SETTINGS_VARIABLE: json.dumps(asdict(settings))}
    environment.pop("NOTIFY_SOCKET", None)
    return Child(name, lambda: spawn(command, env=environment, pass_fds=descriptors))


def _run_api(settings: Settings, descriptor: str, workers: str) -> None:
    from .http_server import serve_wsgi

    # The app is imported in these only, which run after gevent has patched the standard library.
    def load() -> "Flask":
        from ..api import create_app

        app = create_app(settings)
        gc.freeze()  # A full collection stops every request, and need not look at modules and schemas.
        return app

    def drain(app: "Flask") -> None:
        from ..api import drain

        drain(app)

    serve_wsgi(load, f"fd://{descriptor}", workers=int(workers), drain=drain)


def _run_bots(settings: Settings) -> None:
    from ..worker import run_worker

    run_worker(settings)


def _main(role: str, *arguments: str) -> None:
    settings = Settings(**json.loads(os.environ.pop(_SETTINGS_VARIABLE)))
    configure_logging(settings.log_level)
    roles: dict[str, Callable[..., None]] = {"api": _run_api, "bots": _run_bots}
    roles[role](settings, *arguments)


if __name__ == "__main__":
    _main(*sys.argv[1:])
