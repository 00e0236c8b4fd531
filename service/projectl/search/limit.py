"""How long a search goes on."""

from dataclasses import dataclass

DEFAULT_POSITIONS = 50_000
MOST_POSITIONS = 100_000_000
MOST_SECONDS = 3600


@dataclass(frozen=True)
class Limit:
    """A search ends at whichever comes first, and always finishes the step that it has begun.

    With neither it evaluates 50,000 positions. Only without `seconds` does a seed give the same result on any machine.
    """

    positions: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        positions, seconds = self.positions, self.seconds
        if positions is not None and (type(positions) is not int or not 1 <= positions <= MOST_POSITIONS):
            raise ValueError(f"positions must be a whole number from 1 to {MOST_POSITIONS}, not {positions!r}.")
        is_number = isinstance(seconds, int | float) and not isinstance(seconds, bool)
        if seconds is not None and not (is_number and 0 < seconds <= MOST_SECONDS):
            raise ValueError(f"seconds must be a number above 0 and at most {MOST_SECONDS}, not {seconds!r}.")
