"""Runs a bot's program, and when that ends, ends every process that it started: `reaper.py FD COMMAND...`.

It kills the program once the pipe FD closes, which also happens when the arena itself is killed. It is a script that
imports nothing of the package, so that it starts quickly and stays small.
"""

import ctypes
import os
import signal
import sys
import threading
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_START = 126


def main(lifeline: int, command: list[str]) -> int:
    if sys.platform == "linux":  # Orphans become our children, even those that have left the process group.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    os.set_inheritable(lifeline, False)
    ignored_here = (signal.SIGINT, signal.SIGHUP, signal.SIGPIPE, signal.SIGXFSZ)
    try:
        program = os.posix_spawnp(command[0], command, os.environ, setpgroup=0, setsigdef=ignored_here)
    except OSError as error:
        print(f"Cannot start {command[0]}: {error.strerror}", file=sys.stderr)
        return _CANNOT_START
    os.close(0)
    os.close(1)
    signal.signal(signal.SIGTERM, lambda number, frame: _kill(program))
    threading.Thread(target=_kill_when_closed, args=(lifeline, program), daemon=True).start()
    while (ended := os.wait())[0] != program:
        pass
    _kill(-program)
    _kill_orphans()
    code = os.waitstatus_to_exitcode(ended[1])
    return code if code >= 0 else 128 - code


def _kill_when_closed(lifeline: int, program: int) -> None:
    os.read(lifeline, 1)
    _kill(program)


def _kill_orphans() -> None:
    """The children of each one killed become ours in turn."""
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for entry in os.listdir("/proc"):
                    if entry.isdigit() and _parent_of(entry) == os.getpid():
                        _kill(int(entry))
                os.wait()


def _parent_of(process: str) -> int | None:
    with suppress(OSError, IndexError), open(f"/proc/{process}/stat", "rb") as file:
        return int(file.read().rpartition(b")")[2].split()[1])
    return None


def _kill(process: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.kill(process, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
