"""What anyone who may read a game can ask of it."""

from typing import Any

from ..domain.game import Table
from ..domain.history import History
from ..engine import Malformed, Refusal, action_to_json, legal_actions, master_available, placements, reward_options
from ..engine.lowlevel import placement_to_json
from ..records import Record, RecordSeat, write_record
from ..store import Store
from ..store.public_list import ENTRY, game_id_of
from .auth import own_seat, require_seat_exists
from .call import Call
from .serializers import Game, show_game, show_page


def list_choices(table: Table, call: Call, seat: int | None) -> dict[str, Any]:
    """Without a seat: the caller's own, or else the first that is to act."""
    state = table.state
    if seat is None:
        seat = own_seat(table, call)
    if seat is None:
        seat = next(iter(state.to_act), 0)
    require_seat_exists(table, seat)
    playing = table.status == "active"
    return {
        "version": table.version,
        "seat": seat,
        "actions": [action_to_json(action) for action in legal_actions(state, seat) if playing],
        "master_available": playing and master_available(state, seat),
        "placements": [placement_to_json(placement) for placement in placements(state, seat) if playing],
        "reward_options": reward_options(state, seat),
    }


def game_at(store: Store, table: Table, ply: int) -> Game:
    if ply > table.ply:
        raise Refusal("not_found", f"The game has no such ply. Ask for 0 to {table.ply}.")
    history = History.of(store, table)
    return show_game(history.table_at(history.version_at(ply)))


def record_of(store: Store, table: Table) -> Record:
    seats = [RecordSeat(seat.name, seat.bot or seat.recorded_bot) for seat in table.seats]
    moves = History.of(store, table).moves[: table.ply]
    return write_record(seats, table.deal, [(move.seat, move.event["action"]) for move in moves], table.state)


def list_public(store: Store, status: str | None, cursor: str | None, limit: int) -> dict[str, Any]:
    if cursor is not None and not ENTRY.fullmatch(cursor):
        raise bad_cursor()
    entries = store.public_list.newest(status, cursor, limit + 1)
    tables = store.games.load_many([game_id_of(entry) for entry in entries[:limit]])
    return show_page(tables, status, entries[limit - 1] if len(entries) > limit else None)


def bad_cursor() -> Malformed:
    return Malformed("cursor", "Send the next_cursor of the page before, unchanged.")
