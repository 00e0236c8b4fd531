"""Playing: actions, and resigning."""

from collections.abc import Sequence

from ...engine import Action, Resign
from ...records.notation.live import play_batch
from .seats import free_seat
from .transaction import GameTransaction, transactional


@transactional
def act(transaction: GameTransaction, actions: Sequence[Action | str], seat: int | None = None) -> None:
    seat = transaction.authorize_seat(seat)
    transaction.game.require_started()
    transaction.record_steps(play_batch(transaction.game.state, seat, actions))


@transactional
def resign(transaction: GameTransaction, seat: int | None = None) -> None:
    """Before the start, this frees the seat."""
    if transaction.game.status == "waiting":
        free_seat(transaction, seat)
    else:
        transaction.play(transaction.authorize_seat(seat), Resign())
