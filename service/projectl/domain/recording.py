"""Adding events to a game. Nothing else changes one."""

from collections.abc import Iterable, Mapping
from typing import cast

from ..engine import Action, State, Timeout, action_to_json, apply, result, score
from ..engine.lowlevel import starts_a_turn
from ..records import Step
from .clock import Clock, Outage
from .events import Acted, Event
from .game import Game
from .position import Position
from .seat import Holder
from .times import format_time, parse_time


class Recording:
    """A game, with the events that have been added to it since it was loaded."""

    def __init__(self, game: Game, now: float) -> None:
        self.game = game
        self.events: list[Event] = []
        self.set_time(now)

    def set_time(self, now: float) -> None:
        self.now = now
        # A log's times never go back, though clocks may: a later time at a known version means that it was lost.
        self._at = max(format_time(now), self.game.progress.updated_at)

    def record(
        self, event: Event, state: State | None = None, *, holder: Holder | None = None, clock: Clock | None = None
    ) -> None:
        """`state` and `clock` are those after the event, if they change."""
        game = self.game
        stamp = {"version": game.version + 1, "type": event["type"], "at": self._at}
        stamped = cast(Event, {**stamp, **event, **(game.clock.change_to(clock) if clock else {})})
        self.events.append(stamped)
        game.progress = game.progress.after(stamped, state and Position(state), holder)

    def open(self, deal_known: bool) -> None:
        """A new game's first events."""
        self.record({"type": "created", "deal_known": deal_known})
        self.start_if_full()

    def start_if_full(self) -> None:
        game = self.game
        if game.status == "active":
            self.record({"type": "started", "to_act": list(game.state.to_act)}, clock=self._new_clock(game.state))

    def play(self, seat: int, action: Action) -> None:
        self.record_steps([Step(seat, action, *apply(self.game.state, seat, action))])

    def record_steps(self, steps: Iterable[Step], by_stand_in: bool = False) -> None:
        """Record actions that the engine has accepted."""
        for step in steps:
            event, (seat, _, state, effects) = self._event_of(step), step
            if by_stand_in:
                event["stand_in"] = True
            elif state.players[seat].out and self.is_no_show(seat):
                event["no_show"] = True
            clock, is_new_turn = self.excused(self.game.clock), starts_a_turn(effects)
            if clock.banks and not state.players[seat].out and (is_new_turn or seat not in state.to_act):
                clock = clock.after_turn_of(seat, self.now)
            self.record(event, state, clock=self.set_running(clock, state, is_new_turn))
            self.finish_if_over()

    def record_kept_steps(self, steps: Iterable[Step], comments: Mapping[int, str]) -> None:
        """Those that a fork or an import begins with, which take no time and earn none. `comments` go by ply."""
        for step in steps:
            event = self._event_of(step)
            if event["ply"] in comments:
                event["comment"] = comments[event["ply"]]
            self.record(event, step.state, clock=None if self._is_waiting else self._new_clock(step.state))
            self.finish_if_over()

    def finish_if_over(self) -> None:
        if final := result(self.game.state):
            self.record({"type": "finished", "result": final})

    def time_out(self, outages: list[Outage]) -> None:
        """For an overdue game: record the timeouts, or give back the time that an outage took."""
        game = self.game
        clock = game.clock.extended(outages, self.now)
        if not clock.is_overdue(self.now):
            self.record({"type": "deadline_renewed"}, clock=clock)
            return
        late = [
            seat
            for seat in self._seats_on_the_clock(game.state)
            if parse_time(str(clock.deadline_of(seat))) <= self.now
        ]
        # If everyone is late, the last seat left wins by forfeit. The seat that was ahead therefore goes last.
        for seat in sorted(late, key=lambda seat: score(game.state, seat)):
            if not game.state.is_over:
                self.play(seat, Timeout())

    def set_running(self, clock: Clock, state: State, is_new_turn: bool) -> Clock:
        """For the seats that are to act in this position."""
        return clock.running(self._seats_on_the_clock(state), self.now, is_new_turn)

    def excused(self, clock: Clock) -> Clock:
        """With what outages have taken from its banks given back. Only a stored game can have met one."""
        return clock

    def is_no_show(self, seat: int) -> bool:
        """For a seat that is leaving. Only a stored game has a log that can tell."""
        return False

    def _event_of(self, step: Step) -> Acted:
        action = action_to_json(step.action)
        return Acted(type="action", seat=step.seat, ply=self.game.ply + 1, action=action, effects=step.effects)

    def _new_clock(self, state: State) -> Clock:
        clock = self.game.clock.with_full_banks([not seat.bot for seat in self.game.seats])
        return self.set_running(clock, state, is_new_turn=True)

    @property
    def _is_waiting(self) -> bool:
        return any(seat.open for seat in self.game.seats)

    def _seats_on_the_clock(self, state: State) -> list[int]:
        seats = self.game.seats
        return [] if self._is_waiting else [seat for seat in state.to_act if not seats[seat].bot]
