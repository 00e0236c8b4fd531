"""How long a search goes on."""

from dataclasses import dataclass
from numbers import Integral, Real

DEFAULT_POSITIONS = 50_000
MOST_POSITIONS = 100_000_000
MOST_SECONDS = 3600


def is_whole(number: object) -> bool:
    """NumPy's integers count, and booleans do not."""
    return isinstance(number, Integral) and not isinstance(number, bool)


def checked_seconds(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) <= MOST_SECONDS:
        raise ValueError(f"seconds must be a number above 0 and at most {MOST_SECONDS}, not {seconds!r}.")
    return float(seconds)


@dataclass(frozen=True)
class Limit:
    """A search ends at whichever comes first, and always finishes the step that it has begun.

    With neither it evaluates 50,000 positions. Only without `seconds` does a seed give the same result on any machine.
    """

    positions: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.positions is not None and not (is_whole(self.positions) and 1 <= self.positions <= MOST_POSITIONS):
            raise ValueError(f"positions must be a whole number from 1 to {MOST_POSITIONS}, not {self.positions!r}.")
        if self.seconds is not None:
            checked_seconds(self.seconds)
