"""The processes of one benchmark. They listen on loopback, and end with it."""

import os
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import psutil

from tests.support.processes import REPO, Process, Redis, Serve, free_port, wait_until

from .wire import Connection

P = TypeVar("P", bound=Process)


class Floor(Process):
    def __init__(self, folder: Path, redis_url: str, workers: int) -> None:
        port, self.workers = free_port(), workers
        self.url = f"http://127.0.0.1:{port}"
        path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(REPO)]))
        command = [sys.executable, "-m", "benchmarks.floor_app", redis_url, port, workers]
        super().__init__(folder, command, {"PYTHONPATH": path})  # type: ignore[no-untyped-call]

    def is_ready(self) -> bool:
        return str(self.log).count("The floor is ready") == self.workers


class Servers(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="projectl-bench-")))
        self._numbers = count()

    def start(self, kind: type[P], *arguments: Any, **options: Any) -> P:
        process = kind(self._folder / str(next(self._numbers)), *arguments, **options)
        self.enter_context(process)
        return process

    def redis(self, durable: bool = False) -> Redis:
        return self.start(Redis, durable=durable)

    def api(self, redis: Redis, workers: int = 1, bot_workers: int = 0, *flags: object) -> Serve:
        return self.start(Serve, "--redis-url", redis.url, "--workers", workers, "--bot-workers", bot_workers, *flags)

    def connect(self, server: Serve | Floor) -> Connection:
        return self.enter_context(closing(Connection(port_of(server))))

    def connect_evenly(self, server: Serve | Floor, clients: int, workers: int) -> list[Connection]:
        """As many connections to each process, as many clients would give. A few could all land on one."""
        shares: dict[int, list[Connection]] = {}

        def connect_one_more() -> bool:
            connection = Connection(port_of(server))
            share = shares.setdefault(wait_until(lambda: _holder(server, connection), "a connection"), [])
            if len(share) < clients // workers:
                share.append(self.enter_context(closing(connection)))
            else:
                connection.close()
            return sum(map(len, shares.values())) == clients

        if workers == 1:
            return [self.connect(server) for _ in range(clients)]
        wait_until(connect_one_more, "every process to take connections")
        return [connection for share in shares.values() for connection in share]


def port_of(server: Serve | Floor) -> int:
    return int(str(server.url).rpartition(":")[2])


def _holder(server: Process, connection: Connection) -> int | None:
    ours = connection.socket.getsockname()
    for process in server.descendants():
        if any(theirs.raddr == ours for theirs in process.net_connections("tcp4")):
            return int(process.pid)
    return None


def family(server: Process) -> list[psutil.Process]:
    return [psutil.Process(server.pid), *server.descendants()]


def cpu_seconds(processes: list[psutil.Process]) -> float:
    """User and system time."""
    if sys.platform == "linux":
        # The id of a process's CPU clock, as clock_getcpuclockid(3) makes it. psutil counts in steps of 10 ms.
        return sum(time.clock_gettime(~process.pid << 3 | 2) for process in processes)
    return sum(sum(process.cpu_times()[:2]) for process in processes)
