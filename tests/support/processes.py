"""Real processes for tests: Redis, `projectl serve` and `projectl worker`, each with its output in a log file.

Each is a context manager, and can be stopped, killed and started again on the same port and folder.
"""

import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from projectl.runtime.embedded import EmbeddedStore
from projectl.runtime.store_binary import bundled_binary
from projectl.runtime.supervisor import spawn

REPO = Path(__file__).parents[2]
PROJECTL = [sys.executable, "-m", "projectl"]

_ports_given = set()


def need(program):
    """The program's path. Without it the test is skipped, but in CI it fails."""
    path = shutil.which(program, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is not installed")
    return path


def free_port():
    """A port that stays free until its server has started, and while that restarts.

    So it lies below the range of outgoing connections, and each of pytest's processes draws from ports of its own.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    while True:
        port = random.SystemRandom().randrange(10_000 + worker, 32_000, workers)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            if port not in _ports_given:
                _ports_given.add(port)
                return port


def wait_until(condition, what="the condition", seconds=60, pause=0.03):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain for {what}."
        time.sleep(pause)
    return value


def environment(changes=None):
    """This process's variables, without the developer's own PROJECTL_* settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PROJECTL_")}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling again at every start doubles its time.
    return kept | {name: str(value) for name, value in (changes or {}).items()}


def run_projectl(*arguments, env=None, text=True, **options):
    """Runs a command that is expected to end by itself."""
    command = [*PROJECTL, *map(str, arguments)]
    return subprocess.run(command, env=environment(env), capture_output=True, text=text, timeout=120, **options)


def refusal(*arguments, **options):
    """The one line with which a command fails."""
    result = run_projectl(*arguments, **options)
    assert result.returncode != 0 and len(result.stderr.splitlines()) == 1, result
    return result.stderr


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Process:
    def __init__(self, folder, command, env=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.command = [str(word) for word in command]
        self.env = env
        self.log_path = self.folder / "output.log"
        self.popen = None
        self._log_start = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    @property
    def pid(self):
        return self.popen.pid

    @property
    def running(self):
        return self.popen is not None and self.popen.poll() is None

    @property
    def log(self):
        """Standard output and error since the last start. `log_path` has them from the first."""
        return self.log_path.read_bytes()[self._log_start :].decode(errors="replace")

    def is_ready(self):
        return True

    def launch(self):
        """Starts without waiting. On Linux the process dies with the calling thread, so a test run leaves none."""
        with self.log_path.open("ab") as log:
            self._log_start = log.tell()
            self.popen = self._spawn(log)
        return self

    def _spawn(self, log):
        return spawn(self.command, cwd=self.folder, env=environment(self.env), stdout=log, stderr=log)

    def wait_until_ready(self):
        try:
            wait_until(lambda: not self.running or self.is_ready(), f"{self.command} to start")
            assert self.running, f"{self.command} ended with status {self.popen.returncode}:\n{self.log}"
        except BaseException:
            self.kill()
            raise
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def descendants(self):
        return psutil.Process(self.pid).children(recursive=True) if self.running else []

    def stop(self, how=signal.SIGTERM):
        """Signals the process alone, and returns its exit status."""
        self.popen.send_signal(how)
        return self.popen.wait(60)

    def kill(self):
        """SIGKILL for the process and all that it started."""
        if self.running:
            family = [psutil.Process(self.pid), *self.descendants()]
            _signal_all(family, signal.SIGKILL)
            self.popen.wait()
            wait_until(lambda: not any(map(is_alive, family)), "killed processes to end")

    @contextmanager
    def frozen(self):
        """The process and all that it started stand still, with their sockets open."""
        family = [psutil.Process(self.pid), *self.descendants()]
        try:
            _signal_all(family, signal.SIGSTOP)
            yield
        finally:
            _signal_all(family, signal.SIGCONT)

    def restart(self):
        self.kill()
        return self.start()


class Redis(Process):
    """Debian's redis-server if it is on PATH, else the Valkey of the wheel. `durable` syncs every write.

    `config` is the text of a file that Redis may rewrite, so that a node keeps its role when it is started again.
    """

    def __init__(self, folder, *flags, durable=False, config=None, binary=None):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        binary = binary or shutil.which("redis-server") or bundled_binary() or need("redis-server")
        persistence = ["--appendonly", "yes", "--appendfsync", "always"] if durable else []
        file = [] if config is None else [Path(folder) / "redis.conf"]
        command = [binary, *file, "--bind", "127.0.0.1", "--port", self.port, "--save", "", *persistence, *flags]
        super().__init__(folder, command, {"LC_ALL": "C"})
        for path in file:
            path.write_text(config)

    def client(self, **options):
        return redis.Redis.from_url(self.url, **{"retry": Retry(NoBackoff(), 0), **options})

    def is_ready(self):
        return "ready to accept connections" in self.log.lower()


class Serve(Process):
    """`projectl serve` with one bot worker, on a free port and a data folder of its own, unless told otherwise."""

    def __init__(self, folder, *flags, env=None, program=PROJECTL):
        self.data_dir = Path(folder).resolve() / "data"
        defaults = {"PROJECTL_PORT": free_port(), "PROJECTL_DATA_DIR": self.data_dir, "PROJECTL_BOT_WORKERS": 1}
        super().__init__(folder, [*program, "serve", *flags], defaults | (env or {}))
        self.url = None

    @property
    def embedded_url(self):
        return EmbeddedStore(self.data_dir).url

    def is_ready(self):
        if match := re.search(r"Project L is running at (\S+)\n", self.log):
            self.url = match[1]
        return bool(match)


class ForkedServe(Serve):
    """A `Serve` that starts in a fraction of the time, as `preloaded.py` explains. It has no exit status.

    `constants` replaces values in the API's modules, by their dotted names, so that a test need not wait for a timer.
    """

    def __init__(self, folder, *flags, env=None, constants=None):
        super().__init__(folder, *flags, env=env, program=[])
        self.constants = constants or {}

    def _spawn(self, log):
        request = [self.command, str(self.folder), environment(self.env), log.name, self.constants]
        print(json.dumps(request), file=_preloaded().stdin, flush=True)
        return _Grandchild(int(_preloaded().stdout.readline()))


@cache
def _preloaded():
    """It ends with its input, and its servers end with it."""
    command, pipe = [sys.executable, "-P", Path(__file__).with_name("preloaded.py")], subprocess.PIPE
    return subprocess.Popen(command, env=environment(), stdin=pipe, stdout=pipe, text=True)


class _Grandchild(psutil.Process):
    returncode = "unknown"

    def poll(self):
        return None if is_alive(self) else self.returncode


class Worker(Process):
    def __init__(self, folder, *flags, env=None):
        defaults = {"PROJECTL_DATA_DIR": Path(folder).resolve() / "data"}
        super().__init__(folder, [*PROJECTL, "worker", *flags], defaults | (env or {}))

    def is_ready(self):
        return "Bot workers are running" in self.log
