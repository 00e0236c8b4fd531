"""A bot's process, which answers a line with a line, and may instead crash, hang or flood its output."""

import codecs
import os
import select
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .faults import MAX_TRACEBACK_LENGTH, BotFault

MAX_LINE_BYTES = 1 << 16
MAX_STDERR_BYTES = 1 << 20

_IS_POSIX = os.name == "posix"
_REAPER = str(Path(__file__).with_name("reaper.py"))
_TICK = 0.05
_SECONDS_TO_EXIT = 1
_LONGEST_EXCERPT = 60


class Overrun(Exception):
    """The program did not answer in time, and has been killed."""

    def __init__(self, output: bytes) -> None:
        self.output = output


class ProgramEnded(BotFault):
    """The program exited, or closed its output, in place of an answer."""

    def __init__(self, code: int, stderr: str) -> None:
        names = {128 + each.value: f", {each.name}" for each in signal.Signals}
        super().__init__(f"ended its process (exit code {code}{names.get(code, '')})", stderr)
        self.code = code


class _AwakeClock:
    """Seconds that leave out a suspension, as by Ctrl-Z. It is read every `_TICK`, so a long gap can only be that."""

    def __init__(self) -> None:
        self._seconds, self._read_at, self._lock = 0.0, time.monotonic(), threading.Lock()

    def now(self) -> float:
        with self._lock:
            before, self._read_at = self._read_at, time.monotonic()
            self._seconds += min(self._read_at - before, 4 * _TICK)
            return self._seconds


class Program:
    """Reads and writes block, which is quickest. A watchdog thread ends them by killing the process."""

    def __init__(self, command: Sequence[str]) -> None:
        """Raises `BotFault`."""
        require_program(command)
        self.waited = 0.0
        """The seconds that the last answer took."""
        self.python_pid: int | None = None
        """A process that writes its traceback on SIGUSR1, to show where it overran."""
        self._deadline: float | None = None
        self._clock, self._has_overrun = _AwakeClock(), False
        self._stderr_tail, self._stderr_bytes = "", 0
        self._killed, self._kill_lock = threading.Event(), threading.Lock()
        theirs, self._lifeline = os.pipe()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", _REAPER, str(theirs), *command] if _IS_POSIX else command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[theirs] if _IS_POSIX else [],
                start_new_session=True,  # Ctrl-C and a closed terminal are for the arena to handle.
            )
        except OSError:
            os.close(self._lifeline)
            raise
        finally:
            os.close(theirs)
        assert self._process.stdin and self._process.stdout
        self._stdin, self._stdout = self._process.stdin, self._process.stdout
        self._relay = threading.Thread(target=self._relay_stderr, daemon=True)
        self._relay.start()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def is_running(self) -> bool:
        return not self._killed.is_set() and self._process.poll() is None

    @property
    def is_closed(self) -> bool:
        return self._stdout.closed

    def start_game(self) -> None:
        self._stderr_tail, self._stderr_bytes = "", 0

    def ask(self, lines: bytes, seconds: float) -> bytes:
        """The one line that answers. Raises `Overrun` or `BotFault`, and the program has then ended."""
        if lines and (stray := self._unread_output()):
            raise self.fail(f"printed {excerpt(stray)} without being asked")
        began = self._clock.now()
        self._deadline = began + seconds
        self._write(lines)
        received = b""
        while b"\n" not in received.lstrip() and len(received) <= MAX_LINE_BYTES:
            if not (chunk := self._stdout.read(MAX_LINE_BYTES)):
                raise self._ending(received)
            received += chunk
        self.waited, self._deadline = self._clock.now() - began, None
        if self._has_overrun:
            raise self._ending(b"")
        line, _, rest = received.lstrip().partition(b"\n")
        if len(received) > MAX_LINE_BYTES:
            raise self.fail(f"flooded its output with over {MAX_LINE_BYTES >> 10} KiB for one action")
        if rest.strip():
            raise self.fail(f"printed more than one line for one action, starting with {excerpt(line)}")
        return line

    def tell(self, lines: bytes) -> None:
        """Send what needs no answer."""
        self._deadline = self._clock.now() + _SECONDS_TO_EXIT
        self._write(lines)
        self._deadline = None

    def fail(self, cause: str) -> BotFault:
        """End the program, and give the fault with the end of its standard error."""
        self._kill()
        self.close()
        return BotFault(cause, self._stderr_tail)

    def close(self) -> None:
        """An idle program gets a moment to exit by itself when its input ends."""
        is_idle, self._deadline = self._deadline is None, None
        self._stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT if is_idle else 0)
        self._kill()
        self._process.wait()
        self._relay.join(_SECONDS_TO_EXIT)
        self._stdout.close()

    def _ending(self, received: bytes) -> Exception:
        self._deadline = None
        self.close()
        return Overrun(received) if self._has_overrun else ProgramEnded(self._process.returncode, self._stderr_tail)

    def _unread_output(self) -> bytes:
        if not _IS_POSIX:
            return b""
        poll = select.poll()
        poll.register(self._stdout, select.POLLIN)
        return self._stdout.read(MAX_LINE_BYTES).strip() if poll.poll(0) else b""

    def _write(self, data: bytes) -> None:
        with suppress(OSError):  # It has ended, which the next read finds.
            while data:
                data = data[self._stdin.write(data) :]

    def _kill(self) -> None:
        with self._kill_lock:
            if not self._killed.is_set():
                self._killed.set()
                os.close(self._lifeline)
                if not _IS_POSIX:
                    self._process.kill()

    def _watch(self) -> None:
        while not self._killed.wait(_TICK):
            now, deadline = self._clock.now(), self._deadline
            if deadline is not None and now > deadline:
                self._has_overrun = True
                if self.python_pid:
                    with suppress(ProcessLookupError):
                        os.kill(self.python_pid, signal.SIGUSR1)
                    time.sleep(2 * _TICK)
                self._kill()

    def _relay_stderr(self) -> None:
        assert self._process.stderr
        decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        with self._process.stderr as stderr:
            while chunk := stderr.read(MAX_LINE_BYTES):
                text, before = decode(chunk), self._stderr_bytes
                self._stderr_tail = (self._stderr_tail + text)[-MAX_TRACEBACK_LENGTH:]
                self._stderr_bytes += len(chunk)
                if self._stderr_bytes > MAX_STDERR_BYTES:
                    text = "\n[The rest of this bot's output in this game is not shown.]\n"
                if before <= MAX_STDERR_BYTES:
                    with suppress(OSError, ValueError):  # The terminal may be gone.
                        print(text, end="", file=sys.stderr, flush=True)


def require_program(command: Sequence[str]) -> None:
    name = command[0]
    if shutil.which(name):
        return
    if not os.path.isfile(name):
        raise BotFault(f"cannot start {name}: there is no such program")
    problem = f"it is not on the PATH. Write ./{name}" if os.access(name, os.X_OK) else "it is not executable"
    raise BotFault(f"cannot start {name}: {problem}")


def excerpt(output: bytes) -> str:
    text = output[: 4 * _LONGEST_EXCERPT].decode(errors="replace").strip()
    return repr(text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT] + "...")
