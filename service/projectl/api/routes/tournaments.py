from typing import Any

import orjson
from flask import Response

from ...tables import tournament_reading, tournaments
from ..answers import empty_answer, json_answer
from ..operations import Blueprint
from ..schemas.game import GameList
from ..schemas.requests import NewTournament, PageQuery, WaitQuery
from ..schemas.tournaments import CreatedTournament, Pending, Tournament
from ..visits import Visit

blueprint = Blueprint("tournaments", __name__, description="Matches between built-in and outside bots.")

_ONE = "/v1/tournaments/<tournament_id>"
_JSON_LINES = "application/x-ndjson"


@blueprint.operation(
    "POST",
    "/v1/tournaments",
    body=NewTournament,
    answer=CreatedTournament,
    statuses={202: "The tournament and its tokens."},
    gives_token=True,
)
def create_tournament(visit: Visit, **choices: Any) -> Response:
    """Start a tournament

    With outside bots, play starts when each has asked for its pending games once.
    """
    created = tournaments.create_tournament(visit.store, visit.call, **choices)
    response = json_answer(created, 202)
    response.headers["Location"] = f"/v1/tournaments/{created['tournament']['id']}"
    return response


@blueprint.operation("GET", _ONE, answer=Tournament)
def get_tournament(visit: Visit, tournament_id: str) -> Response:
    """Get a tournament's progress and standings"""
    return json_answer(tournament_reading.get_tournament(visit.store, tournament_id))


@blueprint.operation("DELETE", _ONE, statuses={204: "It has stopped."}, token="required")
def cancel_tournament(visit: Visit, tournament_id: str) -> Response:
    """Cancel a tournament

    Needs the owner token. No more games start or count; the standings and the games stay readable.
    """
    tournaments.cancel_tournament(visit.store, tournament_id, visit.call)
    return empty_answer()


@blueprint.operation("GET", f"{_ONE}/games", query=PageQuery, answer=GameList)
def list_tournament_games(
    visit: Visit, tournament_id: str, limit: int, status: str | None = None, cursor: str | None = None
) -> Response:
    """List a tournament's games"""
    return json_answer(tournament_reading.list_games(visit.store, tournament_id, status, cursor, limit))


@blueprint.operation("GET", f"{_ONE}/records", media_type=_JSON_LINES, example="records")
def get_tournament_records(visit: Visit, tournament_id: str) -> Response:
    """Download a tournament's records

    One Record a line, for each game counted so far.
    """
    records = tournament_reading.records_of(visit.store, tournament_reading.load_tournament(visit.store, tournament_id))
    lines = (orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records)
    response = Response(lines, content_type=_JSON_LINES)
    response.headers["Content-Disposition"] = f'attachment; filename="tournament-{tournament_id[:8]}.jsonl"'
    response.call_on_close(visit.hold_stream())
    return response


@blueprint.operation("GET", f"{_ONE}/pending", query=WaitQuery, answer=Pending, token="required")
def get_pending_games(visit: Visit, tournament_id: str, wait: float) -> Response:
    """List the games that await an outside bot

    Needs the entrant's token, which is also its seat token in each of those games.
    """
    with visit.waiting(wait):
        return json_answer(tournaments.pending_games(visit.store, tournament_id, visit.call, wait))
