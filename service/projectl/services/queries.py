"""What anyone who may read a game can ask of it."""

from ..domain.errors import RequestError
from ..domain.game import Game, Status
from ..engine import Malformed, action_to_json, legal_actions, master_available, placements, reward_options
from ..engine.lowlevel import placement_to_json
from ..records import Record, RecordSeat, write_record
from ..store import Store
from ..store.public_list import ENTRY, game_id_of
from .auth import Caller, own_seat, require_seat_exists
from .serializers import GameJson, GameListJson, LegalActionsJson, game_json, game_list_json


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
    if ply > game.ply:
        raise RequestError("not_found", f"The game has no such ply. Ask for 0 to {game.ply}.")
    history = store.games.history(game)
    return game_json(history.game_at(history.version_at(ply)))


def record_of(store: Store, game: Game) -> Record:
    seats = [RecordSeat(seat.name, seat.bot or seat.recorded_bot) for seat in game.seats]
    moves = store.games.history(game).moves[: game.ply]
    return write_record(seats, game.deal, [(move.seat, move.event["action"]) for move in moves], game.state)


def list_public(store: Store, status: Status | None, cursor: str | None, limit: int) -> GameListJson:
    if cursor is not None and not ENTRY.fullmatch(cursor):
        raise bad_cursor()
    entries = store.public_list.newest(status, cursor, limit + 1)
    games = store.games.find_many([game_id_of(entry) for entry in entries[:limit]])
    return game_list_json(games, status, entries[limit - 1] if len(entries) > limit else None)


def bad_cursor() -> Malformed:
    return Malformed("cursor", "Send the next_cursor of the page before, unchanged.")
