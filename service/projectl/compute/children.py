"""A child process for work that cannot pause. It has a lower priority, and takes one request at a time."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO

_NICENESS = 10


class ChildIsBusy(Exception):
    """Other requests have kept the child for longer than this one would wait."""


class Child:
    """Runs `python -m module`, which calls `serve`. It starts at the first request, and again after a failure."""

    def __init__(self, module: str) -> None:
        self._command = [sys.executable, "-P", "-m", module]
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: bytes, longest_wait: float) -> tuple[bytes, float]:
        """The reply, and the seconds that the child took for it."""
        if not self._lock.acquire(timeout=longest_wait):
            raise ChildIsBusy
        try:
            if self._process is None or self._process.poll() is not None:
                self._process = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert self._process.stdin and self._process.stdout
            began = time.monotonic()
            _send(self._process.stdin, request)
            return _receive(self._process.stdout), time.monotonic() - began
        except BaseException:
            if self._process:
                self._process.kill()
            self._process = None
            raise
        finally:
            self._lock.release()


def serve(reply_to: Callable[[bytes], bytes]) -> None:
    """The child's side. It runs until the parent ends, which closes the pipe."""
    os.nice(_NICENESS)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # Nothing that a library prints may get into the pipe.
    while True:
        try:
            request = _receive(sys.stdin.buffer)
        except (EOFError, KeyboardInterrupt):
            return
        _send(replies, reply_to(request))


def _send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(4) + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(4))
    data = pipe.read(size)
    if not size or len(data) < size:
        raise EOFError("The other side of the pipe has ended.")
    return data
