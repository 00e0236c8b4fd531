"""Removing games: by their owner, or for their age."""

import time

from ..domain.deadlines import from_text
from ..store import CorruptDataError, Store
from .auth import load_game, require_owner
from .call import Call
from .tournaments.progress import game_id_in


def delete_game(store: Store, game_id: str, call: Call) -> None:
    table = load_game(store, game_id)
    require_owner(table, call)
    store.games.delete(table)


def delete_older_than(store: Store, days: float) -> int:
    """Delete what has not changed for so long, and give the count. A tournament's games go only with it."""
    cutoff, deleted = time.time() - days * 86400, 0
    for kind, delete_if_old in (("tournament", _delete_old_tournament), ("game", _delete_old_game)):
        for hex_id in store.scan(kind):
            try:
                deleted += delete_if_old(store, hex_id, cutoff)
            except CorruptDataError:  # Its age is unknown, and someone may want to repair it.
                continue
    return deleted


def _delete_old_game(store: Store, game_id: str, cutoff: float) -> bool:
    table, _ = store.games.load(game_id)
    # A running clock will end the game soon enough, and until then a player may still move.
    if table is None or table.tournament or table.deadline or from_text(table.updated_at) > cutoff:
        return False
    return store.games.delete(table, only_if_unchanged=True)


def _delete_old_tournament(store: Store, tournament_id: str, cutoff: float) -> bool:
    tournament = store.tournaments.load(tournament_id)
    if tournament is None or tournament.status == "running" or tournament.updated > cutoff:
        return False
    for index in range(tournament.opened):
        store.games.discard(game_id_in(tournament.plan, index))
    store.tournaments.delete(tournament_id)
    return True
