"""Everything that a client needs once: the cards, the shapes, the choices for a new game, and the limits."""

from ..analysis import is_installed
from ..arena import MAX_ENTRANTS
from ..bots import BUILT_IN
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
    cells_of,
)
from ..records import MAX_COMMENT_LENGTH, MAX_RECORD_ACTIONS, MAX_RECORD_BYTES, MAX_TAG_VALUE_LENGTH, MAX_TAGS
from ..records.json_text import MAX_DEPTH
from ..records.names import MAX_NAME_LENGTH
from ..settings import Rate
from .extras import COMPILED_BOTS


def catalog(rate: Rate | None) -> dict[str, object]:
    return {
        "shapes": {
            shape: {"id": shape, "level": LEVEL[shape], "cells": turned[0], "orientations": turned}
            for shape, turned in ((shape, ORIENTATIONS[shape]) for shape in SHAPES)
        },
        "puzzles": [card._asdict() | {"recess": cells_of(card.recess)} for card in CARDS.values()],
        "modes": [
            {
                "name": mode.name,
                "description": mode.description,
                "min_seats": mode.seats[0],
                "max_seats": mode.seats[-1],
                "difficulties": mode.difficulties,
            }
            for mode in MODES.values()
        ],
        "presets": {name: rules._asdict() for name, rules in PRESETS.items()},
        "options": [
            {"name": name, **option._asdict(), "default": getattr(PRESETS["standard"], name)}
            for name, option in OPTIONS.items()
        ],
        "bots": [
            {"name": name, "description": bot.description, "available": is_installed() or name not in COMPILED_BOTS}
            for name, bot in BUILT_IN.items()
        ],
        "analysis": is_installed(),
        "limits": stated_limits(rate),
    }


def stated_limits(rate: Rate | None) -> dict[str, int | None]:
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
        "events_for_undo": limits.EVENTS_FOR_UNDO,
        "record_bytes": MAX_RECORD_BYTES,
        "record_actions": MAX_RECORD_ACTIONS,
        "wait_seconds": limits.WAIT_SECONDS,
        "events_per_page": limits.EVENTS_PER_PAGE,
        "games_per_page": limits.GAMES_PER_PAGE,
        "tournament_games": limits.TOURNAMENT_GAMES,
        "tournament_entrants": MAX_ENTRANTS,
        "tournament_games_at_once": limits.TOURNAMENT_GAMES_AT_ONCE,
        "review_actions": limits.REVIEW_ACTIONS,
        "tags": MAX_TAGS,
        "tag_value_length": MAX_TAG_VALUE_LENGTH,
        "comment_length": MAX_COMMENT_LENGTH,
        "tokens_per_player": limits.TOKENS_PER_PLAYER,
        "open_invitations": limits.OPEN_INVITATIONS,
        "feed_events": limits.FEED_EVENTS,
        "players_per_hour": limits.PLAYERS_PER_HOUR if rate else None,
        "invitations_per_hour": limits.INVITATIONS_PER_HOUR if rate else None,
        "streams_per_client": limits.STREAMS_PER_CLIENT if rate else None,
        "games_per_hour": limits.GAMES_PER_HOUR if rate else None,
        "requests": rate.amount if rate else None,
        "requests_window_seconds": rate.seconds if rate else None,
    }
