"""The engine's position, as a stored game holds it."""

from ..engine import Snapshot, State, View, from_snapshot, to_snapshot
from .errors import UNREADABLE, CorruptDataError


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
        return self.snapshot["view"]

    @property
    def is_over(self) -> bool:
        return self.view["phase"] == "over" if self._state is None else self._state.is_over
