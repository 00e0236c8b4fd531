"""Everything that a client needs once: the cards, the shapes, the choices for a new game, and the limits."""

from typing import Annotated, TypedDict, cast

from ..analysis import is_installed
from ..arena import MAX_ENTRANTS
from ..bots.catalog import BOT_INFO
from ..domain import limits
from ..engine import CARDS, SHAPES
from ..engine.lowlevel import (
    ACTIONS_PER_TURN,
    LEVEL,
    MAX_PLAYERS,
    MAX_PUZZLES,
    MODES,
    OPTIONS,
    ORIENTATIONS,
    PRESETS,
    CellsJson,
    RulesJson,
    cells_of,
    cells_to_json,
)
from ..records import MAX_COMMENT_LENGTH, MAX_RECORD_ACTIONS, MAX_RECORD_BYTES, MAX_TAG_VALUE_LENGTH, MAX_TAGS
from ..records.json_text import MAX_DEPTH
from ..records.names import MAX_NAME_LENGTH
from ..settings import Rate


class ShapeJson(TypedDict):
    id: Annotated[str, "Its name in actions."]
    level: Annotated[int, "Its number of cells."]
    cells: Annotated[CellsJson, "Its first orientation."]
    orientations: Annotated[list[CellsJson], "Every way to turn and flip it, moved to the top left."]


class CardJson(TypedDict):
    id: Annotated[str, "Its name in games and actions."]
    color: Annotated[str, "`white` or `black`."]
    points: Annotated[int, "For completing it."]
    reward: Annotated[str, "The shape that completing it earns."]
    grid: Annotated[list[str], "Five rows, where `.` is the recess."]
    recess: Annotated[CellsJson, "The cells to cover."]


class ModeJson(TypedDict):
    name: Annotated[str, "The value of `mode`."]
    description: Annotated[str, "For people."]
    min_seats: Annotated[int, "The fewest seats."]
    max_seats: Annotated[int, "The most seats."]
    difficulties: Annotated[list[str], "The values of `difficulty`, the default first."]


class OptionJson(TypedDict):
    """Enough to draw a field of a form."""

    name: Annotated[str, "Its key in `rules`."]
    title: Annotated[str, "A label."]
    description: Annotated[str, "For people."]
    type: Annotated[str, "`boolean`, `integer` or `choice`."]
    choices: Annotated[list[str], "For a choice."]
    minimum: Annotated[int | None, "For an integer."]
    maximum: Annotated[int | None, "For an integer."]
    nullable: Annotated[bool, "It may be null."]
    default: Annotated[bool | int | str | None, "In the standard preset."]


class BuiltInBotJson(TypedDict):
    name: Annotated[str, "The value of a seat's `bot`."]
    available: Annotated[bool, "False if it needs an optional package that the server lacks."]
    description: Annotated[str, "For people."]


LimitsJson = dict[str, int | None]


class CatalogJson(TypedDict):
    shapes: Annotated[dict[str, ShapeJson], "By name, from the smallest."]
    puzzles: Annotated[list[CardJson], "Every card. B21 to B24 are second copies, for six players."]
    modes: Annotated[list[ModeJson], "The ways to play."]
    presets: Annotated[dict[str, RulesJson], "The options that each preset sets."]
    options: Annotated[list[OptionJson], "What `rules` takes."]
    bots: Annotated[list[BuiltInBotJson], "From the weakest."]
    analysis: Annotated[bool, "The server offers reviews and hints."]
    sign_up: Annotated[bool, "Anyone may create a player."]
    limits: LimitsJson


