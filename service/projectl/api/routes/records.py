from typing import Any

from flask import Response

from ...tables import creating, reading
from ...tables.access import load_readable
from ..answers import created_answer, json_answer
from ..operations import Blueprint
from ..schemas.game import Game
from ..schemas.records import Record
from ..schemas.requests import Fork
from ..visits import Visit
from .games import CREATES_A_GAME

blueprint = Blueprint("records", __name__, description="Replay, export, import and fork.")


@blueprint.operation("GET", "/v1/games/<game_id>/replay/<int:ply>", answer=Game, token="optional")
def get_replay(visit: Visit, game_id: str, ply: int) -> Response:
    """Get the game as it stood at a ply"""
    return json_answer(reading.game_at(visit.store, load_readable(visit.store, game_id, visit.call), ply))


@blueprint.operation("GET", "/v1/games/<game_id>/record", answer=Record, token="optional")
def get_record(visit: Visit, game_id: str) -> Response:
    """Export a game's record"""
    return json_answer(reading.record_of(visit.store, load_readable(visit.store, game_id, visit.call)))


@blueprint.operation("POST", "/v1/records", body=Record, errors=["invalid_record"], **CREATES_A_GAME)
def import_record(visit: Visit, record: object) -> Response:
    """Import a record

    Every action is refereed again, and unseen cards are dealt anew. Every seat gets a token and no bot plays on:
    fork the game for that.
    """
    return created_answer(creating.import_record(visit.store, visit.call, record))


@blueprint.operation("POST", "/v1/games/<game_id>/fork", body=Fork, token="optional", **CREATES_A_GAME)
def fork_game(visit: Visit, game_id: str, **choices: Any) -> Response:
    """Start a new game from a ply

    A finished game keeps its deal. For a running one, every card unseen at that ply is drawn anew.
    """
    return created_answer(creating.fork_game(visit.store, game_id, visit.call, **choices))
