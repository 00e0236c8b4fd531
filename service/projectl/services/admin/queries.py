"""What the operator can list. Unlike the API's listings, these hold everything, so they read the whole store."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TypedDict

from ...domain.errors import CorruptDataError, NewerFormatError
from ...domain.game import Game, UnratedCause, Visibility
from ...domain.player import Player, fold_name
from ...domain.progress import Status
from ...domain.times import format_time
from ...store import Store
from ...store.listings import id_in
from ..players.queries import PlayerJson, get_player, player_json

_IDS_A_READ = 200


class PlayerRow(PlayerJson):
    active_at: str


class GameRow(TypedDict):
    id: str
    created_at: str
    status: Status
    visibility: Visibility
    rated: bool
    unrated_because: UnratedCause | None
    seats: list[str | None]
    scores: list[int] | None
    out: list[str | None]
    """By seat, why it has left the game."""


def players(store: Store, search: str = "", only_banned: bool = False, limit: int | None = None) -> list[PlayerRow]:
    """Newest first."""
    found: dict[str, Player] = {}
    for player_id in store.scan("player"):
        with suppress(CorruptDataError, NewerFormatError):
            player = store.players.find(player_id)
            is_shown = player and not player.is_deleted and player.is_banned >= only_banned
            if player and is_shown and fold_name(search) in fold_name(player.profile.name):
                found[player_id] = player
    newest = sorted(found.values(), key=lambda player: player.profile.created_at, reverse=True)[:limit]
    return [{**player_json(player), "active_at": format_time(player.active_at)} for player in newest]


def games(store: Store, limit: int, player: str | None = None, status: Status | None = None) -> list[GameRow]:
    """Newest first."""
    ids = _ids_of(store, get_player(store, player).profile.id, status or "all") if player else store.scan("game")
    matching = (game for game in read_games(store, ids) if status in (None, game.status))
    newest = (
        islice(matching, limit) if player else heapq.nlargest(limit, matching, lambda game: game.progress.created_at)
    )
    return list({game.id: _game_row(game) for game in newest}.values())


def _ids_of(store: Store, player_id: str, listing: str) -> Iterator[str]:
    last = None
    while entries := store.players.games(player_id, listing, last, _IDS_A_READ):
        yield from map(id_in, entries)
        last = entries[-1]


def read_games(store: Store, ids: Iterable[str]) -> Iterator[Game]:
    remaining = iter(ids)
    while some := list(islice(remaining, _IDS_A_READ)):
        yield from filter(None, store.games.find_many(some))


def _game_row(game: Game) -> GameRow:
    return {
        "id": game.id,
        "created_at": game.progress.created_at,
        "status": game.status,
        "visibility": game.visibility,
        "rated": game.settings.rated,
        "unrated_because": game.unrated_because,
        "seats": [seat.name or seat.player for seat in game.seats],
        "scores": result["scores"] if (result := game.position.view["result"]) else None,
        "out": [player["out"] for player in game.position.view["players"]],
    }
