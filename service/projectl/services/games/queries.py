"""What anyone who may read a game can ask of it, and the listing of public games."""

from collections.abc import Callable

import orjson

from ...compute.pacing import pause
from ...domain.errors import RequestError
from ...domain.game import Game, Status
from ...engine import Malformed, action_to_json, legal_actions, master_available, placements, reward_options
from ...engine.lowlevel import placement_to_json
from ...records import MAX_TAGS, RecordSeat, write_record
from ...store import Store
from ...store.listings import GAME_ENTRY, bot_listing, id_in, listings_of, public_listing, tag_listing
from ..auth import Caller, own_seat, require_seat_exists
from .serializers import GameJson, GameListJson, LegalActionsJson, game_json, game_list_json

# A filtered page may come short, with a cursor, so that one request never reads a whole listing.
_MOST_GAMES_EXAMINED = 500

_RECORDED = ("seat", "action", "comment")


def legal_actions_of(game: Game, caller: Caller, seat: int | None) -> LegalActionsJson:
    """Without a seat: the caller's own, or else the first that is to act."""
    state = game.state
    if seat is None:
        seat = own_seat(game, caller)
    if seat is None:
        seat = next(iter(state.to_act), 0)
    require_seat_exists(game, seat)
    playing = game.status == "active"
    return {
        "version": game.version,
        "seat": seat,
        "actions": [action_to_json(action) for action in legal_actions(state, seat) if playing],
        "master_available": playing and master_available(state, seat),
        "placements": [placement_to_json(placement) for placement in placements(state, seat) if playing],
        "reward_options": reward_options(state, seat),
    }


def game_at(store: Store, game: Game, ply: int) -> GameJson:
    require_ply(game, ply)
    history = store.logs.history(game)
    return game_json(history.game_at(history.version_at(ply)))


def require_ply(game: Game, ply: int) -> None:
    if ply > game.ply:
        raise RequestError("not_found", f"The game has no such ply. Ask for 0 to {game.ply}.")


def record_json(store: Store, game: Game, details: bool = False) -> bytes:
    """The actions are encoded one by one, so that a long record can pause for other requests."""
    seats = [RecordSeat(seat.name, seat.bot or seat.recorded_bot) for seat in game.seats]
    tags = dict(game.tags)
    if details:
        # A date that someone typed is that of the real table, and stays. A full set of tags has no room for more.
        tags |= {"date": tags.get("date", game.created_at[:10]), "game": game.id}
        tags = dict(list(tags.items())[:MAX_TAGS])
    actions = [
        orjson.Fragment(orjson.dumps({name: value for name in _RECORDED if (value := event.get(name)) is not None}))
        for event in store.logs.history(game).action_events(game.ply)
    ]
    return orjson.dumps({**write_record(seats, game.deal, [], game.state, tags), "actions": actions})


def list_public(
    store: Store, status: Status | None, cursor: str | None, limit: int, tag: str | None = None, bot: str | None = None
) -> GameListJson:
    wanted = [*([tag_listing(tag)] if tag else []), *([bot_listing(bot)] if bot else []), public_listing(status)]

    def matches(game: Game) -> bool:
        return status in (None, game.status) and (len(wanted) == 1 or set(wanted) <= set(listings_of(game)))

    return page_of_games(store, lambda *page: store.listings.highest(wanted[0], *page), matches, cursor, limit)


def page_of_games(
    store: Store,
    entries_after: Callable[[str | None, int], list[str]],
    matches: Callable[[Game], bool],
    cursor: str | None,
    limit: int,
) -> GameListJson:
    """The newest games of a listing that match, from the cursor on."""
    if cursor is not None and not GAME_ENTRY.fullmatch(cursor):
        raise bad_cursor()
    found: list[Game] = []
    examined, count = 0, limit
    while examined < _MOST_GAMES_EXAMINED:
        entries = entries_after(cursor, count + 1)
        for entry, game in zip(entries, store.games.find_many([id_in(each) for each in entries[:count]]), strict=False):
            found += [game] if game and matches(game) else []
            cursor = entry
            if len(found) == limit:
                break
        if not entries or cursor == entries[-1]:
            return game_list_json(found, None)
        if len(found) == limit:
            break
        examined, count = examined + count, max(limit, 20)
        pause()
    return game_list_json(found, cursor)


def bad_cursor() -> Malformed:
    return Malformed("cursor", "Send the next_cursor of the page before, unchanged.")
