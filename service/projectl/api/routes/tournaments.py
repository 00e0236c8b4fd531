from typing import Any

from flask import Response

from ...domain.progress import Status
from ...services.games.serializers import GameListJson
from ...services.tournaments import lifecycle, queries
from ..blueprint import MAY_PLAY, PLAY, Blueprint
from ..context import RequestContext
from ..responses import JSON_LINES, empty_response, json_response, listing_response, located, records_response
from ..schemas.requests import NewTournament, PageQuery, PendingQuery

blueprint = Blueprint("tournaments", __name__, description="Matches between built-in and outside bots.")

_ONE = "/v1/tournaments/<tournament:tournament_id>"


@blueprint.operation(
    "POST", "/v1/tournaments", body=NewTournament, errors=["not_installed"], gives_token=True, token=MAY_PLAY
)
@blueprint.response(202, lifecycle.CreatedTournamentJson, description="The tournament and its tokens.")
def create_tournament(context: RequestContext, **choices: Any) -> Response:
    """Start a tournament

    With outside bots, play starts when each has asked for its pending games once.
    """
    created = lifecycle.create_tournament(context.store, context.caller, **choices)
    return located(context, json_response(created, 202), f"/v1/tournaments/{created['tournament']['id']}")


@blueprint.operation("GET", _ONE)
@blueprint.response(200, queries.TournamentJson)
def get_tournament(context: RequestContext, tournament_id: str) -> Response:
    """Get a tournament's progress and standings"""
    return json_response(queries.get_tournament(context.store, tournament_id))


@blueprint.operation("DELETE", _ONE, token=PLAY)
@blueprint.response(204, description="It has stopped.")
def cancel_tournament(context: RequestContext, tournament_id: str) -> Response:
    """Cancel a tournament

    Needs the owner token. No more games start or count; the standings, and the games that counted,
    stay readable.
    """
    lifecycle.cancel_tournament(context.store, tournament_id, context.caller)
    return empty_response()


@blueprint.operation("GET", f"{_ONE}/games", query=PageQuery)
@blueprint.response(200, GameListJson)
def list_tournament_games(
    context: RequestContext, tournament_id: str, limit: int, status: Status | None = None, cursor: str | None = None
) -> Response:
    """List a tournament's games"""
    return listing_response(queries.list_games(context.store, tournament_id, status, cursor, limit))


@blueprint.operation("GET", f"{_ONE}/records")
@blueprint.response(200, content_type=JSON_LINES, example="records")
def get_tournament_records(context: RequestContext, tournament_id: str) -> Response:
    """Download a tournament's records

    One Record a line, for each game counted so far.
    """
    records = queries.records_of(context.store, context.store.tournaments.get(tournament_id))
    return records_response(context, records, f"tournament-{tournament_id[:8]}")


@blueprint.operation("GET", f"{_ONE}/pending", query=PendingQuery, token=PLAY, is_play=True)
@blueprint.response(200, lifecycle.PendingJson)
def get_pending_games(context: RequestContext, tournament_id: str, wait: float, **options: Any) -> Response:
    """List the games that await an outside bot

    Needs the entrant's token, which is also its seat token in each of those games.
    """
    with context.waiting(wait):
        return json_response(lifecycle.pending_games(context.store, tournament_id, context.caller, wait, **options))
