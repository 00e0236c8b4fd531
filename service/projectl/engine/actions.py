"""The actions, as plain immutable values."""

from dataclasses import dataclass, field
from typing import ClassVar

from .errors import Malformed
from .shapes import SIDE, Cells, mask_of

Rewards = tuple[tuple[str, str], ...]
"""Pairs of a puzzle and the substitute wanted for its reward."""


@dataclass(frozen=True, slots=True)
class Placement:
    """A piece on cells of a puzzle. The cells may come in any order."""

    puzzle: str
    piece: str
    cells: Cells
    mask: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        cells = tuple(sorted((row, column) for row, column in self.cells))
        if not all(0 <= row < SIDE and 0 <= column < SIDE for row, column in cells):
            raise Malformed("cells", f"Rows and columns go from 0 to {SIDE - 1}.")
        mask = mask_of(cells)
        object.__setattr__(self, "cells", cells)
        # A cell named twice makes no shape, and the empty mask is none.
        object.__setattr__(self, "mask", mask if mask.bit_count() == len(cells) else 0)


@dataclass(frozen=True, slots=True)
class Take:
    """Take a face-up puzzle."""

    type: ClassVar[str] = "take"
    puzzle: str


@dataclass(frozen=True, slots=True)
class TakeBlind:
    """Take the top card of a deck. Solo has one deck, and names no colour."""

    type: ClassVar[str] = "take_blind"
    color: str | None = None


@dataclass(frozen=True, slots=True)
class Recycle:
    """Put a row under its deck. The first card of `order` is drawn first; the default is slot order."""

    type: ClassVar[str] = "recycle"
    color: str
    order: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class Upgrade:
    """Receive the piece `take`, for the piece `give` or for nothing."""

    type: ClassVar[str] = "upgrade"
    take: str
    give: str | None = None


@dataclass(frozen=True, slots=True)
class Place(Placement):
    """The action that lays one piece. It is a `Placement`, so it also serves as a part of a `Master` or `Finish`."""

    type: ClassVar[str] = "place"
    rewards: Rewards = ()


@dataclass(frozen=True, slots=True)
class Master:
    """Lay at most one piece on each unfinished puzzle, once a turn."""

    type: ClassVar[str] = "master"
    placements: tuple[Placement, ...]
    rewards: Rewards = ()


@dataclass(frozen=True, slots=True)
class Pass:
    """Spend an action on nothing. It is legal when nothing else is, or with the option `may_pass`."""

    type: ClassVar[str] = "pass"


@dataclass(frozen=True, slots=True)
class Finish:
    """A seat's Finishing Touches."""

    type: ClassVar[str] = "finish"
    placements: tuple[Placement, ...] = ()


@dataclass(frozen=True, slots=True)
class Resign:
    """Leave the game, even out of turn."""

    type: ClassVar[str] = "resign"


@dataclass(frozen=True, slots=True)
class Timeout:
    """Leave the game for missing a deadline. Only a seat that is to act can."""

    type: ClassVar[str] = "timeout"


Action = Take | TakeBlind | Recycle | Upgrade | Place | Master | Pass | Finish | Resign | Timeout
