"""The ways to run a bot: in this process, in a Python process of its own, or as a program in any language.

A driver plays one game at a time, and many in a row. Whatever its bot does wrong is raised as a `BotFault`.
"""

import json
import random
import sys
import time
from abc import ABC, abstractmethod
from bdb import BdbQuit
from hashlib import sha256

import orjson

from ...engine import (
    Malformed,
    Refusal,
    Result,
    View,
)
from ...engine.lowlevel import legal_json
from ...records.notation.moves import starts_as_an_action
from ...records.notation.scanner import Scanner
from ...records.text import decode
from .. import BUILT_IN, BotNotLoaded, Chooser, load_bot
from ..folder import BotFolder
from ..loader import BotFactory, folder_of, load_from
from ..position import position_of
from ..runner import Answer, action_seed, ask_with_comment, read_answer
from ..spec import BotSpec, parse_spec
from .faults import BotFault, fault_from
from .program import Overrun, Program, ProgramEnded, excerpt

NO_LIMIT = float("inf")
START_SECONDS = 60
_START_SECONDS_IF_MUTE = 2

_LEAST_SECONDS_TO_IMPORT = 120
_HOST = "import sys; sys.path[:] = sys.argv[2:]; from projectl.bots.running.host import main; main(sys.argv[1])"


class Driver(ABC):
    def __init__(self, turn_seconds: float) -> None:
        self.seconds = 0.0
        """The bot's time in this turn: CPU time, or for a program the time until it answers."""
        self._turn_seconds = self._seconds_left = turn_seconds

    def start_turn(self) -> None:
        self.seconds, self._seconds_left = 0.0, self._turn_seconds

    @abstractmethod
    def choose(self, view: View, seat: int, seed: str) -> Answer:
        """The first call of a game starts it."""

    @abstractmethod
    def end_game(self, result: Result | None) -> None:
        """A game that was deleted has no result."""

    def close(self) -> None:
        """End the bot's processes."""
        return

    @property
    def _too_slow(self) -> str:
        return f"took more than {self._turn_seconds:g} s"


def open_driver(bot: str, turn_seconds: float, start_seconds: float = START_SECONDS, debug: bool = False) -> Driver:
    """The driver for a bot of a match. With `debug`, Python bots stay in this process. Raises `BotNotLoaded`."""
    spec = parse_spec(bot)
    if spec.command:
        return CommandDriver(spec, turn_seconds, start_seconds)
    if spec.target in BUILT_IN:
        return InProcessDriver(load_bot(bot), turn_seconds)
    return IsolatedDriver(spec) if debug else HostedDriver(bot, turn_seconds)


class InProcessDriver(Driver):
    """A new instance for each game. Nothing can stop it, so its CPU time is judged when it has answered."""

    def __init__(self, factory: BotFactory, turn_seconds: float = NO_LIMIT) -> None:
        super().__init__(turn_seconds)
        self._factory = factory
        self._bot: Chooser | None = None

    def choose(self, view: View, seat: int, seed: str) -> Answer:
        try:
            if self._bot is None:
                self._bot = self._factory()
            began = time.process_time()
            answer = ask_with_comment(self._bot, view, seat, seed)
        except (KeyboardInterrupt, BdbQuit):
            raise
        except BaseException as error:  # sys.exit() too.
            raise fault_from(error) from error
        self.seconds += time.process_time() - began
        if self.seconds > self._turn_seconds:
            raise BotFault(self._too_slow)
        return answer

    def end_game(self, result: Result | None) -> None:
        self._bot = None


class IsolatedDriver(InProcessDriver):
    """A bot with its own modules and its own state of Python's global generator, whoever shares the process."""

    def __init__(self, spec: BotSpec) -> None:
        self._folder = BotFolder(folder_of(spec))
        self._random_state = random.getstate()
        super().__init__(load_from(self._folder, spec))

    def choose(self, view: View, seat: int, seed: str) -> Answer:
        self._folder.activate()
        if self._bot is None:
            random.seed(f"{seed}:{seat}")
        else:
            random.setstate(self._random_state)
        answer = super().choose(view, seat, seed)
        self._random_state = random.getstate()
        return answer


class _ProgramDriver(Driver):
    """A bot in another process, which serves one game after another and is started again after a failure."""

    def __init__(self, turn_seconds: float) -> None:
        super().__init__(turn_seconds)
        self._program: Program | None = None
        self._is_in_game = False

    def choose(self, view: View, seat: int, seed: str) -> Answer:
        if self._program and not self._is_in_game and self._program.is_running:
            try:
                return self._choose(self._program, view, seat, seed)
            except ProgramEnded as ended:
                if ended.code:  # With 0 it chose to exit after its last game, a moment too late for us to see.
                    raise
        if self._program is None or self._program.is_closed or not self._is_in_game:
            self.close()
            self._program = self._start()
        return self._choose(self._program, view, seat, seed)

    def end_game(self, result: Result | None) -> None:
        if self._program and self._is_in_game and self._program.is_running:
            self._program.tell(_line({"type": "end", "result": result}))
        self._is_in_game = False

    def close(self) -> None:
        if self._program:
            self._program.close()
        self._program, self._is_in_game = None, False

    def _choose(self, program: Program, view: View, seat: int, seed: str) -> Answer:
        lines = self._request(view, seat, seed)
        if not self._is_in_game:
            program.start_game()
            lines = self._greeting(seat) + lines
        line = self._ask(program, lines)
        self._is_in_game = True
        return self._read(program, line, view, seat)

    def _ask(self, program: Program, lines: bytes) -> bytes:
        try:
            line = program.ask(lines, self._seconds_left)
        except Overrun as overrun:
            raise _late(program, overrun, self._too_slow) from None
        self._seconds_left -= program.waited
        return line

    @abstractmethod
    def _start(self) -> Program: ...

    def _greeting(self, seat: int) -> bytes:
        return b""

    @abstractmethod
    def _request(self, view: View, seat: int, seed: str) -> bytes: ...

    @abstractmethod
    def _read(self, program: Program, line: bytes, view: View, seat: int) -> Answer: ...


