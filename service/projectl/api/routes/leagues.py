from typing import Any

from flask import Response

from ...domain.progress import Status
from ...services.games.serializers import GameListJson
from ...services.leagues import lifecycle, queries
from ...services.leagues.access import readable_league
from ..blueprint import MAY_PLAY, MAY_READ, PLAY, Blueprint
from ..context import RequestContext
from ..responses import JSON_LINES, empty_response, json_response, listing_response, located, records_response
from ..schemas.leagues import NewLeague, NewLeagueEntry
from ..schemas.requests import CursorQuery, Empty, PageQuery

blueprint = Blueprint("leagues", __name__, description="Standing ladders, in which bots come and go.")

_ONE = "/v1/leagues/<league:league_id>"
_IF_PRIVATE = ["forbidden"]


@blueprint.operation(
    "POST", "/v1/leagues", body=NewLeague, token=MAY_PLAY, errors=["not_installed", "not_found"], gives_token=True
)
@blueprint.response(201, lifecycle.CreatedLeagueJson, description="The league and its tokens.")
def create_league(context: RequestContext, **choices: Any) -> Response:
    """Create a league

    It pairs its entries for as long as their players are online, until it is cancelled.
    """
    created = lifecycle.create_league(context.store, context.caller, **choices)
    return located(context, json_response(created, 201), f"/v1/leagues/{created['league']['id']}")


@blueprint.operation("GET", "/v1/leagues", query=CursorQuery)
@blueprint.response(200, queries.LeagueListJson)
def list_leagues(context: RequestContext, limit: int, cursor: str | None = None) -> Response:
    """List the public leagues that are running"""
    return listing_response(queries.list_leagues(context.store, cursor, limit))


@blueprint.operation("GET", _ONE, token=MAY_READ, errors=_IF_PRIVATE)
@blueprint.response(200, queries.LeagueJson)
def get_league(context: RequestContext, league_id: str) -> Response:
    """Get a league and its standings

    A private league needs one of its tokens or that of a player who has entered, here and on every other route.
    """
    return json_response(queries.get_league(context.store, readable_league(context.store, league_id, context.caller)))


@blueprint.operation("DELETE", _ONE, token=PLAY)
@blueprint.response(204, description="It has stopped.")
def cancel_league(context: RequestContext, league_id: str) -> Response:
    """Cancel a league

    Needs the owner token, or the token of the player who created it. No more games start or count. The standings, and
    the games that counted, stay readable.
    """
    lifecycle.cancel_league(context.store, league_id, context.caller)
    return empty_response()


@blueprint.operation("POST", f"{_ONE}/tokens", body=Empty, token=PLAY)
@blueprint.response(200, lifecycle.CreatedLeagueJson)
def get_league_tokens(context: RequestContext, league_id: str) -> Response:
    """Get new tokens of a league that you created

    Needs a token of the player who created the league. Calling again gives the same ones.
    """
    return json_response(lifecycle.get_league_tokens(context.store, league_id, context.caller))


@blueprint.operation(
    "POST", f"{_ONE}/entries", body=NewLeagueEntry, token=PLAY, errors=["league_cancelled", "limit_reached"]
)
@blueprint.response(201, lifecycle.LeagueEntryJson)
def enter_league(context: RequestContext, league_id: str, **choices: Any) -> Response:
    """Enter a league

    Needs a player's token. The entry is paired while the player is online, and its games arrive on the player's feed.
    A version that has entered before takes up its row again.
    """
    return json_response(lifecycle.enter_league(context.store, league_id, context.caller, **choices), 201)


@blueprint.operation("DELETE", f"{_ONE}/entries/<player:name>", token=PLAY, errors=["league_cancelled"])
@blueprint.response(204, description="The entry has retired.")
def leave_league(context: RequestContext, league_id: str, name: str) -> Response:
    """Retire an entry

    Needs that player's token, or the owner's. The entry keeps its row, and its games under way still count.
    """
    lifecycle.retire_entry(context.store, league_id, name, context.caller)
    return empty_response()


@blueprint.operation("GET", f"{_ONE}/history", token=MAY_READ, errors=_IF_PRIVATE)
@blueprint.response(200, queries.LeagueHistoryJson)
def get_league_history(context: RequestContext, league_id: str) -> Response:
    """Get the history of each entry's rating"""
    return json_response(queries.history_json(context.store, readable_league(context.store, league_id, context.caller)))


@blueprint.operation("GET", f"{_ONE}/games", query=PageQuery, token=MAY_READ, errors=_IF_PRIVATE)
@blueprint.response(200, GameListJson)
def list_league_games(
    context: RequestContext, league_id: str, limit: int, status: Status | None = None, cursor: str | None = None
) -> Response:
    """List a league's games

    Those under way come first, and then those that have counted.
    """
    league = readable_league(context.store, league_id, context.caller)
    return listing_response(queries.list_games(context.store, league, status, cursor, limit))


@blueprint.operation("GET", f"{_ONE}/records", token=MAY_READ, errors=_IF_PRIVATE)
@blueprint.response(200, content_type=JSON_LINES, example="records")
def get_league_records(context: RequestContext, league_id: str) -> Response:
    """Download a league's records

    One Record a line, for each game counted so far.
    """
    records = queries.records_of(context.store, readable_league(context.store, league_id, context.caller))
    return records_response(context, records, f"league-{league_id[:8]}")
