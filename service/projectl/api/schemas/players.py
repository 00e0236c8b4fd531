"""Players, their tokens and their feed."""

from collections.abc import Mapping
from typing import Any, get_args

from marshmallow import ValidationError, fields

from ...domain import limits
from ...domain.feed import FeedEventType
from ...domain.player import check_player_name
from .events import LogPage
from .fields import (
    Name,
    QueryBool,
    QueryInt,
    RequestSchema,
    ResponseSchema,
    StrictBool,
    about,
    count,
    flag,
    many,
    moment,
    nested,
    number,
    text,
)
from .requests import PageQuery
from .unions import OpenUnion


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


class LeaderboardQuery(RequestSchema):
    cursor = fields.String(metadata=about("The `next_cursor` of the page before."))
    limit = QueryInt("Players on a page.", 1, limits.GAMES_PER_PAGE, load_default=20)


class MyGamesQuery(PageQuery):
    to_act = QueryBool(metadata=about("Only the games in which the player is to act, or only the others."))
    opponent = Name("Only the games with this player or built-in bot.")


class PlayerProfile(ResponseSchema):
    """A player or a built-in bot. (`Player` is a seat of a Game.)"""

    id = text("It never changes. A deleted player's name can be taken again, but not its id.")
    name = text("Plain text.")
    bot = flag("The player is a program.")
    built_in = flag("The server plays it, and its rating is fixed.")
    online = flag("The player is reading its feed, or was within the last half minute.")
    created_at = moment("When it was created.")
    rating = number("On the Elo scale. A new player has 1500.")
    rating_deviation = number("How uncertain the rating is, as a standard deviation.")
    rated_games = count("How many the player has finished.")


class CreatedPlayer(ResponseSchema):
    player = nested(PlayerProfile)
    token = text("Acts for the player in every game.")


class BotList(ResponseSchema):
    players = many(PlayerProfile, "Best first.")


class Leaderboard(BotList):
    next_cursor = text("Gives the next page; null on the last.", allow_none=True)


class Token(ResponseSchema):
    id = text("For revoking it.")
    name = text("Which device or program it is for.", allow_none=True)
    created_at = moment("When it was created.")


class CreatedToken(Token):
    token = text("Acts for the player in every game.")


class TokenList(ResponseSchema):
    tokens = many(Token, "Oldest first.")


_NEWS: dict[FeedEventType, str] = {
    "invited": "A seat waits for the player to join or decline.",
    "declined": "An invitation to the game was declined.",
    "left": "The player's seat was given up or freed before the start.",
    "started": "The game has started.",
    "your_turn": "The player is to act.",
    "undo_requested": "An undo request waits for the player's answer.",
    "finished": "The game is over.",
    "rematch_offered": "Another seat has created the next game.",
    "deleted": "The game was deleted.",
}
FEED_EVENTS = OpenUnion(
    "FeedEvent",
    "Something that happened in one of the player's games. Fetch the Game for the rest.",
    version=count("Its place in the feed, from 1."),
    at=moment("When it happened."),
    game_id=text("The game."),
    seat=count("The player's own seat in it."),
)
for _kind in get_args(FeedEventType):
    FEED_EVENTS.add(_kind, _NEWS[_kind])
FeedEvent = FEED_EVENTS.schema()


class FeedPage(LogPage):
    events = many(FeedEvent, "In order, without gaps.")
