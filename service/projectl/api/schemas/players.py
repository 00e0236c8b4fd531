"""Request bodies and queries about players."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from marshmallow import ValidationError, fields, validate

from ...domain import limits
from ...domain.player import check_player_name
from ...domain.times import format_time
from ...domain.token import SCOPES
from .fields import (
    Choice,
    Name,
    QueryBool,
    RequestSchema,
    StrictBool,
    StrictInt,
    about,
)
from .requests import CursorQuery, PageQuery


class _PlayerName(Name):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> str:
        if complaint := check_player_name(value):
            raise ValidationError(complaint)
        return str(value)


class NewPlayer(RequestSchema):
    name = _PlayerName("Shown to everyone. It has no slash, and no space at either end.", required=True)
    bot = StrictBool(metadata=about("The player is a program. While it is online, it is listed among the bots."))


class NewToken(RequestSchema):
    name = Name("Which device or program it is for.", allow_none=True)
    scopes = fields.List(
        Choice("`play` includes `read`.", SCOPES, "Scope"),
        allow_none=True,
        validate=validate.Length(1, 9, error=f"Name one or more of {', '.join(SCOPES)}."),
        metadata=about("What it may do. By default, all that the token which creates it may."),
    )
    expires_in = StrictInt(
        "Seconds until it ends. It ends no later than the token which creates it.",
        1,
        limits.TOKEN_SECONDS,
        allow_none=True,
    )


class _Moment(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> str:
        try:
            moment = datetime.fromisoformat(value.replace(" ", "+") if "T" in value else value)  # A URL's + is a space.
            return format_time(max(0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()))
        except (ValueError, OverflowError):
            raise ValidationError("Must be a date or a time, like 2026-03-01 or 2026-03-01T12:00:00Z.") from None


class PlayerQuery(RequestSchema):
    include = Choice("Add `playing` to the response.", ["playing"], "PlayerInclude")


class RecordsQuery(RequestSchema):
    since = _Moment(metadata=about("Only the games created at or after this date or time, in UTC unless it says."))
    format = Choice("`json` by default; `text` is the notation.", ["json", "text"], "RecordFormat")


class LeaderboardQuery(CursorQuery):
    provisional = QueryBool(metadata=about("`false` leaves out the players whose ratings are provisional."))


class MyGamesQuery(PageQuery):
    to_act = QueryBool(metadata=about("Only the games in which the player is to act, or only the others."))
    asked_to_undo = QueryBool(
        metadata=about("Only the games in which an undo request waits for the player's answer, or only the others.")
    )
    opponent = Name("Only the games with this player or built-in bot.")
