"""Taking a seat."""

from ..domain.errors import RequestError
from ..domain.game import Game
from ..store import Store
from .auth import Caller, require_invitation
from .serializers import JoinedJson, game_json
from .transaction import GameTransaction, transactional


def join(store: Store, game_id: str, caller: Caller, name: str, seat: int | None = None) -> JoinedJson:
    game, (joined, *_), tokens = _take_seat(store, game_id, caller, name, seat)
    assert tokens and joined["type"] == "joined"
    return {"game": game_json(game), "seat": joined["seat"], "token": tokens.token("joined")}


@transactional
def _take_seat(transaction: GameTransaction, name: str, wanted: int | None) -> None:
    game = transaction.game
    require_invitation(game, transaction.caller)
    transaction.require_version()
    seat = _open_seat(game, wanted)
    game.seats[seat].token_hash = transaction.issue_tokens().hashed("joined")
    transaction.record({"type": "joined", "seat": seat, "name": name})
    transaction.start_if_full()


def _open_seat(game: Game, wanted: int | None) -> int:
    free = [index for index, seat in enumerate(game.seats) if seat.open]
    if not free:
        raise RequestError("seat_taken", "Every seat is taken. Watch this game, or join another.")
    if game.position.is_over:
        raise RequestError("game_over", "The game is over. Join another.")
    if wanted is not None and wanted not in free:
        raise RequestError("seat_taken", f"Seat {wanted} is not open. Take seat {free[0]}, or name none.")
    return free[0] if wanted is None else wanted
