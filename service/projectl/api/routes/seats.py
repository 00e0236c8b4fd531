from typing import Any

from flask import Response

from ...services.games import seats
from ...services.games.serializers import ActedJson, JoinedJson
from ..blueprint import ETAG, IF_MATCH, MAY_PLAY, PLAY, Blueprint
from ..context import RequestContext
from ..responses import departure_response, json_response, tagged
from ..schemas.requests import DeclineRematch, Empty, Join, Leave, Rematch

blueprint = Blueprint("seats", __name__, description="Take a seat, give it up, and meet again.")


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/join",
    body=Join,
    errors=["forbidden", "seat_taken", "game_over", "blocked"],
    token=MAY_PLAY,
    headers=IF_MATCH,
    gives_token=True,
)
@blueprint.response(200, JoinedJson, headers=ETAG)
def join_game(context: RequestContext, game_id: str, **choices: Any) -> Response:
    """Take an open seat, or accept an invitation

    A guest needs the invite token, unless the game is public. With a player's token the seat is that player's.
    The game starts when the last seat is taken.
    """
    return _joined_response(seats.join(context.store, game_id, context.caller, **choices))


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/leave",
    body=Leave,
    errors=["game_started", "seat_open", "limit_reached"],
    token=PLAY,
    headers=IF_MATCH,
)
@blueprint.response(200, ActedJson, example="Left", headers=ETAG)
def leave_game(context: RequestContext, game_id: str, **choices: Any) -> Response:
    """Give up a seat before the start

    The seat is open again, and its token is dead. The owner may name any `seat`, to free it.
    Leaving deletes a `challenge`, and with `delete_if_last` a deserted table. The response then has `deleted`.
    """
    return departure_response(seats.leave(context.store, game_id, context.caller, **choices))


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/decline",
    body=Empty,
    errors=["no_invitation", "game_started"],
    token=PLAY,
    headers=IF_MATCH,
)
@blueprint.response(200, ActedJson, example="Left", headers=ETAG)
def decline_invitation(context: RequestContext, game_id: str) -> Response:
    """Decline an invitation

    Needs the invited player's token. A `challenge`, which every rated game and rematch is, is then deleted, and the
    response has `deleted`. In any other game the seat is open to others.
    """
    return departure_response(seats.decline(context.store, game_id, context.caller))


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/rematch",
    body=Rematch,
    errors=["game_not_over", "seat_taken", "limit_reached", "blocked", "no_invitation"],
    token=PLAY,
)
@blueprint.response(200, JoinedJson, headers=ETAG)
def rematch(context: RequestContext, game_id: str, **choices: Any) -> Response:
    """Offer or accept a rematch

    The first call creates the next game, with the same options and bots, a new secret deal, and the next seat
    starting. Each other seat's call takes its own place there. Calling again gives the same seat and token.
    The owner, invite and watch tokens of this game hold for the next.
    """
    return _joined_response(seats.rematch(context.store, game_id, context.caller, **choices))


@blueprint.operation(
    "POST", "/v1/games/<game:game_id>/rematch/decline", body=DeclineRematch, errors=["no_invitation"], token=PLAY
)
@blueprint.response(200, ActedJson, example="Left", headers=ETAG)
def decline_rematch(context: RequestContext, game_id: str, **choices: Any) -> Response:
    """Decline a rematch

    Takes the id of the finished game and a token of its seat, so a guest can decline too. The response is about the
    game that was offered, which is deleted.
    """
    return departure_response(seats.decline_rematch(context.store, game_id, context.caller, **choices))


def _joined_response(joined: JoinedJson) -> Response:
    return tagged(json_response(joined), joined["game"]["version"])
