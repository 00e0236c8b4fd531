"""The one path of every request that changes a game: load, authorise, decide, commit."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from ..domain.events import Journal
from ..domain.game import Event, Table
from ..domain.history import History
from ..engine import Refusal
from ..store import CorruptDataError, Store, UnavailableError
from ..store.idempotency import Receipt
from .auth import no_such_game
from .call import Call
from .clock import enforce_deadline
from .saving import save

# Each lost race means that another request got through, so only a flood on one game uses these up.
_ATTEMPTS = 50

Who = TypeVar("Who")


class Changed(NamedTuple):
    """The table right after a request, and the events that it wrote. A repeated request gets the same again."""

    table: Table
    events: list[Event]
    nonce: str


def change(
    store: Store,
    game_id: str,
    call: Call,
    authorise: Callable[[Table], Who],
    decide: Callable[[Journal, Who], None],
    nonce: str = "",
) -> Changed:
    receipt_key, lost_at = call.receipt_key, None
    for _ in range(_ATTEMPTS):
        table, receipt = store.games.load(game_id, receipt_key)
        if table is None:
            raise no_such_game()
        if receipt:
            return _repeat(store, table, receipt, call)
        base = table.version
        if base == lost_at:
            raise CorruptDataError("The snapshot and the log are at different versions.")
        lost_at = base
        who, journal = authorise(table), Journal(table)
        if enforce_deadline(journal):
            save(store, journal)
            continue
        if call.if_match is not None and str(base) not in call.if_match:
            raise Refusal("stale_version", f"The game is at version {base}. Fetch it again, then decide anew.")
        decide(journal, who)
        receipt = Receipt(receipt_key, call.fingerprint, base, table.version, nonce) if receipt_key else None
        if save(store, journal, receipt):
            return Changed(table, journal.events, nonce)
    raise UnavailableError("Too many requests are changing this game at once.")


def _repeat(store: Store, table: Table, receipt: Receipt, call: Call) -> Changed:
    call.check_repeats(receipt.fingerprint)
    history = History.of(store, table)
    return Changed(history.table_at(receipt.version), history.events[receipt.base : receipt.version], receipt.nonce)
