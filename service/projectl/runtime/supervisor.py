"""Keeps child processes running, and leaves none behind."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType, TracebackType
from typing import Any, Self

from .errors import StartError

log = logging.getLogger("projectl.supervisor")

_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None
_PR_SET_PDEATHSIG = 1
_FIRST_DELAY, _LONGEST_DELAY = 0.1, 10.0
_STEADY_SECONDS = 10.0
_STOP_SECONDS = 10.0

Process = subprocess.Popen[bytes]


def die_with_parent(parent: int) -> None:
    """Asks Linux to kill this process when its parent ends. Elsewhere there is no such call."""
    if _prctl is not None:
        _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
        if os.getppid() != parent:
            os._exit(1)


def spawn(command: Sequence[str], **options: Any) -> Process:
    """Starts a child in a session of its own, so that Ctrl-C reaches only us and we choose the order of stopping."""
    parent = os.getpid()
    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, start_new_session=True, preexec_fn=lambda: die_with_parent(parent), **options
    )


class Stopped(Exception):
    """A signal asked us to stop while something was still starting."""


@dataclass
class Child:
    name: str
    launch: Callable[[], Process]
    tend: Callable[[], None] = lambda: None
    """Called about once a second while the child runs."""

    before_restart: Callable[[], None] = lambda: None
    after_stop: Callable[[], None] = lambda: None

    process: Process | None = None
    started_at: float = 0.0
    restart_at: float = 0.0
    delay: float = 0.0
    tend_at: float = 0.0

    @property
    def alive(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        self.started_at = time.monotonic()
        self.process = self.launch()

    def keep_alive(self) -> None:
        if self.process is None:
            if time.monotonic() >= self.restart_at:
                try:
                    self.start()
                except (OSError, StartError) as error:
                    self._plan_restart(str(error))
        elif (status := self.process.poll()) is not None:
            self.kill()
            self.before_restart()
            self._plan_restart(f"signal {-status}" if status < 0 else f"exit status {status}")
        elif time.monotonic() >= self.tend_at:
            self.tend()
            self.tend_at = time.monotonic() + 1

    def kill(self) -> None:
        """Kills the child, and whatever it started."""
        if self.process is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def _plan_restart(self, cause: str) -> None:
        now = time.monotonic()
        was_steady = now - self.started_at >= _STEADY_SECONDS
        self.delay = _FIRST_DELAY if was_steady else min(max(self.delay * 2, _FIRST_DELAY), _LONGEST_DELAY)
        self.restart_at = now + self.delay
        fields = {"child": self.name, "cause": cause, "restart_in": self.delay}
        log.error("A child process ended, and will be restarted", extra={"fields": fields})


class Supervisor:
    """Children start in stages. Leaving the `with` block stops them, the last stage first."""

    def __init__(self) -> None:
        self._stages: list[Sequence[Child]] = []
        self._signals = 0

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT):
            signal.signal(number, self._note_signal)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
            signal.signal(signal.SIGHUP, self._note_signal)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> bool:
        for stage in reversed(self._stages):
            self._stop(stage)
        return isinstance(error, Stopped)

    def start(self, *children: Child) -> None:
        self._stages.append(children)
        for child in children:
            child.start()

    def wait_for(self, child: Child, is_ready: Callable[[], bool]) -> bool:
        """False if the child ends before it is ready."""
        while child.alive:
            if self._signals:
                raise Stopped
            if is_ready():
                return True
            time.sleep(0.02)
        return False

    def watch(self) -> None:
        """Restarts children that end, until a signal asks us to stop."""
        while not self._signals:
            for stage in self._stages:
                for child in stage:
                    child.keep_alive()
            time.sleep(0.1)

    def _note_signal(self, number: int, frame: FrameType | None) -> None:
        self._signals += 1

    def _stop(self, stage: Sequence[Child]) -> None:
        """Gives the children time to finish, unless a second signal comes."""
        for child in stage:
            if child.process is not None:
                child.process.terminate()
        deadline = time.monotonic() + _STOP_SECONDS
        while any(child.alive for child in stage) and time.monotonic() < deadline and self._signals < 2:
            time.sleep(0.02)
        for child in stage:
            child.kill()
            child.after_stop()
