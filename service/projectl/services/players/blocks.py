"""Blocks. The places where players meet check them: invitations, open tables and seeks."""

from contextlib import suppress
from typing import Annotated, TypedDict

from ...compute.pacing import pause
from ...domain import limits
from ...domain.errors import RequestError
from ...domain.player import built_in_player
from ...domain.times import format_time
from ...engine import Malformed
from ...store import Store, server_time
from ...store.listings import ENTRY, id_in, listing_entry
from ..auth import Caller, require_player
from ..games.queries import bad_cursor
from ..games.seats import decline
from .queries import get_player


class BlockJson(TypedDict):
    name: Annotated[str, "The blocked player's present name."]
    created_at: Annotated[str, "When it was blocked. RFC 3339, in UTC."]


class BlockListJson(TypedDict):
    blocks: Annotated[list[BlockJson], "Newest first."]
    next_cursor: Annotated[str | None, "Gives the next page; null on the last."]


def block(store: Store, caller: Caller, name: str) -> None:
    """The invitations that the other player has sent are declined."""
    own, other = require_player(caller), get_player(store, name).profile
    if other.id == own.id:
        raise Malformed("name", "You cannot block yourself.")
    if built_in_player(name):
        raise Malformed("name", "Name another player. A built-in bot invites nobody.")
    now = format_time(server_time.now())
    if not store.blocks.add(own.id, other.id, now):
        ids = list(store.blocks.of_player(own.id))
        found = zip(ids, store.players.find_many(ids), strict=True)
        store.blocks.remove(own.id, [each for each, player in found if player is None or player.is_deleted])
        if not store.blocks.add(own.id, other.id, now):
            raise RequestError("limit_reached", f"A player has at most {limits.BLOCKS_PER_PLAYER} blocks. Remove one.")
    for entry in store.players.games(own.id, f"from:{other.id}", None, limits.OPEN_INVITATIONS):
        with suppress(RequestError):  # It has just been answered or deleted.
            decline(store, id_in(entry), Caller(player=own))
        pause()


def unblock(store: Store, caller: Caller, name: str) -> None:
    store.blocks.remove(require_player(caller).id, [get_player(store, name).profile.id])


def list_blocks(store: Store, caller: Caller, cursor: str | None, limit: int) -> BlockListJson:
    blocks = store.blocks.of_player(require_player(caller).id)
    if cursor is not None and not ENTRY.fullmatch(cursor):
        raise bad_cursor()
    entries = sorted((listing_entry(at, each) for each, at in blocks.items()), reverse=True)
    entries = [entry for entry in entries if cursor is None or entry < cursor]
    players = store.players.find_many([id_in(entry) for entry in entries[:limit]])
    return {
        "blocks": [
            {"name": player.profile.name, "created_at": blocks[player.profile.id]}
            for player in players
            if player and not player.is_deleted
        ],
        "next_cursor": entries[limit - 1] if len(entries) > limit else None,
    }
