"""A child process for work that cannot pause. It has a lower priority, and takes the clients' requests in turn."""

import os
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import IO

from .metering import Meter, current_meter
from .turnstile import TurnMissed, Turnstile

DEADLINE_SECONDS = 25

_START_SECONDS = 900  # It may have to compile.
_NICENESS = 10
_FAILURE_SECONDS = 2.0  # What a client is charged for one, which may or may not be its doing.

# Before each message: its length, and the processor time that it took to make.
_HEAD = struct.Struct("!Id")


class ChildIsBusy(Exception):
    """The child is still starting, or others have kept it, for longer than this request would wait."""


class ChildFailed(Exception):
    """The child has crashed or missed its deadline. The message says which, and the next request gets a new child."""


class Child:
    """Runs `python -m` with these arguments, which must call `serve`. It starts at the first request."""

    def __init__(self, *arguments: str) -> None:
        self._command = [sys.executable, "-P", "-m", *arguments]
        self._turns = Turnstile()
        self._process: _Process | None = None

    def ask(self, request: bytes, client: str, longest_wait: float, longest_in_all: float | None = None) -> bytes:
        """`longest_wait` is for the child to be free. After `longest_in_all`, it finishes the work for nobody."""
        meter, reply = current_meter(), Future[bytes]()

        def run() -> None:
            try:
                reply.set_result(self._ask(request, client, longest_wait, meter))
            except Exception as failure:
                reply.set_exception(failure)

        threading.Thread(target=run, daemon=True).start()
        try:
            return reply.result(longest_in_all)
        except TimeoutError:
            raise ChildIsBusy from None

    def _ask(self, request: bytes, client: str, longest_wait: float, meter: Meter | None) -> bytes:
        end = time.monotonic() + longest_wait
        with suppress(TurnMissed), self._turns.turn(client, longest_wait):
            if meter:
                meter.allow_work()  # The client's other requests have been charged by now.
            if self._process is None or self._process.has_ended:
                self._process = _Process(self._command)
            if self._process.has_started.wait(end - time.monotonic()):
                seconds = _FAILURE_SECONDS
                try:
                    reply, seconds = self._process.exchange(request)
                    return reply
                finally:
                    if meter:
                        meter.add_work(seconds, in_child=True)
        raise ChildIsBusy


class _Process:
    def __init__(self, command: list[str]) -> None:
        self._popen = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._popen.stdin and self._popen.stdout
        self._requests, self._replies = self._popen.stdin, self._popen.stdout
        self.has_started = threading.Event()
        threading.Thread(target=self._await_start, daemon=True).start()

    @property
    def has_ended(self) -> bool:
        return self._popen.poll() is not None

    def exchange(self, request: bytes) -> tuple[bytes, float]:
        with self._deadline(DEADLINE_SECONDS):
            _send(self._requests, request)
            return _receive(self._replies)

    def _await_start(self) -> None:
        with suppress(ChildFailed), self._deadline(_START_SECONDS):  # The next exchange then fails.
            _receive(self._replies)
        self.has_started.set()

    @contextmanager
    def _deadline(self, seconds: float) -> Iterator[None]:
        end, timer = time.monotonic() + seconds, threading.Timer(seconds, self._popen.kill)
        timer.daemon = True
        timer.start()
        try:
            yield
        except BaseException as failure:  # Whatever it was, the pipes are out of step.
            self._popen.kill()
            self._popen.wait()
            if not isinstance(failure, EOFError | OSError):
                raise
            is_late = time.monotonic() >= end - 0.1
            raise ChildFailed(f"took more than {seconds} seconds" if is_late else "crashed") from None
        finally:
            timer.cancel()


def serve(prepare: Callable[[], Callable[[bytes], bytes]]) -> None:
    """The child's side. `prepare` loads what is slow and gives the function that replies. It ends with its parent."""
    os.nice(_NICENESS)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # Nothing that a library prints may get into the pipe.
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        reply_to = prepare()
        _send(replies, b"")
        while True:
            request, began = _receive(sys.stdin.buffer)[0], time.process_time()
            _send(replies, reply_to(request), time.process_time() - began)


def _send(pipe: IO[bytes], data: bytes, seconds: float = 0) -> None:
    pipe.write(_HEAD.pack(len(data), seconds) + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> tuple[bytes, float]:
    size, seconds = _HEAD.unpack(_read(pipe, _HEAD.size))
    return _read(pipe, size), seconds


def _read(pipe: IO[bytes], size: int) -> bytes:
    if len(data := pipe.read(size)) < size:
        raise EOFError("The other side of the pipe has ended.")
    return data
