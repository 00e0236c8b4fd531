"""The fields that say how much time the seats get."""

from ...domain import limits
from .fields import RequestSchema, StrictInt


class Clock(RequestSchema):
    """A bank of time for each seat. It runs while the seat is to act, and grows after each of its turns."""

    initial_seconds = StrictInt("What a bank holds at the start.", 1, limits.TURN_SECONDS, required=True)
    increment_seconds = StrictInt("What each turn adds to it; 0 by default.", 0, limits.INCREMENT_SECONDS)


def turn_seconds_field(description: str) -> StrictInt:
    return StrictInt(description, 1, limits.TURN_SECONDS, allow_none=True)
