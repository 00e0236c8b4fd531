"""A game's past, from its deal and its log."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from ..engine import Malformed, Refusal, State, action_from_json, apply
from ..engine.lowlevel import Deal, start
from ..records import Step
from .errors import CorruptDataError
from .events import Acted, Event, apply_event
from .game import Game, Position

_BEFORE_PLAY = ("created", "joined", "started")


class Move(NamedTuple):
    """An action's event, and the deadline under which it was made."""

    event: Acted
    deadline: str | None

    @property
    def seat(self) -> int:
        return self.event["seat"]


class History:
    def __init__(self, game: Game, events: list[Event]) -> None:
        self._game = game
        self.events = events
        self.moves: list[Move] = []
        """The actions that stand, then those that an undo has removed since the last action."""
        deadline = None
        for event in events:
            if event["type"] == "action":
                self.moves[event["ply"] - 1 :] = [Move(event, deadline)]
            deadline = event.get("deadline", deadline)

    def first_state(self, deal: Deal | None = None) -> State:
        return start(self._game.state.setup, deal or self._game.deal)

    def replay(self, ply: int, deal: Deal | None = None) -> Iterator[Step]:
        """The first actions again: on the game's deal, or on one that differs only in cards they never show."""
        state = self.first_state(deal)
        for move in self.moves[:ply]:
            try:
                action = action_from_json(move.event["action"])
                state, effects = apply(state, move.seat, action)
            except (Malformed, Refusal) as fault:
                raise CorruptDataError(
                    f"The log does not replay at version {move.event['version']}: {fault}"
                ) from fault
            yield Step(move.seat, action, state, effects)

    def state_at(self, ply: int) -> State:
        last = deque(self.replay(ply), maxlen=1)
        return last[0].state if last else self.first_state()

    def version_at(self, ply: int) -> int:
        """The version at which the game first stood after the actions that now lead to this ply."""
        if not ply:
            return len(list(takewhile(lambda event: event["type"] in _BEFORE_PLAY, self.events)))
        version = self.moves[ply - 1].event["version"]
        return version + (version < len(self.events) and self.events[version]["type"] == "finished")

    def game_at(self, version: int) -> Game:
        """The game as it was at a version."""
        now = self._game
        if version == now.version:
            return now
        past = replace(now, seats=[replace(seat) for seat in now.seats], ply=0, deadline=None, undo_request=None)
        for event in self.events:
            if event["version"] <= version:
                apply_event(past, event)
            elif event["type"] == "joined":
                past.seats[event["seat"]].name, past.seats[event["seat"]].open = None, True
        past.position = Position(History(now, self.events[:version]).state_at(past.ply))
        return past
