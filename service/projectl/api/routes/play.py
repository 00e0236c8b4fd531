from typing import Any

from flask import Response

from ...engine import Action
from ...services import actions, queries
from ...services.auth import load_readable
from ..blueprint import Blueprint
from ..codes import RULE_CODES
from ..context import RequestContext
from ..responses import game_response, json_response
from ..schemas.events import Acted
from ..schemas.game import LegalActions
from ..schemas.requests import Actions, AsSeat, SeatQuery

blueprint = Blueprint("play", __name__, description="Find what is legal, and do it.")

AS_A_SEAT: dict[str, Any] = {"token": "required", "headers": ["If-Match"], "gives_etag": True}


@blueprint.operation("GET", "/v1/games/<game_id>/legal-actions", query=SeatQuery, answer=LegalActions, token="optional")
def get_legal_actions(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """List a seat's legal actions

    Every legal take, blind take, upgrade, place and pass, and one Recycle a row. Master and Finishing Touches
    have too many combinations to list: build them from `placements`.
    """
    return json_response(queries.list_choices(load_readable(context.store, game_id, context.call), context.call, seat))


@blueprint.operation(
    "POST",
    "/v1/games/<game_id>/actions",
    body=Actions,
    answer=Acted,
    errors=["not_your_turn", "game_not_started", "game_over", "wrong_phase", *RULE_CODES],
    **AS_A_SEAT,
)
def act(context: RequestContext, game_id: str, actions: list[Action], seat: int | None = None) -> Response:
    """Make one to three actions

    Needs the seat's token, or the owner token and `seat`. A batch is all or nothing, and may name only puzzles
    that were visible before it. Without `If-Match` it is judged against the game as it stands.
    """
    changed = actions.act(context.store, game_id, context.call, actions, seat)
    return game_response(changed.table, events=changed.events)


@blueprint.operation(
    "POST", "/v1/games/<game_id>/resign", body=AsSeat, answer=Acted, errors=["not_your_turn", "game_over"], **AS_A_SEAT
)
def resign(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """Resign

    At any time. The seat ranks below all who stay. With one seat left, or none in solo, the game ends.
    """
    changed = actions.resign(context.store, game_id, context.call, seat)
    return game_response(changed.table, events=changed.events)
