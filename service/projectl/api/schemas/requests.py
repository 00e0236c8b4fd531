"""Request bodies and queries."""

from collections.abc import Mapping
from typing import Any, get_args

from marshmallow import ValidationError, fields, validate, validates_schema

from ...arena import MAX_ENTRANTS
from ...bots import BUILT_IN
from ...domain import limits
from ...domain.game import Visibility
from ...domain.progress import STATUSES
from ...engine.lowlevel import ACTIONS_PER_TURN, MAX_PLAYERS, MODES, PRESETS
from ...records import MAX_RECORD_ACTIONS
from .actions import PostedAction
from .clock import Clock, turn_seconds_field
from .fields import (
    Checked,
    Choice,
    Name,
    QueryBool,
    QueryInt,
    RequestSchema,
    Seed,
    StrictBool,
    StrictInt,
    Tags,
    about,
    ref,
)
from .records import Deal
from .rules import RuleChanges

HIGHEST_VERSION = 2**31 - 1
VISIBILITIES = get_args(Visibility)


class _List(fields.List[Any]):
    """Refuses a list of the wrong length before it reads any item."""

    def __init__(self, item: Any, description: str, most: int, fewest: int = 1, **options: Any) -> None:
        super().__init__(item, metadata=about(description, minItems=fewest, maxItems=most), **options)
        self._fewest, self._most = fewest, most

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> list[Any]:
        if not isinstance(value, list) or not self._fewest <= len(value) <= self._most:
            raise ValidationError(f"Must be a list of {self._fewest} to {self._most} items.")
        return super()._deserialize(value, attr, data, **options)


def _expires_in() -> StrictInt:
    description = "The game is deleted if it is still waiting after this many seconds."
    return StrictInt(description, 1, limits.EXPIRY_SECONDS, allow_none=True)


class SeatChoice(RequestSchema):
    """A person or an outside program (`name`), a built-in `bot`, a `player`, or a seat left `open`."""

    name = Name("Shown to everyone.", allow_none=True)
    bot = Choice("A built-in bot.", BUILT_IN, "BotName", allow_none=True)
    open = StrictBool(metadata=about("The game waits until someone joins."))
    player = Name("A player's name. It needs a player's token, and invites anyone but the caller.", allow_none=True)

    @validates_schema
    def _has_one_holder(self, seat: Mapping[str, object], **_: Any) -> None:
        if seat.get("open") and (seat.get("name") or seat.get("bot")):
            raise ValidationError("An open seat has no name and no bot. Whoever joins brings a name.")
        if seat.get("player") and (seat.get("name") or seat.get("bot") or seat.get("open")):
            raise ValidationError("A player's seat has no other field.")


class RuleChoices(RequestSchema):
    mode = Choice("By default it follows from the number of seats.", MODES, "ModeName", allow_none=True)
    difficulty = Choice("Solo only; `normal` by default.", MODES["solo"].difficulties, "Difficulty", allow_none=True)
    preset = Choice("`standard` by default.", PRESETS, "Preset")
    rules = Checked(RuleChanges, metadata=about("Options to set on top of the preset."))


class _Settings(RequestSchema):
    undo = Choice("Who must agree to an undo. A new game has `consent`.", ["off", "consent", "free"], "UndoPolicy")
    turn_seconds = turn_seconds_field("The time for a turn. Missing it counts like resigning.")
    clock = fields.Nested(Clock, allow_none=True)
    expires_in = _expires_in()
    visibility = Choice("Only `public` games are listed. A new game is `unlisted`.", VISIBILITIES, "Visibility")
    challenge = StrictBool(
        metadata=about(
            "Delete the game if someone declines or leaves before the start, so that no stranger gets the seat. "
            "A rated game and a rematch are always challenges. A fork does not inherit it."
        )
    )
    hints = StrictBool(metadata=about("Any seat may ask for a hint. One that plays alone against bots always may."))
    tags = Tags()


