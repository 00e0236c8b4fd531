"""Downloading a player's finished games."""

from collections.abc import Callable, Iterator
from functools import partial

from orjson import Fragment

from ...bots import BUILT_IN
from ...compute.pacing import pause
from ...domain.game import Game
from ...store import Store
from ...store.listings import bot_listing, id_in, listing_entry
from .. import offload
from ..auth import Caller, require_player
from ..games.queries import record_json
from .queries import get_player

_GAMES_A_READ = 100

_EntriesAfter = Callable[[str | None, int], list[str]]


def public_records(store: Store, name: str, since: str | None) -> Iterator[bytes]:
    profile = get_player(store, name).profile
    entries: _EntriesAfter = partial(store.players.games, profile.id, "public")
    if profile.name in BUILT_IN:
        entries = partial(store.listings.highest, bot_listing(profile.name))
    return (
        record_json(store, game, True, is_timed=True)
        for game in _finished(store, entries, since)
        if game.visibility == "public"
    )


def my_records(store: Store, caller: Caller, since: str | None) -> Iterator[bytes]:
    def records(player_id: str) -> Iterator[bytes]:
        for game in _finished(store, partial(store.players.games, player_id, "finished"), since):
            caller.authenticate(store)  # A revoked token gets no more.
            yield record_json(store, game, True, is_timed=True)

    return records(require_player(caller).id)


def as_notation(records: Iterator[bytes], caller: Caller) -> Iterator[bytes]:
    return (offload.run("text", Fragment(record), None, caller.client) for record in records)


def _finished(store: Store, entries_after: _EntriesAfter, since: str | None) -> Iterator[Game]:
    """Newest first."""
    oldest, last = listing_entry(since, "") if since else "", None
    while entries := entries_after(last, _GAMES_A_READ):
        for last in entries:
            if last < oldest:
                return
            pause()
            (game,) = store.games.find_many([id_in(last)])
            if game and game.status == "finished":
                yield game
