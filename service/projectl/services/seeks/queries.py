"""What anyone can read of seeks."""

from typing import Annotated, TypedDict

from ...domain.clock import ClockJson
from ...domain.errors import RequestError
from ...domain.seek import Seek, SeekStatus
from ...store import Store
from ...store.listings import ENTRY, id_in
from ..auth import Caller
from ..event_stream import wait_for
from ..games.queries import bad_cursor
from ..players.queries import note_online


class SeekJson(TypedDict):
    """A player's wish for a game. Seeks that suit each other become one started game."""

    id: Annotated[str, "It is public. The seek can be read for a day after it has stopped waiting."]
    player: Annotated[str, "The name of the player who seeks."]
    bot: Annotated[bool, "That player is a program."]
    rating: Annotated[float, "That player's, when the seek was made."]
    provisional: Annotated[bool, "That rating was provisional."]
    players: Annotated[int, "Seats in the game."]
    rated: Annotated[bool, "The game counts for the ratings."]
    turn_seconds: Annotated[int | None, "The time for a turn."]
    clock: ClockJson | None
    rating_range: Annotated[list[int] | None, "The lowest and the highest rating that an opponent may have."]
    status: Annotated[SeekStatus, "`waiting`, `matched` or `ended`."]
    game_id: Annotated[str | None, "The game, once the seek is matched."]
    created_at: Annotated[str, "When it was made. RFC 3339, in UTC."]


class SeekListJson(TypedDict):
    seeks: Annotated[list[SeekJson], "Newest first."]
    next_cursor: Annotated[str | None, "Gives the next page; null on the last."]


def seek_json(seek: Seek) -> SeekJson:
    spec = seek.spec
    return {
        "id": spec.id,
        "player": spec.player,
        "bot": spec.bot,
        "rating": spec.rating,
        "provisional": spec.provisional,
        "players": spec.players,
        "rated": spec.rated,
        "turn_seconds": spec.time_control.turn_seconds,
        "clock": spec.time_control.clock,
        "rating_range": spec.rating_range,
        "status": seek.status,
        "game_id": seek.match["game_id"] if seek.match and seek.status == "matched" else None,
        "created_at": spec.created_at,
    }


def find_seek(store: Store, seek_id: str) -> Seek:
    seek = store.seeks.find(seek_id)
    if seek is None:
        raise RequestError("not_found", "No seek has this id. One that has stopped waiting is kept for a day.")
    return seek


def get_seek(store: Store, seek_id: str, caller: Caller, wait: float = 0) -> SeekJson:
    """A player who waits for its own seek counts as online."""
    seek = find_seek(store, seek_id)
    if seek.status == "waiting":
        if caller.player and caller.player.id == seek.spec.player_id:
            note_online(store, caller.player, wait)
        if wait:
            seek = wait_for(store, seek_id, wait, lambda: find_seek(store, seek_id), _has_stopped, "seek")
    return seek_json(seek)


def list_seeks(store: Store, cursor: str | None, limit: int) -> SeekListJson:
    if cursor is not None and not ENTRY.fullmatch(cursor):
        raise bad_cursor()
    entries = store.seeks.newest("all", limit + 1, cursor)
    seeks = store.seeks.find_many([id_in(entry) for entry in entries[:limit]])
    return {
        "seeks": [seek_json(seek) for seek in seeks if seek.is_open],
        "next_cursor": entries[limit - 1] if len(entries) > limit else None,
    }


def _has_stopped(seek: Seek) -> bool:
    return seek.status != "waiting"
