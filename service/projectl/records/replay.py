"""A verified game, with every position that it went through."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from ..engine import Action, Effect, State
from ..engine.lowlevel import Deal
from .format import RecordSeat


class Step(NamedTuple):
    """One ply: who did what, the position after it, and what followed from it."""

    seat: int
    action: Action
    state: State
    effects: list[Effect]


class _Game(NamedTuple):
    seats: list[RecordSeat]
    deal: Deal
    deal_known: bool
    first: State
    steps: list[Step]


class Replay(_Game):
    """A verified game. `deal` is complete; `deal_known` says that the record gave away cards still to come.

    `comments` maps a ply, which is 1 for the first action, to its text. The tags and the comments are attributes
    and not fields of the tuple, so that a Replay still unpacks into five values.
    """

    tags: dict[str, str]
    comments: dict[int, str]

    def __new__(
        cls,
        seats: list[RecordSeat],
        deal: Deal,
        deal_known: bool,
        first: State,
        steps: list[Step],
        tags: Mapping[str, str] | None = None,
        comments: Mapping[int, str] | None = None,
    ) -> Self:
        replay = tuple.__new__(cls, (seats, deal, deal_known, first, steps))
        replay.tags, replay.comments = dict(tags or {}), dict(comments or {})
        return replay

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**self._asdict() | vars(self) | changes)

    @property
    def state(self) -> State:
        """The last position."""
        return self.at(len(self.steps))

    def at(self, ply: int) -> State:
        """The position after that many actions."""
        if not 0 <= ply <= len(self.steps):
            raise IndexError(f"The plies of this game go from 0 to {len(self.steps)}, not {ply}.")
        return self.steps[ply - 1].state if ply else self.first
