"""A process that referees games. It plays the built-in bots itself, and every other bot has a process under it."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from multiprocessing.connection import Connection
from typing import NoReturn

from ...bots import BotNotLoaded
from ...bots.running.drivers import open_driver
from ...compute.processes import end_with_parent
from .game import Match, Played, play_game

TERMINAL_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGHUP") if hasattr(signal, name)]

_CONTEXT = multiprocessing.get_context("spawn")
_OURS = "projectl"
_SECONDS_TO_STOP = 5
_GAMES_A_PROCESS = 500  # Then a new one takes over, so that caches and leaky bots cannot grow with the match.


class GameProcess:
    """The parent's end. It holds one game at a time."""

    def __init__(self, match: Match, turn_seconds: float) -> None:
        self.game: int | None = None
        self._match, self._turn_seconds = match, turn_seconds
        self._start()

    def _start(self) -> None:
        self._played = 0
        self.connection, theirs = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_serve, args=(self._match, self._turn_seconds, theirs))
        with _inherited():
            self._process.start()
        theirs.close()

    def play(self, game: int) -> None:
        if self._played == _GAMES_A_PROCESS:
            self.stop()
            self.join()
            self._start()
        self.game = game
        with suppress(OSError):  # It has ended, which `receive` will find.
            self.connection.send(game)

    def receive(self) -> Played:
        """Call when `connection` is readable. Raises `BotNotLoaded` or `OSError`."""
        try:
            message: Played | Exception = self.connection.recv()
        except (EOFError, OSError):
            self._process.join(1)
            raise ChildProcessError(f"A process of the arena ended with exit code {self._process.exitcode}.") from None
        if isinstance(message, Exception):
            raise message
        self.game = None
        self._played += 1
        return message

    def stop(self) -> None:
        """Ask it to end, with its bots."""
        self._process.terminate()

    def join(self) -> None:
        self._process.join(_SECONDS_TO_STOP)
        self._process.kill()
        self._process.join()
        self.connection.close()


@contextmanager
def _inherited() -> Iterator[None]:
    """What a process must have from its first instruction."""
    # A bot that loops over a set plays alike in every process, and a `random.py` in this folder shadows nothing.
    wanted = {"PYTHONHASHSEED": "0", "PYTHONSAFEPATH": _OURS}
    added = {name: value for name, value in wanted.items() if name not in os.environ}
    os.environ.update(added)
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in TERMINAL_SIGNALS}  # For the parent alone.
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for name in added:
            del os.environ[name]


def _serve(match: Match, turn_seconds: float, connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.environ.get("PYTHONSAFEPATH") == _OURS:
        del os.environ["PYTHONSAFEPATH"]  # Not for the programs that a bot starts.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    end_with_parent()
    with suppress(KeyboardInterrupt, EOFError, ConnectionError), ExitStack() as stack:
        signal.signal(signal.SIGTERM, _interrupt_once)
        stack.callback(signal.signal, signal.SIGTERM, signal.SIG_IGN)
        try:
            opened = (open_driver(bot, turn_seconds, match.start_seconds) for bot in match.bots)
            drivers = [stack.enter_context(closing(driver)) for driver in opened]
            while True:
                connection.send(play_game(match, drivers, connection.recv()))
        except (BotNotLoaded, OSError) as error:
            connection.send(error)


def _interrupt_once(number: int, frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
