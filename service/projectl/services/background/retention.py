"""Deleting games, tournaments and players for their age."""

import logging
import time

from ...domain.errors import CorruptDataError, NewerFormatError
from ...domain.times import parse_time
from ...store import Store
from ..games.lifecycle import remove_game

_LONGEST_PERIOD = 3600

_log = logging.getLogger("projectl.sweeper")


def period(days: float) -> int:
    """How often a worker looks whether a pass is due."""
    return min(_seconds_between_passes(days), 60)


def run(store: Store, days: float) -> None:
    is_my_turn = store.rate_counters.spend("retention", 1, 1, _seconds_between_passes(days))
    if is_my_turn and (deleted := delete_older_than(store, days)):
        _log.info("Deleted old games, tournaments and players", extra={"fields": {"count": deleted, "days": days}})


def _seconds_between_passes(days: float) -> int:
    return max(1, int(min(_LONGEST_PERIOD, days * 86400 / 4)))


def delete_older_than(store: Store, days: float) -> int:
    """Delete what has not changed for so long, and give the count. A tournament's games go only with it.

    A player goes once it has no game left and has not used a token for so long.
    """
    store.format.require_known()
    cutoff, deleted = time.time() - days * 86400, 0
    for kind, delete_if_old in (
        ("tournament", _delete_old_tournament),
        ("game", _delete_old_game),
        ("player", _delete_idle_player),
    ):
        for hex_id in store.scan(kind):
            try:
                deleted += delete_if_old(store, hex_id, cutoff)
            except (CorruptDataError, NewerFormatError):  # Its age is unknown, and someone may yet read it.
                continue
    return deleted


def _delete_old_game(store: Store, game_id: str, cutoff: float) -> bool:
    game = store.games.find(game_id)
    # A running clock will end the game soon enough, and until then a player may still move.
    if game is None or game.settings.tournament or game.clock.deadline or parse_time(game.progress.updated_at) > cutoff:
        return False
    return remove_game(store, game)


def _delete_idle_player(store: Store, player_id: str, cutoff: float) -> bool:
    player = store.players.find(player_id)
    if player is None or player.is_deleted or max(player.active_at, player.online_until) > cutoff:
        return False
    if store.players.games(player_id, "all", None, 1):
        return False
    store.players.mark_deleted(player_id, time.time())
    return True


def _delete_old_tournament(store: Store, tournament_id: str, cutoff: float) -> bool:
    tournament = store.tournaments.find(tournament_id)
    if tournament is None or tournament.status == "running" or tournament.updated > cutoff:
        return False
    store.games.discard([tournament.spec.game_id(index) for index in range(tournament.opened)])
    store.tournaments.delete(tournament_id)
    return True
