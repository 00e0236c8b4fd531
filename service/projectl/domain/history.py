"""A game's past, from its deal and its log.

A `GameLog` remembers the progress and the position at some earlier points, so that any version or ply is only a few
steps away.
"""

import threading
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace

import orjson

from ..compute.pacing import paced
from ..engine import Malformed, Refusal, State, action_from_json, apply
from ..engine.lowlevel import Deal, start, starts_a_turn
from ..records import Step
from .clock import Clock
from .errors import UNREADABLE, CorruptDataError
from .events import Acted, Event, SeatEvent
from .game import Game
from .position import Position
from .progress import Progress, rewind_seats

_CHECKPOINT_EVERY = 12
_INDEX_BYTES_AN_EVENT = 450
_BEFORE_PLAY = ("created", "joined", "left", "declined", "started")


@dataclass(slots=True)
class Move:
    """An action in the log, with the clock under which it was made."""

    version: int
    ply: int
    seat: int
    kind: str
    starts_a_turn: bool
    clock: Clock
    previous: "Move | None"
    state: State | None = None
    """The position after it, if this is a checkpoint that has been reached."""


class GameLog:
    """A game's events as their stored JSON. It only grows, so the requests of a process can share one.

    None of them pauses while it holds the lock, or a client that is being slowed down would slow the others.
    """

    def __init__(self) -> None:
        self.events: list[bytes] = []
        self.size = 0
        """The memory that it takes, with its index and its checkpoints."""
        self._lock = threading.Lock()
        self.seat_events: list[SeatEvent] = []
        self.first_version = 0
        """The last version before play began."""
        self._moves: list[Move] = []
        self._line: list[Move] = []
        self._checkpoints: list[Progress] = []
        self._head: Progress | None = None

    def extend(self, after: int, events: list[bytes]) -> None:
        """Add the events that follow a version, unless another request has just done so."""
        with self._lock:
            new = events[len(self.events) - after :]
            self.events += new
            self.size += sum(map(len, new)) + _INDEX_BYTES_AN_EVENT * len(new)

    def event(self, version: int) -> Event:
        try:
            event: Event = orjson.loads(self.events[version - 1])
        except ValueError as fault:
            raise CorruptDataError(f"Unreadable event: {fault}") from fault
        return event

    def moves_at(self, game: Game) -> list[Move]:
        """The actions that stand in the game, then those that an undo has removed since its last action."""
        self._index(game)
        with self._lock:
            if not self._moves or self._moves[-1].version <= game.version:
                return self._line.copy()
        line, move = [], self.last_move(game.version)
        while move:
            line.append(move)
            move = move.previous
        return line[::-1]

    def last_move(self, version: int) -> Move | None:
        index = bisect_right(self._moves, version, key=lambda move: move.version)
        return self._moves[index - 1] if index else None

    def progress_at(self, version: int) -> Progress:
        """Apart from the seats and the position, which the events alone do not give."""
        past = self._checkpoints[version // _CHECKPOINT_EVERY]
        for later in range(past.version + 1, version + 1):
            past = past.after(self.event(later))
        return past

    def _index(self, game: Game) -> None:
        with self._lock:
            if self._head is None:
                self._head = Progress(game.seats, game.position, Clock(game.settings.time_control))
                self._checkpoints.append(self._head)
        for version in paced(range(self._head.version + 1, game.version + 1)):
            try:
                with self._lock:
                    if self._head.version < version:
                        self._head = self._add(self._head, self.event(version))
            except UNREADABLE as fault:
                raise CorruptDataError(f"Unreadable event: {fault!r}") from fault

    def _add(self, head: Progress, event: Event) -> Progress:
        if event["type"] == "action":
            ply, passes_on = event["ply"], starts_a_turn(event["effects"])
            previous = self._line[ply - 2] if ply > 1 else None
            move = Move(event["version"], ply, event["seat"], event["action"]["type"], passes_on, head.clock, previous)
            self._moves.append(move)
            self._line[ply - 1 :] = [move]
        elif event["type"] == "joined" or event["type"] == "left" or event["type"] == "declined":
            self.seat_events.append(event)
        if event["type"] in _BEFORE_PLAY and self.first_version == head.version:
            self.first_version += 1
        head = head.after(event)
        if head.version % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(head)
        return head


class History:
    """The past of a game as it was loaded, whatever has been logged since."""

    def __init__(self, game: Game, log: GameLog) -> None:
        self._game = game
        self._version = game.version
        self._log = log
        self.moves = log.moves_at(game)

    @property
    def seat_events(self) -> list[SeatEvent]:
        return [event for event in self._log.seat_events if event["version"] <= self._version]

    def events(self, after: int = 0, until: int | None = None) -> list[Event]:
        last = self._version if until is None else until
        return [self._log.event(version) for version in paced(range(after + 1, last + 1))]

    def event_of(self, move: Move) -> Acted:
        event = self._log.event(move.version)
        assert event["type"] == "action"
        return event

    def action_events(self, ply: int) -> Iterator[Acted]:
        """Of the first actions that stand."""
        return map(self.event_of, paced(self.moves[:ply]))

    def first_state(self, deal: Deal | None = None) -> State:
        return start(self._game.state.setup, deal or self._game.secrets.deal)

    def replay(self, ply: int, deal: Deal | None = None) -> Iterator[Step]:
        """The first actions again: on the game's deal, or on one that differs only in cards that they never show."""
        state = self.first_state(deal)
        for move in paced(self.moves[:ply]):
            step = self._step(state, move)
            state = step.state
            yield step

    def state_at(self, ply: int) -> State:
        return self._state_after(self.moves[ply - 1] if ply else None)

    def clock_after(self, ply: int) -> Clock:
        """As it was when that action had just been made."""
        return self._log.progress_at(self.moves[ply - 1].version).clock

    def version_at(self, ply: int) -> int:
        """The version at which the game first stood after the actions that now lead to this ply."""
        if not ply:
            return min(self._log.first_version, self._version)
        version = self.moves[ply - 1].version
        return version + (version < self._version and self._log.event(version + 1)["type"] == "finished")

    def game_at(self, version: int) -> Game:
        if version == self._version:
            return self._game
        past = self._log.progress_at(version)
        later = [event for event in self.seat_events if event["version"] > version]
        move = self._log.last_move(version)
        while move and move.ply > past.ply:
            move = move.previous
        seats, position = rewind_seats(self._game.seats, later), Position(self._state_after(move))
        return replace(self._game, progress=past._replace(seats=seats, position=position))

    def _state_after(self, move: Move | None) -> State:
        to_play = []
        while move and move.state is None:
            to_play.append(move)
            move = move.previous
        state = move.state if move and move.state else self.first_state()
        for move in paced(reversed(to_play)):
            state = self._step(state, move).state
            if move.ply % _CHECKPOINT_EVERY == 0:
                move.state = state
        return state

    def _step(self, state: State, move: Move) -> Step:
        try:
            action = action_from_json(self.event_of(move)["action"])
            return Step(move.seat, action, *apply(state, move.seat, action))
        except (Malformed, Refusal) as fault:
            raise CorruptDataError(f"The log does not replay at version {move.version}: {fault}") from fault
