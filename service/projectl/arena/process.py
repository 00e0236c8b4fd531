"""A process that plays games. Bots run only there, so that none can hang, end or print into the match."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from ..bots import BotNotLoaded, load_bot
from .game import Forfeit, Match, Played, play_game

_CONTEXT = multiprocessing.get_context("spawn")
_OURS = "projectl"
_LEAST_SECONDS_TO_LOAD = 120
_GAMES_A_PROCESS = 500  # Then a new one takes over, so that caches and leaky bots cannot grow with the match.


class GameProcess:
    """The parent's end. It holds one game at a time, and sees whose turn it is through shared memory."""

    def __init__(self, match: Match, turn_seconds: float) -> None:
        self.game: int | None = None
        self._match, self._turn_seconds = match, turn_seconds
        self._doomed: dict[int, Forfeit] = {}
        self._start()

    def _start(self) -> None:
        self.is_loaded = False
        self._played = 0
        self._moment = _CONTEXT.RawArray("q", 2)
        self._last_moment, self._waited = [0, 0], 0.0
        self.connection, theirs = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_serve, args=(self._match, theirs, self._moment))
        with _inherited():
            self._process.start()
        theirs.close()

    def play(self, game: int, doomed: dict[int, Forfeit]) -> None:
        self.game, self._doomed, self._waited = game, doomed, 0.0
        self._moment[:] = [0, 0]
        with suppress(OSError):  # It has died, which `receive` will find.
            self.connection.send((game, doomed))

    def receive(self) -> Played | None:
        """Call when `connection` is readable. Raises `BotNotLoaded`."""
        try:
            message = self.connection.recv()
        except (EOFError, OSError):
            self._process.join(1)
            self._replace(f"ended its process (exit code {self._process.exitcode})")
            return None
        if isinstance(message, BotNotLoaded):
            raise message
        if isinstance(message, Played):
            self.game = None
            self._played += 1
            if self._played == _GAMES_A_PROCESS:
                self.stop()
                self._start()
            return message
        self.is_loaded = True
        if self.game is not None:
            self.play(self.game, self._doomed)
        return None

    def check_clock(self, elapsed: float) -> None:
        moment = list(self._moment)
        is_stuck = moment == self._last_moment and (self.game is not None or not self.is_loaded)
        self._waited, self._last_moment = self._waited + elapsed if is_stuck else 0.0, moment
        limit = self._turn_seconds if self.is_loaded else max(self._turn_seconds, _LEAST_SECONDS_TO_LOAD)
        if self._waited > limit:
            self._replace(f"took more than {limit:g} s")

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()

    def _replace(self, cause: str) -> None:
        """Start afresh. The game in hand is played again, and the seat that was to act forfeits at that turn."""
        if not self.is_loaded:
            raise BotNotLoaded(f"A bot {cause} while it was being imported.")
        self.stop()
        turn, seat = self._moment
        if self.game is not None:
            earlier = self._doomed.get(seat)
            if earlier and earlier.turn == 0:  # That bot was not even asked, so a third try would end alike.
                raise ChildProcessError(f"Game {self.game + 1} cannot be played: a bot {cause} outside its turn.")
            self._doomed[seat] = Forfeit(0 if earlier else turn, cause)
        self._start()


@contextmanager
def _inherited() -> Iterator[None]:
    """What a process must have from its first instruction."""
    # A bot that loops over a set plays alike in every process, and a `random.py` in this folder shadows nothing.
    wanted = {"PYTHONHASHSEED": "0", "PYTHONSAFEPATH": _OURS}
    added = {name: value for name, value in wanted.items() if name not in os.environ}
    os.environ.update(added)
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent alone.
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        for name in added:
            del os.environ[name]


def _serve(match: Match, connection: Connection, moment: MutableSequence[int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.environ.get("PYTHONSAFEPATH") == _OURS:
        del os.environ["PYTHONSAFEPATH"]  # Not for the programs that a bot starts.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, daemon=True).start()

    def on_turn(turn: int, seat: int) -> None:
        moment[:] = [turn, seat]

    try:
        kinds = [load_bot(bot) for bot in match.bots]
    except BotNotLoaded as error:
        connection.send(error)
        return
    with suppress(EOFError, ConnectionError):
        connection.send(None)
        while True:
            game, doomed = connection.recv()
            connection.send(play_game(match, kinds, game, doomed, on_turn))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
