from collections.abc import Iterator
from typing import Any

from flask import Response

from ...domain.errors import RequestError
from ...domain.progress import Status
from ...services import event_stream
from ...services.auth import require_player
from ...services.event_stream import Ending
from ...services.games.serializers import GameListJson
from ...services.players import accounts, blocks, queries, records, tokens
from .. import streams
from ..blueprint import ACCOUNT, ANY_SCOPE, READ, Blueprint
from ..context import RequestContext
from ..responses import JSON_LINES, empty_response, json_response, listing_response, records_response
from ..schemas.players import (
    LeaderboardQuery,
    MyGamesQuery,
    NewPlayer,
    NewToken,
    PlayerQuery,
    RecordsQuery,
)
from ..schemas.requests import AfterQuery, CursorQuery, EventsQuery, PageQuery

blueprint = Blueprint("players", __name__, description="Players, their tokens, games, feed and ratings.")


@blueprint.operation(
    "POST", "/v1/players", body=NewPlayer, errors=["name_taken", "not_found", "sign_up_closed"], gives_token=True
)
@blueprint.response(
    201, accounts.CreatedPlayerJson, description="The player and its first token, which is the only way back in."
)
def create_player(context: RequestContext, name: str, bot: bool = False) -> Response:
    """Create a player

    A player has a name and tokens, and no password. Names are unique whatever their case or Unicode form.
    """
    if not context.app.allows_sign_up:
        raise RequestError("sign_up_closed", "This server takes no new players. Ask its operator for one.")
    return json_response(accounts.create_player(context.store, context.caller, name, bot), 201)


@blueprint.operation("GET", "/v1/players/<player:name>", query=PlayerQuery)
@blueprint.response(200, queries.PlayerJson)
def get_player(context: RequestContext, name: str, include: str | None = None) -> Response:
    """Get a player or a built-in bot"""
    return json_response(queries.get_profile(context.store, name, include))


@blueprint.operation("GET", "/v1/players/<player:name>/games", query=PageQuery)
@blueprint.response(200, GameListJson)
def list_player_games(
    context: RequestContext, name: str, limit: int, status: Status | None = None, cursor: str | None = None
) -> Response:
    """List a player's public games"""
    return listing_response(queries.public_games(context.store, name, status, cursor, limit))


@blueprint.operation("GET", "/v1/players/<player:name>/records", query=RecordsQuery)
@blueprint.response(200, content_type=JSON_LINES, example="records")
@blueprint.response(200, content_type="text/plain", example="notation")
def get_player_records(context: RequestContext, name: str, since: str | None = None, format: str = "json") -> Response:
    """Download a player's finished public games

    One Record a line, or with `format=text` the notation, newest first. Each has the tags `date` and `game`.
    """
    return _download(context, records.public_records(context.store, name, since), format)


@blueprint.operation("GET", "/v1/leaderboard", query=LeaderboardQuery)
@blueprint.response(200, queries.LeaderboardJson)
def list_leaderboard(
    context: RequestContext, limit: int, cursor: str | None = None, provisional: bool = True
) -> Response:
    """List players by rating

    It holds the built-in bots, and every player who has finished a rated game.
    """
    return listing_response(queries.leaderboard(context.store, cursor, limit, provisional))


@blueprint.operation("GET", "/v1/bots")
@blueprint.response(200, queries.BotListJson)
def get_online_bots(context: RequestContext) -> Response:
    """List the bots that are online

    These are the built-in bots, and up to 100 players with `bot` set that are reading their feeds.
    """
    return json_response(queries.online_bots(context.store))


@blueprint.operation("GET", "/v1/me", token=ANY_SCOPE)
@blueprint.response(200, queries.PlayerJson)
def get_me(context: RequestContext) -> Response:
    """Get the token's player"""
    return json_response(queries.get_me(context.store, context.caller))


@blueprint.operation("DELETE", "/v1/me", token=ACCOUNT)
@blueprint.response(204, description="The player is gone.")
def delete_me(context: RequestContext) -> Response:
    """Delete the token's player

    Its tokens end. It leaves the games that wait, resigns those that run, and is unlinked from all. The games stay.
    """
    accounts.delete_player(context.store, context.caller)
    return empty_response()


@blueprint.operation("GET", "/v1/me/tokens", token=ACCOUNT)
@blueprint.response(200, tokens.TokenListJson)
def get_my_tokens(context: RequestContext) -> Response:
    """List the player's tokens"""
    return json_response(tokens.list_tokens(context.store, context.caller))


@blueprint.operation(
    "POST", "/v1/me/tokens", body=NewToken, token=ACCOUNT, errors=["limit_reached", "not_found"], gives_token=True
)
@blueprint.response(201, tokens.CreatedTokenJson, description="The token. It is not stored, so keep it.")
def create_token(context: RequestContext, **choices: Any) -> Response:
    """Create a token for another device or program

    It has no more rights and no longer a life than the token that creates it.
    """
    return json_response(tokens.create_token(context.store, context.caller, **choices), 201)


