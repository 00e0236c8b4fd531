"""Packing finished games when they are due, and finding those that an earlier release left."""

import logging
import threading
from itertools import islice

from ...compute.pacing import pause
from ...domain.errors import CorruptDataError
from ...domain.events import revision_of
from ...domain.game import Game
from ...store import Store, server_time
from ...store.games import packing_due
from ..allowances import adjust_storage

PERIOD_SECONDS = 2
_MOST_A_TAG = 4
_GAMES_A_STEP = 8
_EVENTS_A_READ = 500
_UPGRADE_LEASE_SECONDS = 60

_log = logging.getLogger("projectl.sweeper")


def run(store: Store, stop: threading.Event) -> None:
    # One process a minute tries, so a killed upgrade is taken up again.
    if not store.format.is_upgraded() and store.rate_counters.spend("upgrade", 1, 1, _UPGRADE_LEASE_SECONDS):
        upgrade(store)
    while not stop.is_set() and pack_due_games(store) >= _MOST_A_TAG * _GAMES_A_STEP:
        pause()


def pack_due_games(store: Store) -> int:
    """Pack some of the games that are due, and give their number."""
    ids, packed = store.packer.claim(server_time.now(), _MOST_A_TAG), 0
    for start in range(0, len(ids), _GAMES_A_STEP):
        some = ids[start : start + _GAMES_A_STEP]
        games = zip(some, store.games.find_many(some), strict=True)
        due = [(game, events) for each, game in games if (events := _due_events(store, each, game)) and game]
        for game, saved in store.packer.pack(due):
            packed += 1
            if game.settings.is_automatic:  # Its client has only just been charged for it.
                adjust_storage(store, game.settings.client, -saved)
        pause()
    return packed


def upgrade(store: Store) -> None:
    """Index the games that the first release stored. Only a game that is not packed has a log key."""
    ids = store.scan("log")
    while some := list(islice(ids, _GAMES_A_STEP * 4)):
        store.games.reindex([game for game in store.games.find_many(some) if game])
        pause()
    store.format.mark_upgraded()


def _due_events(store: Store, game_id: str, game: Game | None) -> list[bytes]:
    """The log of a game that is to be packed now. Any other is taken off the schedule, or moved on it."""
    if game is None and store.games.has_newer_format(game_id):
        return []
    due = packing_due(game) if game else None
    if game is None or due is None or due > server_time.now():
        store.packer.reschedule(game_id, game.version if game else None, due)
        return []
    events: list[bytes] = []
    try:
        while (
            len(events) < game.version
            and (page := store.logs.read(game_id, len(events), _EVENTS_A_READ))
            and page.events
        ):
            events += page.events
            if page.version > len(events):
                pause()
        if len(events) == game.version and revision_of(events[-1]) == game.revision:
            return events
    except CorruptDataError:
        _log.exception("Cannot pack a game", extra={"fields": {"id": game_id}})
    store.packer.reschedule(game_id, None, server_time.now() + 3600)
    return []
