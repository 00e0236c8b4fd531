"""Pictures and the text notation, made in a child process.

One picture takes as long as dozens of actions, in calls that cannot pause. So an API process hands the work to a child
with a lower priority, one request at a time. Animations have a child of their own, since one takes seconds.
"""

import os
import subprocess
import sys
import threading
import time
from typing import IO, Literal

import orjson

from ..domain.errors import RequestError

Format = Literal["svg", "png", "gif", "text"]

_LONGEST_WAIT_SECONDS = 20
_NICENESS = 10


class _Child:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: bytes) -> tuple[bytes, float]:
        if not self._lock.acquire(timeout=_LONGEST_WAIT_SECONDS):
            raise RequestError("unavailable", "The server is drawing as many pictures as it can. Try again.", 5)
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


_for_stills, _for_animations = _Child(), _Child()


def render(kind: Format, subject: object, ply: int | None = None) -> tuple[bytes, float]:
    """The bytes, and the seconds that they took. `gif` and `text` need a record, and the others a Game's JSON."""
    child = _for_animations if kind == "gif" else _for_stills
    return child.ask(orjson.dumps([kind, subject, ply]))


def _send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(4) + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(4))
    data = pipe.read(size)
    if not size or len(data) < size:
        raise EOFError("The other side of the renderer's pipe has ended.")
    return data


def _serve() -> None:
    """Until the parent ends, which closes the pipe."""
    from .. import pictures
    from ..records import read_record, record_to_text

    os.nice(_NICENESS)
    while True:
        try:
            kind, subject, ply = orjson.loads(_receive(sys.stdin.buffer))
        except (EOFError, KeyboardInterrupt):
            return
        match kind:
            case "gif":
                data = pictures.gif(read_record(subject), ply)
            case "png":
                data = pictures.png(subject)
            case "svg":
                data = pictures.svg(subject).encode()
            case _:
                data = record_to_text(subject).encode()
        _send(sys.stdout.buffer, data)


if __name__ == "__main__":
    _serve()