class CommandDriver(_ProgramDriver):
    """A `cmd:` bot. docs/bots.md has the protocol."""

    def __init__(self, spec: BotSpec, turn_seconds: float, start_seconds: float = START_SECONDS) -> None:
        super().__init__(turn_seconds)
        self._spec, self._start_seconds = spec, start_seconds
        self._is_starting = self._has_answered = False

    def _start(self) -> Program:
        self._is_starting = True
        return Program(self._spec.command)

    def _ask(self, program: Program, lines: bytes) -> bytes:
        if self._is_starting:
            # Only its first answer shows that a program has started, so the turn is not charged for that one.
            self._is_starting = False
            return self._first_answer(program, lines)
        line = super()._ask(program, lines)
        self.seconds += program.waited
        return line

    def _first_answer(self, program: Program, lines: bytes) -> bytes:
        try:
            line = program.ask(lines, self._start_seconds + self._turn_seconds)
        except Overrun as overrun:
            cause = f"gave no first answer in {self._start_seconds:g} s to start and {self._turn_seconds:g} s to play"
            if not self._has_answered:  # It may never flush its output, and every game would wait for it.
                self._start_seconds = min(self._start_seconds, _START_SECONDS_IF_MUTE)
            raise _late(program, overrun, cause) from None
        self._has_answered = True
        return line

    def _greeting(self, seat: int) -> bytes:
        limit = None if self._turn_seconds == NO_LIMIT else self._turn_seconds
        start = {"type": "start", "seat": seat, "parameters": self._spec.parameters, "turn_seconds": limit}
        return json.dumps(start).encode() + b"\n"  # A parameter may be a number or a text that orjson refuses.

    def _request(self, view: View, seat: int, seed: str) -> bytes:
        legal = legal_json(position_of(view), seat)
        own_seed = sha256(action_seed(view, seat, seed)).hexdigest()[:32]
        return _line({"type": "choose", "seat": seat, "seed": own_seed, "view": view, "legal": legal})

    def _read(self, program: Program, line: bytes, view: View, seat: int) -> Answer:
        text = decode(line).strip()
        try:
            document = orjson.loads(decode(line, strict=True))
        except ValueError:
            document = text if starts_as_an_action(Scanner(text, 1)) else None
        if not isinstance(document, dict | str):
            raise program.fail(f"printed {excerpt(line)}, which is no action. Write logs to standard error")
        try:
            return read_answer(document, view, seat)
        except (Malformed, Refusal) as error:
            raise program.fail(f"illegal action: {error}") from None


class HostedDriver(_ProgramDriver):
    """A Python bot in a process of its own, which `host` runs."""

    def __init__(self, bot: str, turn_seconds: float) -> None:
        super().__init__(turn_seconds)
        self._bot = bot
        self._program = self._load()

    def _start(self) -> Program:
        try:
            return self._load()
        except BotNotLoaded as error:
            raise BotFault(str(error)) from None

    def _load(self) -> Program:
        program = Program([sys.executable, "-P", "-c", _HOST, self._bot, *sys.path])
        limit = max(self._turn_seconds, _LEAST_SECONDS_TO_IMPORT)
        try:
            loaded = orjson.loads(program.ask(b"", limit))
        except Overrun:
            raise BotNotLoaded(f"{self._bot!r} took more than {limit:g} s to import.") from None
        except BotFault as fault:
            raise BotNotLoaded(f"{self._bot!r} {fault.cause} while it was being imported.") from None
        if "cause" in loaded:
            program.close()
            raise BotNotLoaded(loaded["cause"])
        program.python_pid = loaded["pid"]
        return program

    def _request(self, view: View, seat: int, seed: str) -> bytes:
        return _line({"type": "choose", "seat": seat, "seed": seed, "view": view})

    def _read(self, program: Program, line: bytes, view: View, seat: int) -> Answer:
        reply = orjson.loads(line)
        if "cause" in reply:
            raise BotFault(reply["cause"], reply["traceback"])
        self.seconds += reply["seconds"]
        try:
            return read_answer((reply["action"], reply["comment"]), view, seat)
        except Malformed as error:
            raise fault_from(error) from None


def _late(program: Program, overrun: Overrun, cause: str) -> BotFault:
    unended = f", and did not end the line {excerpt(overrun.output)}" if overrun.output.strip() else ""
    return program.fail(cause + unended)


def _line(message: object) -> bytes:
    return orjson.dumps(message, option=orjson.OPT_APPEND_NEWLINE)
