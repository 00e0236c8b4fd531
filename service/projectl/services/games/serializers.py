"""The JSON of the API's responses about games. It holds only what anyone who may read a game may see."""

from collections.abc import Mapping
from typing import Annotated, NotRequired, TypedDict

from ...compute.pacing import paced
from ...domain.clock import ClockJson
from ...domain.events import Bank, Event
from ...domain.game import Game, UndoPolicy, UnratedCause, Visibility
from ...domain.progress import Status, UndoRequest
from ...engine.lowlevel import LegalJson, PlayerView, TableView


class SeatJson(PlayerView):
    name: Annotated[str | None, "Plain text; null while the seat is open."]
    bot: Annotated[str | None, "The built-in bot that plays the seat."]
    open: Annotated[bool, "The seat waits for someone to join."]
    reserved: Annotated[bool, "The seat is open to one person only: an invited player, or the same guest in a rematch."]
    player: Annotated[str | None, "The player who has the seat or is invited to it; null for a guest."]
    time_left: Annotated[
        float | None,
        "The seconds in its bank when its clock last started or stopped. Null without `clock`, and for a built-in bot.",
    ]
    bank: NotRequired[Bank]


class LegalActionsJson(LegalJson):
    version: Annotated[int, "The game's version, for which all this holds."]


class YouJson(TypedDict):
    """What the request's token may do in this game."""

    seats: Annotated[list[int], "The seats that it acts for. The owner token may have several."]
    owner: Annotated[bool, "It has the owner's rights."]


class IncludedJson(TypedDict):
    legal_actions: NotRequired[LegalActionsJson]
    you: NotRequired[YouJson]


class GameJson(TableView, IncludedJson):
    """The same for every caller, but for what `include` adds. It changes only with `version`."""

    id: Annotated[str, "Unguessable: whoever has it may read a game that is not private."]
    version: Annotated[int, "The number of events in the log. It only grows, and is the ETag."]
    revision: Annotated[
        str,
        "The version, a dot, and the digits of its event's time. Unlike a version, it is never reused "
        "after a failover that loses writes. `If-Match` and `If-None-Match` take it too.",
    ]
    ply: Annotated[int, "The number of actions that stand. Undo lowers it."]
    status: Annotated[Status, "`waiting`, `active` or `finished`."]
    visibility: Annotated[Visibility, "`unlisted`, `public` or `private`."]
    undo: Annotated[UndoPolicy, "`off`, `consent` or `free`."]
    undo_request: UndoRequest | None
    turn_seconds: Annotated[int | None, "The time for a turn."]
    clock: ClockJson | None
    deadline: Annotated[str | None, "The earliest moment at which a seat in `to_act` times out. RFC 3339, in UTC."]
    expires_at: Annotated[str | None, "When it is deleted, if it is still waiting then. RFC 3339, in UTC."]
    deal_known: Annotated[bool, "Someone may know cards to come."]
    rated: Annotated[bool, "It counts for the ratings."]
    unrated_because: Annotated[
        UnratedCause | None,
        "Why a rated or league game moves no rating: `no_show` (a seat went out before it had finished a turn), "
        "`stand_in` (a simpler bot played a turn) or `voided` (by the operator).",
    ]
    challenge: Annotated[bool, "It is deleted if someone declines or leaves before the start."]
    league: Annotated[str | None, "The id of the league that started it."]
    hints: Annotated[bool, "Any seat may ask for a hint."]
    tags: Annotated[Mapping[str, str], "As given at creation."]
    rematch: Annotated[str | None, "The id of the next game, once a seat has asked for it."]
    players: Annotated[list[SeatJson], "By seat."]
    created_at: Annotated[str, "When it was created. RFC 3339, in UTC."]


class GameAnswerJson(TypedDict):
    game: GameJson


class ActedJson(GameAnswerJson, IncludedJson):
    events: Annotated[list[Event], "What this request added to the log."]
    deleted: NotRequired[Annotated[bool, "Declining or leaving has called the game off. `game` is its last state."]]


class WatchTokenJson(TypedDict):
    watch_token: Annotated[str, "Reads a private game, and nothing more."]


class CreatedGameJson(GameAnswerJson, WatchTokenJson):
    owner_token: Annotated[str, "Deletes the game, and acts for any seat that got a token here."]
    invite_token: Annotated[str, "Joins an open seat, and reads a private game."]
    seat_tokens: Annotated[list[str | None], "By seat; null for bots, players and open seats."]


class JoinedJson(GameAnswerJson):
    seat: Annotated[int, "The seat taken."]
    token: Annotated[str, "Its token."]


class GameListJson(TypedDict):
    games: Annotated[list[GameJson], "Newest first."]
    next_cursor: Annotated[str | None, "Gives the next page; null on the last."]


def game_json(game: Game) -> GameJson:
    view, status, settings, progress = game.position.view, game.status, game.settings, game.progress
    seats: list[SeatJson] = [
        {
            "seat": player["seat"],
            "name": seat.name,
            "bot": seat.bot,
            "open": seat.open,
            "reserved": seat.reserved,
            "player": seat.player,
            "time_left": None if seat.bot else settings.time_control.initial_seconds,
            **player,  # type: ignore[typeddict-item]
        }
        for seat, player in zip(game.seats, view["players"], strict=True)
    ]
    for shown, bank in zip(seats, game.clock.banks, strict=False):
        if bank:
            shown["time_left"], shown["bank"] = bank["time_left"], bank
    return {
        "id": game.id,
        "version": game.version,
        "revision": game.revision,
        "ply": game.ply,
        "status": status,
        "visibility": game.visibility,
        "undo": settings.undo,
        "undo_request": progress.undo_request,
        "turn_seconds": settings.time_control.turn_seconds,
        "clock": settings.time_control.clock,
        "deadline": game.clock.deadline,
        "expires_at": game.expires_at,
        "deal_known": progress.deal_known,
        "rated": settings.rated,
        "unrated_because": game.unrated_because,
        "challenge": settings.is_challenge,
        "league": settings.league,
        "hints": settings.hints,
        "tags": settings.tags,
        "rematch": progress.rematch,
        "created_at": progress.created_at,
        **view,  # type: ignore[typeddict-item]
        "to_act": [] if status == "waiting" else view["to_act"],
        "players": seats,
    }


def game_list_json(games: list[Game], next_cursor: str | None) -> GameListJson:
    return {
        "games": list(map(game_json, paced(games))),
        "next_cursor": next_cursor,
    }
