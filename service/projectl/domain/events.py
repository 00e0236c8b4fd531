"""Changing a table. Every change is an event, and `note` is the only code that acts on one.

So the table at any version is the result of its log, whether the events are new or read back.
"""

import time
from collections.abc import Iterable
from typing import Any

from ..engine import action_to_json, result
from ..engine.lowlevel import starts_a_turn
from ..records import Step
from .deadlines import to_text
from .game import Event, Position, Table


def note(table: Table, event: Event) -> None:
    table.version, table.updated_at = event["version"], event["at"]
    table.deadline = event.get("deadline", table.deadline)
    table.deal_known = event.get("deal_known", table.deal_known)
    match event["type"]:
        case "action" | "redone":
            table.ply, table.undo_request, table.redo = event["ply"], None, None
        case "undone":
            table.redo = {"seat": event["seat"], "ply": table.ply}
            table.ply, table.undo_request = event["ply"], None
        case "undo_requested":
            table.undo_request = {name: event[name] for name in ("seat", "to_ply", "waiting_for")}
        case "undo_accepted" if table.undo_request:
            others = [seat for seat in table.undo_request["waiting_for"] if seat != event["seat"]]
            table.undo_request = table.undo_request | {"waiting_for": others}
        case "undo_declined":
            table.undo_request = None
        case "joined":
            table.seats[event["seat"]].name = event["name"]
            table.seats[event["seat"]].open = False
        case "created":
            table.created_at = event["at"]


def seats_on_the_clock(table: Table) -> list[int]:
    return [seat for seat in table.state.to_act if not table.seats[seat].bot]


class Journal:
    """The events of one commit, as they are written."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.events: list[Event] = []
        self.status_before = table.status if table.version else None
        self.restamp()

    def restamp(self) -> None:
        """Read the clock, so that the time which a bot took is not charged to the next seat."""
        self.now = time.time()
        self._at = to_text(self.now)

    def record(self, kind: str, **fields: Any) -> None:
        event = {"version": self.table.version + 1, "type": kind, "at": self._at, **fields}
        self.events.append(event)
        note(self.table, event)

    def play(self, steps: Iterable[Step]) -> None:
        """Record actions that the engine has accepted."""
        table = self.table
        for seat, action, state, effects in steps:
            table.position = Position(state)
            clock = self.clock(None if starts_a_turn(effects) else table.deadline)
            self.record("action", seat=seat, ply=table.ply + 1, action=action_to_json(action), effects=effects, **clock)
            self.close_if_over()

    def close_if_over(self) -> None:
        if self.table.position.is_over:
            self.record("finished", result=result(self.table.state))

    def clock(self, keep: str | None = None) -> dict[str, str | None]:
        """The `deadline` field for the next event, if it changes: `keep`, or else a whole turn from now."""
        table = self.table
        if table.turn_seconds is None:
            return {}
        running = table.status == "active" and seats_on_the_clock(table)
        deadline = (keep or to_text(self.now + table.turn_seconds)) if running else None
        return {} if deadline == table.deadline else {"deadline": deadline}
