"""Playing: actions, and resigning."""

from collections.abc import Sequence

from ...engine import Action, Resign, apply_batch
from ...records import Step
from .seats import free_seat
from .transaction import GameTransaction, transactional


@transactional
def act(transaction: GameTransaction, actions: Sequence[Action], seat: int | None = None) -> None:
    seat = transaction.authorize_seat(seat)
    transaction.game.require_started()
    outcomes = apply_batch(transaction.game.state, seat, actions)
    transaction.record_steps(Step(seat, action, *outcome) for action, outcome in zip(actions, outcomes, strict=True))


@transactional
def resign(transaction: GameTransaction, seat: int | None = None) -> None:
    """Before the start, this frees the seat."""
    if transaction.game.status == "waiting":
        free_seat(transaction, seat)
    else:
        transaction.play(transaction.authorize_seat(seat), Resign())