@blueprint.operation("DELETE", "/v1/me/tokens/<token:token_id>", token=ACCOUNT, is_play=True)
@blueprint.response(204, description="The token is dead.")
def delete_token(context: RequestContext, token_id: str) -> Response:
    """Revoke a token

    All that it obtained ends with it: its streams, the games' tokens that it was given, and the player's tokens that
    descend from it. Only the token that asks, and those that descend from that one, are spared. A player who revokes
    its last token cannot get back in.
    """
    tokens.delete_token(context.store, context.caller, token_id)
    return empty_response()


@blueprint.operation("GET", "/v1/me/blocks", query=CursorQuery, token=ACCOUNT)
@blueprint.response(200, blocks.BlockListJson)
def list_my_blocks(context: RequestContext, limit: int, cursor: str | None = None) -> Response:
    """List the players whom the player has blocked"""
    return listing_response(blocks.list_blocks(context.store, context.caller, cursor, limit))


@blueprint.operation("PUT", "/v1/me/blocks/<player:name>", token=ACCOUNT, errors=["limit_reached"])
@blueprint.response(204, description="The other player is blocked.")
def block_player(context: RequestContext, name: str) -> Response:
    """Block a player

    It can no longer invite this player, offer it a rematch, join its tables or be matched with it by a seek. Its
    open invitations are declined. Games that have started go on.
    """
    blocks.block(context.store, context.caller, name)
    return empty_response()


@blueprint.operation("DELETE", "/v1/me/blocks/<player:name>", token=ACCOUNT)
@blueprint.response(204, description="The other player is not blocked.")
def unblock_player(context: RequestContext, name: str) -> Response:
    """Unblock a player"""
    blocks.unblock(context.store, context.caller, name)
    return empty_response()


@blueprint.operation("GET", "/v1/me/games", query=MyGamesQuery, token=READ, errors=["not_found"])
@blueprint.response(200, GameListJson)
def list_my_games(context: RequestContext, **filters: Any) -> Response:
    """List the player's games

    Private games are included, and so are invitations: waiting games in which the player's seat is `reserved`.
    """
    return listing_response(queries.my_games(context.store, context.caller, **filters))


@blueprint.operation("GET", "/v1/me/records", query=RecordsQuery, token=READ)
@blueprint.response(200, content_type=JSON_LINES, example="records")
@blueprint.response(200, content_type="text/plain", example="notation")
def get_my_records(context: RequestContext, since: str | None = None, format: str = "json") -> Response:
    """Download all the player's finished games

    One Record a line, or with `format=text` the notation, newest first. Each has the tags `date` and `game`.
    """
    return _download(context, records.my_records(context.store, context.caller, since), format)


@blueprint.operation("GET", "/v1/me/events", query=EventsQuery, token=READ, is_play=True)
@blueprint.response(200, streams.FeedPageJson)
def get_my_events(
    context: RequestContext, after: int, limit: int, wait: float, revision: str | None = None
) -> Response:
    """Get the player's feed, or wait for its next event

    A player who reads the feed counts as online.
    """
    cursor, feed = streams.cursor_of(after, revision), queries.feed(context.store, context.caller)
    queries.note_online(context.store, require_player(context.caller), wait)
    with context.waiting(wait):
        page = event_stream.poll(context.store, feed, cursor, limit, wait)
    if page is None:
        raise queries.why_the_feed_ended(context.store, context.caller)
    return streams.page_response(page, cursor)


@blueprint.operation(
    "GET",
    "/v1/me/stream",
    query=AfterQuery,
    token=READ,
    headers=streams.LAST_EVENT_ID,
    view_authenticates=True,
    is_play=True,
)
@blueprint.response(200, content_type="text/event-stream", example="feed_stream", description="Server-Sent Events.")
def stream_my_events(context: RequestContext, after: int, revision: str | None = None) -> Response:
    """Stream the player's feed

    It works like a game's stream, and each message has a FeedEvent as its `data`. A `reset` message ends it if the
    events that the client needs are no longer kept: list the player's games, and resume from that message's id.

    The response does not end, so "Try it out" cannot show it. Use `curl -N`, or `/v1/me/events`.
    """
    cursor = streams.stream_cursor(context, after, revision)

    def open_stream() -> Response:
        profile, feed = require_player(context.caller), queries.feed(context.store, context.caller)

        def runs() -> Iterator[list[bytes] | Ending]:
            for run in event_stream.follow(context.store, feed, cursor):
                queries.note_online(context.store, profile)
                yield run

        queries.note_online(context.store, profile)
        return streams.stream_response(context, runs(), cursor, bool(revision or cursor.revision), _last_message)

    return streams.through_outage(context, open_stream)


def _download(context: RequestContext, found: Iterator[bytes], format: str) -> Response:
    is_text = format == "text"
    return records_response(context, records.as_notation(found, context.caller) if is_text else found, "games", is_text)


def _last_message(ending: Ending) -> bytes:
    return streams.named_message("reset", ending.version) if ending.type == "reset" else b": the token has ended\n\n"
