"""What a seat does at the table: join, act, resign."""

from collections.abc import Sequence
from typing import Any

from ..domain.events import Journal
from ..domain.game import Table
from ..engine import Action, Refusal, Resign, apply, apply_batch
from ..records import Step
from ..store import Store
from .auth import acting_seat, require_invitation
from .call import Call
from .serializers import show_game
from .tokens import TokenFactory
from .transaction import Changed, change


def act(store: Store, game_id: str, call: Call, actions: Sequence[Action], seat: int | None = None) -> Changed:
    def decide(journal: Journal, seat: int) -> None:
        require_started(journal.table)
        outcomes = apply_batch(journal.table.state, seat, actions)
        journal.play([Step(seat, action, *outcome) for action, outcome in zip(actions, outcomes, strict=True)])

    return change(store, game_id, call, lambda table: acting_seat(table, call, seat), decide)


def resign(store: Store, game_id: str, call: Call, seat: int | None = None) -> Changed:
    def decide(journal: Journal, seat: int) -> None:
        journal.play([Step(seat, Resign(), *apply(journal.table.state, seat, Resign()))])

    return change(store, game_id, call, lambda table: acting_seat(table, call, seat), decide)


def join(store: Store, game_id: str, call: Call, name: str, seat: int | None = None) -> dict[str, Any]:
    tokens = TokenFactory(call.key)

    def decide(journal: Journal, _: None) -> None:
        table = journal.table
        taken = _open_seat(table, seat)
        table.seats[taken].token_hash = tokens.hashed("joined")
        journal.record("joined", seat=taken, name=name)
        if table.status == "active":
            journal.record("started", **journal.clock())

    table, events, nonce = change(
        store, game_id, call, lambda table: require_invitation(table, call), decide, tokens.nonce
    )
    token = (TokenFactory(call.key, nonce) if call.key else tokens).token("joined")
    return {"game": show_game(table), "seat": events[0]["seat"], "token": token}


def require_started(table: Table) -> None:
    if table.status == "waiting":
        raise Refusal("game_not_started", "A seat is still open. Wait until someone has joined.")


def _open_seat(table: Table, wanted: int | None) -> int:
    free = [index for index, seat in enumerate(table.seats) if seat.open]
    if not free:
        raise Refusal("seat_taken", "Every seat is taken. Watch this game, or join another.")
    if table.position.is_over:
        raise Refusal("game_over", "The game is over. Join another.")
    if wanted is not None and wanted not in free:
        raise Refusal("seat_taken", f"Seat {wanted} is not open. Take seat {free[0]}, or name none.")
    return free[0] if wanted is None else wanted
