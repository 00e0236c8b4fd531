"""How hard the analysis searches."""

LEVELS = {1: 10_000, 2: 50_000, 3: 250_000, 4: 1_250_000}
"""The search's budget at each level."""

DEFAULT_LEVEL = 2

POSITIONS_FOR_CHANCES = 10_000
"""The search behind the win chances after a turn, at any level."""


def budget_at(level: int) -> int:
    if type(level) is not int or level not in LEVELS:
        raise ValueError(f"level must be a whole number from {min(LEVELS)} to {max(LEVELS)}, not {level!r}.")
    return LEVELS[level]
