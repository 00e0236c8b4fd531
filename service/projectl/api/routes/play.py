from flask import Response

from ...engine import Action
from ...services.auth import readable_game
from ...services.games import actions as play
from ...services.games import queries
from ...services.games.serializers import ActedJson, LegalActionsJson
from ..blueprint import ETAG, IF_MATCH, MAY_READ, PLAY, Blueprint
from ..context import RequestContext
from ..errors import RULE_CODES
from ..responses import departure_response, game_response, json_response, tagged
from ..schemas.requests import Actions, AsSeat, IncludeQuery, SeatQuery

blueprint = Blueprint("play", __name__, description="Find what is legal, and do it.")


@blueprint.operation("GET", "/v1/games/<game:game_id>/legal-actions", query=SeatQuery, token=MAY_READ, is_play=True)
@blueprint.response(200, LegalActionsJson)
def get_legal_actions(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """List a seat's legal actions

    Every legal take, blind take, upgrade, place and pass, and one Recycle a row. Master and Finishing Touches
    have too many combinations to list: build them from `placements`.
    """
    return json_response(
        queries.legal_actions_of(readable_game(context.store, game_id, context.caller), context.caller, seat)
    )


@blueprint.operation("GET", "/v1/games/<game:game_id>/text", query=SeatQuery, token=MAY_READ, is_play=True)
@blueprint.response(200, content_type="text/plain", example="position", headers=ETAG)
def get_text(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """Get the position as text

    For a terminal, a chat or a language model: the position in ASCII, and the seat's legal actions in the notation,
    which `act` takes. Its layout is for reading, and may change.
    """
    game = readable_game(context.store, game_id, context.caller)
    return tagged(Response(queries.text_of(game, context.caller, seat), mimetype="text/plain"), game.version)


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/actions",
    query=IncludeQuery,
    body=Actions,
    errors=["not_your_turn", "game_not_started", "game_over", "wrong_phase", *RULE_CODES],
    token=PLAY,
    headers=IF_MATCH,
    is_play=True,
)
@blueprint.response(200, ActedJson, headers=ETAG)
def act(
    context: RequestContext,
    game_id: str,
    actions: list[Action | str],
    seat: int | None = None,
    include: str | None = None,
) -> Response:
    """Make one to three actions

    Needs the seat's token, or the owner token and `seat`. A batch is all or nothing, and may name only puzzles
    that were visible before it. Without `If-Match` it is judged against the game as it stands.
    An action may be a string of the notation, and one string may hold several with commas between them.
    """
    committed = play.act(context.store, game_id, context.caller, actions, seat)
    more = queries.included(context.store, committed.game, context.caller, include, seat)
    return game_response(committed.game, 200, events=committed.events, **more)


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/resign",
    body=AsSeat,
    errors=["not_your_turn", "game_over", "seat_open", "limit_reached"],
    token=PLAY,
    headers=IF_MATCH,
    is_play=True,
)
@blueprint.response(200, ActedJson, headers=ETAG)
def resign(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """Resign

    The seat ranks below all who stay. With one seat left, or none in solo, the game ends. Before the start,
    resigning is the same as leaving.
    """
    return departure_response(play.resign(context.store, game_id, context.caller, seat))
