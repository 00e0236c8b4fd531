"""Request bodies about leagues."""

from marshmallow import fields, validate

from ...bots import BUILT_IN
from ...domain import limits
from ...engine.lowlevel import MAX_PLAYERS
from .clock import Clock, turn_seconds_field
from .fields import Choice, Name, RequestSchema, StrictInt, Tags, about
from .requests import VISIBILITIES, RuleChoices


class NewLeague(RuleChoices):
    class Meta(RuleChoices.Meta):
        exclude = ("difficulty",)

    name = Name("Shown to everyone.", required=True)
    players = StrictInt("Seats in each game; by default 2, or 5 in Line Clear.", 2, MAX_PLAYERS)
    bots = fields.List(
        Choice("A built-in bot.", BUILT_IN, "BotName"),
        validate=validate.Length(max=len(BUILT_IN), error="Name each built-in bot at most once."),
        metadata=about("Built-in entrants, which are always online."),
    )
    visibility = Choice(
        "`public` by default, which is listed. Only a `private` league needs the invite token.",
        VISIBILITIES,
        "Visibility",
    )
    turn_seconds = turn_seconds_field("The time for a turn; 30 by default, unless there is a `clock`.")
    clock = fields.Nested(Clock, allow_none=True)
    tags = Tags()


class NewLeagueEntry(RequestSchema):
    version = Name("Each version has its own row and rating. A new one retires the player's last.", allow_none=True)
    games_at_once = StrictInt("How many games it is given at once; 1 by default.", 1, limits.ENTRY_GAMES_AT_ONCE)
    invite_token = fields.String(metadata=about("For a player's first entry in a private league."))
