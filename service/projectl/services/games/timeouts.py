"""Enforcing a deadline or an expiry when no request comes."""

from ...store import Store
from ...store.schedule import LEASE_SECONDS, Due
from .transaction import GameTransaction, remove_game


def check_clock(store: Store, game_id: str) -> None:
    game = store.games.find(game_id)
    if game is None:
        store.schedule.forget(Due.CLOCK, game_id)
        return
    transaction = GameTransaction(store, game)
    if transaction.has_expired:
        remove_game(store, game)
        return
    if transaction.is_overdue and not transaction.enforce_deadline():
        # An API process that is up shows it with its next heartbeat. Otherwise the lease brings this back.
        if not game.clock.is_overdue(transaction.now - LEASE_SECONDS):
            store.schedule.postpone(Due.CLOCK, {game_id: transaction.now})
        return
    # If nothing was due, as after a restore, a commit without events sets the right times.
    transaction.commit()
