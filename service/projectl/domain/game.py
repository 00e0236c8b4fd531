"""A game's snapshot: its position, and the table around it."""

from dataclasses import dataclass
from typing import Any

from ..engine import Snapshot, State, View, from_snapshot, to_snapshot
from ..engine.lowlevel import Deal
from .errors import UNREADABLE, CorruptDataError

Event = dict[str, Any]


class Position:
    """A position as the engine's state and as JSON. Either is made from the other only when it is needed."""

    __slots__ = ("_snapshot", "_state")

    def __init__(self, state: State | None = None, snapshot: Snapshot | None = None) -> None:
        self._state = state
        self._snapshot = snapshot

    @property
    def state(self) -> State:
        if self._state is None:
            try:
                self._state = from_snapshot(self.snapshot)
            except UNREADABLE as fault:
                raise CorruptDataError(f"Unreadable position: {fault!r}") from fault
        return self._state

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            assert self._state is not None
            self._snapshot = to_snapshot(self._state)
        return self._snapshot

    @property
    def view(self) -> View:
        view: View = self.snapshot["view"]
        return view

    @property
    def is_over(self) -> bool:
        return self.view["phase"] == "over" if self._state is None else self._state.is_over


@dataclass
class Seat:
    name: str | None
    bot: str | None = None
    open: bool = False
    token_hash: str | None = None
    owned: bool = False
    """The seat got its token at creation, so the owner may act for it."""
    recorded_bot: str | None = None
    """The bot that an imported record names for the seat. It does not play on."""


@dataclass
class Table:
    id: str
    seats: list[Seat]
    deal: Deal
    position: Position
    bot_seed: str
    visibility: str = "unlisted"
    undo: str = "consent"
    turn_seconds: int | None = None
    owner_hash: str | None = None
    invite_hash: str | None = None
    tournament: dict[str, Any] | None = None
    """The tournament's `id`, and this game's `index` in it."""

    # The rest is what the log's events add up to.
    version: int = 0
    ply: int = 0
    created_at: str = ""
    updated_at: str = ""
    deadline: str | None = None
    deal_known: bool = False
    undo_request: dict[str, Any] | None = None
    redo: dict[str, int] | None = None
    """Who made the last undo (`seat`), and the `ply` before it."""

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def status(self) -> str:
        if self.position.is_over:
            return "finished"
        for seat in self.seats:
            if seat.open:
                return "waiting"
        return "active"