class _Seats(RequestSchema):
    seats = _List(fields.Nested(SeatChoice), "Who plays.", MAX_PLAYERS, required=True)


class NewGame(_Settings, RuleChoices, _Seats):
    seed = Seed("The same seed gives the same deal, in every release. Without it the deal is random and secret.")
    deal = Checked(Deal, allow_none=True)
    shuffle_seats = StrictBool(metadata=about("Seat the players in a random order."))
    rated = StrictBool(
        metadata=about(
            "Count it for the ratings. It needs two or more seats, all of players or built-in bots, "
            "the standard preset, a secret deal and `undo: off`. Without a clock, a turn has three days."
        )
    )


class Fork(_Settings):
    """What is left out is as in the source, except that a fork is never public unless it says so."""

    ply = StrictInt("How many actions to keep; by default all.", 0, MAX_RECORD_ACTIONS)
    seats = _List(fields.Nested(SeatChoice), "As many as the source has.", MAX_PLAYERS)


class Empty(RequestSchema):
    pass


class AsSeat(RequestSchema):
    seat = StrictInt("With the owner token: the seat to act for.", 0, MAX_PLAYERS - 1, allow_none=True)


class Leave(AsSeat):
    delete_if_last = StrictBool(
        metadata=about("Deletes a game that is public or has invitations out, if no other person is left in it.")
    )


class Rematch(AsSeat):
    expires_in = _expires_in()
    offer = fields.String(metadata=about("The Game's `rematch`, to accept only that offer and never make a new one."))


class DeclineRematch(AsSeat):
    offer = fields.String(required=True, metadata=about("The Game's `rematch`."))


class Actions(AsSeat):
    actions = _List(
        PostedAction(),
        "Of one seat's turn, all or nothing. Each is an Action or its text.",
        ACTIONS_PER_TURN,
        required=True,
    )


class Exploration(RequestSchema):
    ply = StrictInt("Where the line starts. By default, at the end.", 0, MAX_RECORD_ACTIONS)
    actions = _List(
        PostedAction(),
        "Of any number of turns.",
        limits.EXPLORED_ACTIONS,
        fewest=0,
    )
    seats = _List(
        StrictInt("A seat.", 0, MAX_PLAYERS - 1),
        "Who makes each of the `actions`. By default, the first seat to act for which it is legal.",
        limits.EXPLORED_ACTIONS,
        fewest=0,
    )
    seat = StrictInt("Whose legal actions and lines to give. By default the first to act.", 0, MAX_PLAYERS - 1)
    lines = StrictBool(metadata=about("`false` leaves out the search, which takes a few tenths of a second."))
    judge = StrictBool(metadata=about("`true` adds the `verdict` on the line's first turn."))


class Undo(AsSeat):
    to_ply = StrictInt("By default, to before the seat's last action.", 0, MAX_RECORD_ACTIONS, allow_none=True)


class Consent(AsSeat):
    to_ply = StrictInt("Accept only a request for this ply.", 0, MAX_RECORD_ACTIONS, allow_none=True)


class Join(RequestSchema):
    name = Name("Shown to everyone. A guest needs one, and a player has its own.")
    invite_token = fields.String(
        metadata=about("For a player who joins a game that is not public, without an invitation.")
    )
    seat = StrictInt("By default the first open one.", 0, MAX_PLAYERS - 1, allow_none=True)


class OutsideBot(RequestSchema):
    """A bot that plays through the API, with a token of its own."""

    name = Name("Shown in the standings.", required=True)


class _Entrant(fields.Raw):
    def __init__(self) -> None:
        super().__init__(metadata={"oneOf": [ref("BotName"), ref("OutsideBot")]})

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> Any:
        if isinstance(value, dict):
            return OutsideBot().load(value)
        if not isinstance(value, str) or value not in BUILT_IN:
            raise ValidationError(f'Must be {", ".join(BUILT_IN)}, or an outside bot like {{"name": "mine"}}.')
        return value


