"""Pictures, the text notation and hints, made in a child process.

Each takes as long as dozens of actions, in calls that cannot pause. So an API process hands the work to a child with a
lower priority, one request at a time. Slow tasks have children of their own, so that quick ones do not wait for them.
"""

import os
import subprocess
import sys
import threading
import time
from typing import IO, Literal

import orjson

from ..domain.errors import RequestError

Task = Literal["svg", "png", "gif", "text", "hint"]

_LONGEST_WAIT_SECONDS = 20
_NICENESS = 10


class _Child:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: bytes) -> tuple[bytes, float]:
        if not self._lock.acquire(timeout=_LONGEST_WAIT_SECONDS):
            raise RequestError("unavailable", "The server is busy with such requests. Try again.", 5)
        try:
            if self._process is None or self._process.poll() is not None:
                command = [sys.executable, "-P", "-m", __name__]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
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


_children = {"gif": _Child(), "hint": _Child()}
_for_the_rest = _Child()


def run(task: Task, subject: object, number: int | None = None) -> tuple[bytes, float]:
    """The result, and the seconds that it took.

    `gif` takes a record and its last ply, `text` a record, `hint` a view and a seat, and the others a Game's JSON.
    """
    return _children.get(task, _for_the_rest).ask(orjson.dumps([task, subject, number]))


def _send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(4) + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(4))
    data = pipe.read(size)
    if not size or len(data) < size:
        raise EOFError("The other side of the pipe has ended.")
    return data


def _serve() -> None:
    """Until the parent ends, which closes the pipe."""
    from .. import analysis, pictures
    from ..records import read_record, record_to_text

    os.nice(_NICENESS)
    results, sys.stdout = sys.stdout.buffer, sys.stderr  # Nothing that a library prints may get into the pipe.
    while True:
        try:
            task, subject, number = orjson.loads(_receive(sys.stdin.buffer))
        except (EOFError, KeyboardInterrupt):
            return
        match task:
            case "gif":
                data = pictures.gif(read_record(subject), number)
            case "hint":
                data = orjson.dumps(analysis.analyse(subject, number))
            case "png":
                data = pictures.png(subject)
            case "svg":
                data = pictures.svg(subject).encode()
            case _:
                data = record_to_text(subject).encode()
        _send(results, data)


if __name__ == "__main__":
    _serve()
