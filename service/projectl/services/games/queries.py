"""What anyone who may read a game can ask of it, and the listing of public games."""

from collections.abc import Callable, Iterator
from itertools import islice

import orjson

from ...compute.pacing import paced, pause
from ...domain.errors import RequestError
from ...domain.game import Game
from ...domain.progress import Status
from ...engine import Malformed, draw_position
from ...engine.lowlevel import legal_json
from ...records import MAX_TAGS, RecordSeat, position_text, write_record
from ...records.writer import move_json
from ...store import Store
from ...store.listings import GAME_CURSOR, bot_listing, cursor_after, id_in, listings_of, public_listing, tag_listing
from ..auth import Caller, acting_seats, is_owner, own_seat, require_seat_exists
from .serializers import GameJson, GameListJson, IncludedJson, LegalActionsJson, game_json, game_list_json

# A filtered page may come short, with a cursor, so that one request never reads a whole listing.
_MOST_GAMES_EXAMINED = 500


def included(store: Store, game: Game, caller: Caller, include: str | None, seat: int | None = None) -> IncludedJson:
    """What a request's `include` asks for."""
    wanted, more = include.split(",") if include else (), IncludedJson()
    if "legal_actions" in wanted:
        more["legal_actions"] = legal_actions_of(game, caller, seat)
    if "you" in wanted:
        may_play = caller.may_play(store)
        more["you"] = {"seats": acting_seats(game, caller) * may_play, "owner": may_play and is_owner(game, caller)}
    return more


def legal_actions_of(game: Game, caller: Caller, seat: int | None) -> LegalActionsJson:
    seat = _seat_meant(game, caller, seat)
    legal: LegalActionsJson = {"version": game.version, **legal_json(game.state, seat, paced)}
    if game.status == "active":
        return legal
    return {**legal, "actions": [], "master_available": False, "placements": [], "best_finish": None}


def text_of(game: Game, caller: Caller, seat: int | None) -> str:
    seat, shown = _seat_meant(game, caller, seat), game_json(game)
    if game.status == "waiting":
        return f"{draw_position(shown)}\n\nThe game starts when every seat is taken.\n"
    return position_text(shown, seat)


def _seat_meant(game: Game, caller: Caller, seat: int | None) -> int:
    """Without a seat: the caller's own, or else the first that is to act."""
    if seat is None:
        seat = own_seat(game, caller)
    if seat is None:
        seat = next(iter(game.state.to_act), 0)
    require_seat_exists(game, seat)
    return seat


def game_at(store: Store, game: Game, ply: int) -> GameJson:
    require_ply(game, ply)
    history = store.logs.history(game)
    return game_json(history.game_at(history.version_at(ply)))


def require_ply(game: Game, ply: int) -> None:
    if ply > game.ply:
        raise RequestError("not_found", f"The game has no such ply. Ask for 0 to {game.ply}.")


def record_json(store: Store, game: Game, details: bool = False, is_timed: bool = False) -> bytes:
    """The actions are encoded one by one, so that a long record can pause for other requests."""
    seats = [RecordSeat(seat.name, seat.bot or seat.recorded_bot) for seat in game.seats]
    tags = dict(game.settings.tags)
    if details:
        # A date that someone typed is that of the real table, and stays. A full set of tags has no room for more.
        tags |= {"date": tags.get("date", game.progress.created_at[:10]), "game": game.id}
        tags |= {"time": game.progress.created_at[11:19]} if is_timed and "date" not in game.settings.tags else {}
        tags = dict(list(tags.items())[:MAX_TAGS])
    moves = bytearray()
    for event in store.logs.history(game).action_events(game.ply):
        moves += b"," + orjson.dumps(move_json(event["seat"], event["action"], event.get("comment")))
    actions = orjson.Fragment(b"".join((b"[", memoryview(moves)[1:], b"]")))
    return orjson.dumps({**write_record(seats, game.secrets.deal, [], game.state, tags), "actions": actions})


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
    if cursor is not None:
        if not (parts := GAME_CURSOR.fullmatch(cursor)):
            raise bad_cursor()
        cursor = parts[1]
    found: list[Game] = []
    next_cursor = None
    for game, after in paced(islice(_listed_games(store, entries_after, cursor, limit), _MOST_GAMES_EXAMINED)):
        next_cursor = after
        if game and matches(game):
            found.append(game)
            if len(found) == limit:
                break
    return game_list_json(found, next_cursor)


def _listed_games(
    store: Store, entries_after: Callable[[str | None, int], list[str]], cursor: str | None, count: int
) -> Iterator[tuple[Game | None, str | None]]:
    """Each game, if it can be read, with the cursor for those after it. The last has none."""
    while True:
        entries = entries_after(cursor, count + 1)
        for entry, game in zip(entries, store.games.find_many([id_in(each) for each in entries[:count]]), strict=False):
            yield game, None if entry == entries[-1] else cursor_after(entry)
        if len(entries) <= count:
            return
        cursor, count = entries[count - 1], max(count, 20)
        pause()


def bad_cursor() -> Malformed:
    return Malformed("cursor", "Send the next_cursor of the page before, unchanged.")