class NewTournament(RuleChoices):
    bots = _List(_Entrant(), "The entrants: at least as many as `players`.", MAX_ENTRANTS, required=True)
    games = StrictInt("Single games, rounded up to whole rotations.", 1, limits.TOURNAMENT_GAMES, load_default=100)
    players = StrictInt(
        "Seats in each game; by default the fewest of the mode: 2, 1 in solo, 5 in Line Clear.", 1, MAX_PLAYERS
    )
    seed = Seed("Gives the same games again. Refused with an outside bot.")
    turn_seconds = turn_seconds_field("The clock of outside bots; 30 by default, unless there is a `clock`.")
    clock = fields.Nested(Clock, allow_none=True)
    tags = Tags()


class SeatQuery(RequestSchema):
    seat = QueryInt("By default the token's seat, or else the first to act.", 0, MAX_PLAYERS - 1)


class CursorQuery(RequestSchema):
    cursor = fields.String(metadata=about("The `next_cursor` of the page before."))
    limit = QueryInt("Items on a page.", 1, limits.GAMES_PER_PAGE, load_default=20)


class PageQuery(CursorQuery):
    status = Choice("Only games in this state.", STATUSES, "GameStatus")


class PublicGamesQuery(PageQuery):
    tag = fields.String(metadata=about("Only games with this tag, given as `NAME` or `NAME=VALUE`."))
    bot = Choice("Only games that this built-in bot plays.", BUILT_IN, "BotName")


class IncludeQuery(RequestSchema):
    include = Choice(
        "Add the seat's `legal_actions` to the response, or `you`, or both. Each saves a request.",
        ["legal_actions", "you", "legal_actions,you", "you,legal_actions"],
        "Include",
    )


class FormatQuery(RequestSchema):
    format = Choice("`json` by default; `text` is the notation.", ["json", "text"], "RecordFormat")


class RecordQuery(FormatQuery):
    details = QueryBool(metadata=about("Add the tags `date` and `game`."))


class FirstLineQuery(RequestSchema):
    first_line = QueryInt(
        "For text from within a file: the number of its first line.", 1, HIGHEST_VERSION, load_default=1
    )


class ImportQuery(FirstLineQuery):
    visibility = Choice(
        "`unlisted` by default. An import is never listed.", ["unlisted", "private"], "ImportVisibility"
    )


class PictureQuery(RequestSchema):
    ply = QueryInt("By default the last. A GIF shows the game up to it.", 0, MAX_RECORD_ACTIONS)
    format = Choice("`svg` by default.", ["svg", "png", "gif"], "PictureFormat")


class WaitQuery(RequestSchema):
    wait = fields.Float(
        load_default=0,
        validate=validate.Range(0, limits.WAIT_SECONDS, error="Must be from {min} to {max} seconds."),
        metadata=about("Seconds to hold the request while there is nothing to tell."),
    )


class PendingQuery(WaitQuery, IncludeQuery):
    games_at_once = QueryInt(
        "How many games the entrant plays at once, from now on. At first it is 1.", 1, limits.TOURNAMENT_GAMES_AT_ONCE
    )


class AfterQuery(RequestSchema):
    after = QueryInt("The last version that the client has.", 0, HIGHEST_VERSION, load_default=0)
    revision = fields.String(
        validate=validate.Regexp(r"^[0-9]{1,10}(\.[0-9]{17})?$", error="Must be a revision, like 9.20260101120000000."),
        metadata=about(
            "In place of `after`: the revision of the last event that the client has, or `0`. It is the event's "
            "version, a dot, and the digits of its `at`. With it, the client is told if a failover lost that event."
        ),
    )


class EventsQuery(WaitQuery, AfterQuery):
    limit = QueryInt("Events on a page.", 1, limits.EVENTS_PER_PAGE, load_default=200)


class ReviewQuery(WaitQuery):
    after = QueryInt(
        "Wait only until the review has more turns than this, to show progress. By default, until it has finished.",
        0,
        limits.REVIEW_ACTIONS,
    )
