"""Request bodies and queries about seeks."""

from marshmallow import ValidationError, fields, validate

from ...engine.lowlevel import MAX_PLAYERS
from .clock import Clock, turn_seconds_field
from .fields import RequestSchema, StrictBool, StrictInt, about

_HIGHEST_RATING = 100_000


def _is_in_order(ends: list[int]) -> None:
    if ends != sorted(ends):
        raise ValidationError("The lowest rating must come first.")


class NewSeek(RequestSchema):
    """It is matched with seeks that have the same `players`, `rated`, `clock` and `turn_seconds`."""

    players = StrictInt("Seats in the game; 2 by default.", 2, MAX_PLAYERS)
    rated = StrictBool(metadata=about("The game counts for the ratings. By default it does not."))
    clock = fields.Nested(Clock, allow_none=True)
    turn_seconds = turn_seconds_field("The time for a turn. With neither this nor `clock`, a turn has three days.")
    rating_range = fields.List(
        StrictInt("A rating.", -_HIGHEST_RATING, _HIGHEST_RATING),
        allow_none=True,
        validate=[validate.Length(equal=2, error="Must be two ratings, like [1300, 1800]."), _is_in_order],
        metadata=about("The lowest and the highest rating that an opponent may have."),
    )
