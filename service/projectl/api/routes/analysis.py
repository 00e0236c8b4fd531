from typing import Any

from flask import Response

from ...analysis import Line
from ...services.analysis import exploration, hints, reviews
from ..blueprint import ETAG, MAY_READ, PLAY, Blueprint
from ..context import RequestContext
from ..errors import RULE_CODES
from ..responses import json_response, tagged
from ..schemas.requests import Empty, Exploration, ReviewQuery, SeatQuery

blueprint = Blueprint("analysis", __name__, description="Review or explore a finished game, and ask for a hint.")


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/analysis",
    body=Empty,
    token=MAY_READ,
    errors=["game_not_over", "limit_reached", "not_installed"],
)
@blueprint.response(202, reviews.ReviewJson, description="The review as far as it has come.")
def request_analysis(context: RequestContext, game_id: str) -> Response:
    """Ask for a finished game's review

    A worker reviews the game once, for all who ask. A review that has `failed` starts again.
    """
    return json_response(reviews.request_review(context.store, game_id, context.caller), 202)


@blueprint.operation(
    "GET", "/v1/games/<game:game_id>/analysis", query=ReviewQuery, token=MAY_READ, errors=["not_installed"]
)
@blueprint.response(200, reviews.ReviewJson)
def get_analysis(context: RequestContext, game_id: str, wait: float, after: int | None = None) -> Response:
    """Get a game's review, or wait for it"""
    if wait and context.exchange.meter:
        context.exchange.meter.leave_place()  # A long poll must not keep the client's other requests waiting.
    with context.waiting(wait):
        return json_response(reviews.get_review(context.store, game_id, context.caller, wait, after))


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/explore",
    body=Exploration,
    token=MAY_READ,
    errors=["game_not_over", "game_over", "not_your_turn", "wrong_phase", "not_installed", *RULE_CODES],
)
@blueprint.response(200, exploration.ExploredJson)
def explore(context: RequestContext, game_id: str, **line: Any) -> Response:
    """Try another line in a finished game

    It plays the actions from a ply, on the game's own deal, and stores nothing.
    """
    with context.waiting():
        return json_response(exploration.explore(context.store, game_id, context.caller, **line))


@blueprint.operation(
    "GET",
    "/v1/games/<game:game_id>/hint",
    query=SeatQuery,
    token=PLAY,
    errors=["not_your_turn", "game_not_started", "game_over", "not_installed"],
)
@blueprint.response(
    200, list[Line], example="hint", description="The best ways to play the turn, best first.", headers=ETAG
)
def get_hint(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """Get a hint for a seat that is to act

    Needs the seat's token. The seat must play alone against built-in bots, or the game have `hints`. Rated and
    tournament games have no hints. A seat on a clock gets its hint or 503 within half of the time that it has left.
    """
    with context.waiting():
        game, lines = hints.hint(context.store, game_id, context.caller, seat)
    return tagged(json_response(lines), game.version)
