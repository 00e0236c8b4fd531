"""What a benchmark is given, and what it gives back."""

from typing import NamedTuple


class Size(NamedTuple):
    """How much work to do. The targets are meant for `FULL`."""

    rounds: int
    seconds: float
    """A comparison starts no new round after this long."""
    actions: int
    """In a round, for each side."""
    games: int
    """Different games to play."""
    streams: int
    stored: int
    turns: int
    tournament_games: int
    arena_games: int

    @property
    def scale(self) -> float:
        """Of heavy loads. Only the tests' size makes them smaller."""
        return min(1, 20 * self.stored / FULL.stored)


FULL = Size(41, 25, 240, 40, 2_000, 100_000, 200, 300, 1_000)
QUICK = Size(7, 5, 160, 8, 200, 5_000, 30, 20, 100)


class Figure(NamedTuple):
    label: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool | None:
        """None without a target."""
        if self.at_least is not None:
            return self.value >= self.at_least
        return None if self.at_most is None else self.value <= self.at_most


class Failed(Exception):
    """A load did not do what it should, so its figures would mean nothing."""