def catalog(rate: Rate | None, sign_up: bool = True) -> CatalogJson:
    return {
        "shapes": {
            shape: {"id": shape, "level": LEVEL[shape], "cells": turned[0], "orientations": turned}
            for shape, turned in ((shape, list(map(cells_to_json, ORIENTATIONS[shape]))) for shape in SHAPES)
        },
        "puzzles": [cast(CardJson, card._asdict() | {"recess": cells_of(card.recess)}) for card in CARDS.values()],
        "modes": [
            {
                "name": mode.name,
                "description": mode.description,
                "min_seats": mode.seats[0],
                "max_seats": mode.seats[-1],
                "difficulties": list(mode.difficulties),
            }
            for mode in MODES.values()
        ],
        "presets": {name: rules._asdict() for name, rules in PRESETS.items()},
        "options": [
            cast(OptionJson, {"name": name, **option._asdict(), "default": getattr(PRESETS["standard"], name)})
            for name, option in OPTIONS.items()
        ],
        "bots": [
            {"name": name, "description": bot.bot_class.description, "available": is_installed() or not bot.is_compiled}
            for name, bot in BOT_INFO.items()
        ],
        "analysis": is_installed(),
        "sign_up": sign_up,
        "limits": stated_limits(rate),
    }


def stated_limits(rate: Rate | None) -> LimitsJson:
    return {
        "seats": MAX_PLAYERS,
        "batch_actions": ACTIONS_PER_TURN,
        "unfinished_puzzles": MAX_PUZZLES,
        "body_bytes": limits.BODY_BYTES,
        "nesting_depth": MAX_DEPTH,
        "name_length": MAX_NAME_LENGTH,
        "seed_length": limits.SEED_LENGTH,
        "idempotency_key_length": limits.KEY_LENGTH,
        "turn_seconds": limits.TURN_SECONDS,
        "increment_seconds": limits.INCREMENT_SECONDS,
        "first_turn_seconds": limits.FIRST_TURN_SECONDS,
        "expiry_seconds": limits.EXPIRY_SECONDS,
        "events_for_undo": limits.EVENTS_FOR_UNDO,
        "record_bytes": MAX_RECORD_BYTES,
        "record_actions": MAX_RECORD_ACTIONS,
        "wait_seconds": limits.WAIT_SECONDS,
        "events_per_page": limits.EVENTS_PER_PAGE,
        "event_page_bytes": limits.EVENT_PAGE_BYTES,
        "games_per_page": limits.GAMES_PER_PAGE,
        "tournament_games": limits.TOURNAMENT_GAMES,
        "tournament_entrants": MAX_ENTRANTS,
        "tournament_games_at_once": limits.TOURNAMENT_GAMES_AT_ONCE,
        "review_actions": limits.REVIEW_ACTIONS,
        "tags": MAX_TAGS,
        "tag_value_length": MAX_TAG_VALUE_LENGTH,
        "comment_length": MAX_COMMENT_LENGTH,
        "tokens_per_player": limits.TOKENS_PER_PLAYER,
        "explored_actions": limits.EXPLORED_ACTIONS,
        "blocks_per_player": limits.BLOCKS_PER_PLAYER,
        "open_invitations": limits.OPEN_INVITATIONS,
        "feed_events": limits.FEED_EVENTS,
        "seeks_per_player": limits.SEEKS_PER_PLAYER,
        "league_entries": limits.LEAGUE_ENTRIES,
        "league_rows": limits.LEAGUE_ROWS,
        "league_games_at_once": limits.LEAGUE_GAMES_AT_ONCE,
        "entry_games_at_once": limits.ENTRY_GAMES_AT_ONCE,
        "leagues_per_hour": limits.LEAGUES_PER_HOUR if rate else None,
        "players_per_hour": limits.PLAYERS_PER_HOUR if rate else None,
        "invitations_per_hour": limits.INVITATIONS_PER_HOUR if rate else None,
        "requests_at_once": limits.REQUESTS_AT_ONCE if rate else None,
        "streams_per_client": limits.STREAMS_PER_CLIENT if rate else None,
        "games_per_hour": limits.GAMES_PER_HOUR if rate else None,
        "stored_bytes_per_hour": limits.STORED_BYTES_PER_HOUR if rate else None,
        "work_milliseconds": round(rate.work_seconds * 1000) if rate else None,
        "requests": rate.amount if rate else None,
        "requests_window_seconds": rate.seconds if rate else None,
    }
