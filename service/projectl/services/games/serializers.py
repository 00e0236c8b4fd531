"""The JSON of the API's responses about games. It holds only what anyone who may read a game may see."""

from typing import TypedDict

from ...domain.game import Game, Status, UndoPolicy, UndoRequest, Visibility
from ...engine import ActionJson, View
from ...engine.lowlevel import PlacementJson, PlayerView


class SeatJson(PlayerView):
    name: str | None
    bot: str | None
    open: bool
    reserved: bool
    player: str | None


class GameJson(View):
    """The engine's public view, with the server's own fields. Each of its `players` is a `SeatJson`."""

    id: str
    version: int
    revision: str
    ply: int
    status: Status
    visibility: Visibility
    undo: UndoPolicy
    undo_request: UndoRequest | None
    turn_seconds: int | None
    deadline: str | None
    deal_known: bool
    rated: bool
    hints: bool
    tags: dict[str, str]
    rematch: str | None


class ListedGameJson(GameJson):
    created_at: str


class CreatedGameJson(TypedDict):
    game: GameJson
    owner_token: str
    invite_token: str
    watch_token: str
    seat_tokens: list[str | None]


class JoinedJson(TypedDict):
    game: GameJson
    seat: int
    token: str


class GameListJson(TypedDict):
    games: list[ListedGameJson]
    next_cursor: str | None


class LegalActionsJson(TypedDict):
    version: int
    seat: int
    actions: list[ActionJson]
    master_available: bool
    placements: list[PlacementJson]
    reward_options: dict[str, list[str]]


def game_json(game: Game) -> GameJson:
    view, status = game.position.view, game.status
    seats: list[SeatJson] = [
        {
            "seat": player["seat"],
            "name": seat.name,
            "bot": seat.bot,
            "open": seat.open,
            "reserved": seat.reserved,
            "player": seat.player,
            **player,
        }
        for seat, player in zip(game.seats, view["players"], strict=True)
    ]
    return {
        "id": game.id,
        "version": game.version,
        "revision": game.revision,
        "ply": game.ply,
        "status": status,
        "visibility": game.visibility,
        "undo": game.undo,
        "undo_request": game.undo_request,
        "turn_seconds": game.turn_seconds,
        "deadline": game.deadline,
        "deal_known": game.deal_known,
        "rated": game.rated,
        "hints": game.hints,
        "tags": game.tags,
        "rematch": game.rematch,
        **view,
        "to_act": [] if status == "waiting" else view["to_act"],
        "players": [*seats],
    }


def game_list_json(games: list[Game], next_cursor: str | None) -> GameListJson:
    return {"games": [{**game_json(game), "created_at": game.created_at} for game in games], "next_cursor": next_cursor}
