"""Adding events to a game. Nothing else changes one."""

from collections.abc import Iterable, Mapping
from typing import cast

from ..engine import Action, State, Timeout, action_to_json, apply, result, score
from ..records import Step
from .clock import Clock, Outage
from .events import Acted, Event
from .game import Game
from .position import Position
from .seat import Holder
from .times import format_time


class Recording:
    """A game, with the events that have been added to it since it was loaded."""

    def __init__(self, game: Game, now: float) -> None:
        self.game = game
        self.events: list[Event] = []
        self.set_time(now)

    def set_time(self, now: float) -> None:
        self.now = now
        self._at = format_time(now)

    def record(
        self, event: Event, state: State | None = None, *, holder: Holder | None = None, resumed: Clock | None = None
    ) -> None:
        """`state` is the position after the event, if it changes. `Clock.change_by` explains `resumed`."""
        game = self.game
        clock_change = game.clock.change_by(event, self.now, self._seats_on_the_clock(state or game.state), resumed)
        stamp = {"version": game.version + 1, "type": event["type"], "at": self._at}
        stamped = cast(Event, {**stamp, **event, **clock_change})
        self.events.append(stamped)
        game.progress = game.progress.after(stamped, state and Position(state), holder)

    def open(self, deal_known: bool) -> None:
        """A new game's first events."""
        self.record({"type": "created", "deal_known": deal_known})
        self.start_if_full()

    def start_if_full(self) -> None:
        if self.game.status == "active":
            self.record({"type": "started", "to_act": list(self.game.state.to_act)})

    def play(self, seat: int, action: Action) -> None:
        self.record_steps([Step(seat, action, *apply(self.game.state, seat, action))])

    def record_steps(self, steps: Iterable[Step], comments: Mapping[int, str] = {}) -> None:
        """Record actions that the engine has accepted. `comments` go by ply."""
        for seat, action, state, effects in steps:
            ply = self.game.ply + 1
            event = Acted(type="action", seat=seat, ply=ply, action=action_to_json(action), effects=effects)
            if ply in comments:
                event["comment"] = comments[ply]
            self.record(event, state)
            self.finish_if_over()

    def finish_if_over(self) -> None:
        if final := result(self.game.state):
            self.record({"type": "finished", "result": final})

    def time_out(self, outages: list[Outage]) -> None:
        """For an overdue game: record the timeouts, or give back the time that an outage took."""
        game = self.game
        if extended := game.clock.extended(outages, self.now):
            self.record({"type": "deadline_renewed"}, resumed=extended)
            return
        # If everyone is late, the last seat left wins by forfeit. The seat that was ahead therefore goes last.
        for seat in sorted(self._seats_on_the_clock(game.state), key=lambda seat: score(game.state, seat)):
            if not game.state.is_over:
                self.play(seat, Timeout())

    def _seats_on_the_clock(self, state: State) -> list[int]:
        seats = self.game.seats
        return [] if any(seat.open for seat in seats) else [seat for seat in state.to_act if not seats[seat].bot]
