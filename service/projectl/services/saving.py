"""Committing a journal, and setting in motion whatever must follow it."""

from contextlib import suppress

from ..domain.deadlines import from_text
from ..domain.events import Journal
from ..domain.game import Table
from ..store import Store, UnavailableError
from ..store.idempotency import Creation, Receipt
from ..store.queues import BULK, LIVE
from ..store.schedule import LEASE_SECONDS


def bot_to_act(table: Table) -> int | None:
    for seat in table.state.to_act:
        if table.seats[seat].bot:
            return seat if table.status == "active" else None
    return None


def bots_alone(table: Table) -> bool:
    return all(seat.bot or player.out for seat, player in zip(table.seats, table.state.players, strict=True))


def queue_of(table: Table) -> str:
    return BULK if table.tournament or bots_alone(table) else LIVE


def commit(store: Store, journal: Journal, receipt: Receipt | None = None, creation: Creation | None = None) -> bool:
    """False if another commit came first."""
    table = journal.table
    if store.games.commit(
        table,
        journal.events,
        status_before=journal.status_before,
        bot_due=None if bot_to_act(table) is None else journal.now + LEASE_SECONDS,
        deadline=from_text(table.deadline) if table.deadline else None,
        receipt=receipt,
        creation=creation,
    ):
        return True
    store.metrics.count("conflicts")
    return False


def save(store: Store, journal: Journal, receipt: Receipt | None = None, creation: Creation | None = None) -> bool:
    """Commit, and call a worker if the game now needs one."""
    saved = commit(store, journal, receipt, creation)
    if saved:
        call_worker(store, journal.table)
    return saved


def call_worker(store: Store, table: Table) -> None:
    if bot_to_act(table) is not None or (table.tournament and table.position.is_over):
        # The commit stands either way, and the sweeper makes up for a job that is missing.
        with suppress(UnavailableError):
            store.queues.enqueue(queue_of(table), table.id)
