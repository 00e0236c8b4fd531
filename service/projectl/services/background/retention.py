"""Deleting games, tournaments, leagues and players for their age. Seeks expire by themselves."""

import logging
from itertools import islice, takewhile

from ...domain.errors import CorruptDataError, NewerFormatError
from ...domain.times import parse_time
from ...store import Store, server_time
from ..games.transaction import remove_game
from ..leagues.queries import counted_ids

_LONGEST_PERIOD = 3600
_GAMES_A_STEP = 100

_log = logging.getLogger("projectl.sweeper")


def period(days: float) -> int:
    """How often a worker looks whether a pass is due."""
    return min(_seconds_between_passes(days), 60)


def run(store: Store, days: float) -> None:
    is_my_turn = store.rate_counters.spend("retention", 1, 1, _seconds_between_passes(days))
    if is_my_turn and (deleted := delete_older_than(store, days)):
        _log.info(
            "Deleted old games, tournaments, leagues and players", extra={"fields": {"count": deleted, "days": days}}
        )


def _seconds_between_passes(days: float) -> int:
    return max(1, int(min(_LONGEST_PERIOD, days * 86400 / 4)))


def delete_older_than(store: Store, days: float) -> int:
    """Delete what has not changed for so long, and give the count. A tournament's games go only with it.

    A league's games go one by one, and its standings stay until nothing has happened in it for so long.
    A player goes once it has no game left and has not used a token for so long.
    """
    store.format.require_known()
    cutoff, deleted = server_time.now() - days * 86400, 0
    for kind, delete_if_old in (
        ("tournament", _delete_old_tournament),
        ("game", _delete_old_game),
        ("league", _delete_idle_league),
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
    if player.is_banned or store.players.games(player_id, "all", None, 1):
        return False
    store.players.mark_deleted(player_id, server_time.now())
    return True


def _delete_idle_league(store: Store, league_id: str, cutoff: float) -> bool:
    league = store.leagues.find(league_id)
    if league is None:
        return False
    if league.pool["changed_at"] <= cutoff and not (league.status == "running" and league.pool["games"]):
        return store.leagues.delete(league)
    ids = counted_ids(store, league_id)
    while gone := list(takewhile(lambda game_id: not store.games.exists(game_id), islice(ids, _GAMES_A_STEP))):
        store.leagues.forget_games(league_id, gone)
        if len(gone) < _GAMES_A_STEP:
            break
    return False


def _delete_old_tournament(store: Store, tournament_id: str, cutoff: float) -> bool:
    tournament = store.tournaments.find(tournament_id)
    if tournament is None or tournament.status == "running" or tournament.updated > cutoff:
        return False
    store.games.discard([tournament.spec.game_id(index) for index in range(tournament.opened)])
    store.tournaments.delete(tournament_id)
    return True
