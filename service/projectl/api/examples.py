"""The examples of the OpenAPI document. The answers come from the real code, playing a seeded game."""

from typing import Any

import orjson

from ..domain.game import Seat
from ..engine import Take, action_to_json, apply
from ..engine.lowlevel import make_deal, make_setup, start
from ..records import RecordSeat, Step, write_record
from ..services.call import Call
from ..services.catalog import catalog
from ..services.opening import lay_table, open_game
from ..services.queries import list_choices
from ..services.serializers import show_game
from ..services.tournaments.queries import show_tournament
from ..settings import DEFAULT_RATE
from ..store.tournaments import Entrant, Plan
from .codes import CODES
from .errors import problem_document

GAME_ID = "5f0c1e9a7b2d4c68a3e1f7d09b6c2a41"
TOURNAMENT_ID = "c47d2b90e6a1435f8d07b3e9a5c1f628"

_AT = "2026-01-01T12:00:00.000Z"
_SETUP = make_setup(2)

_REQUESTS = {
    "create_game": {"seats": [{"name": "you"}, {"bot": "greedy"}]},
    "join_game": {"name": "right"},
    "act": {"actions": [{"type": "upgrade", "take": "1"}]},
    "fork_game": {"ply": 0},
    "create_tournament": {"bots": ["greedy", "random"], "games": 20, "players": 2, "seed": 1},
    **{name: {} for name in ("resign", "undo", "accept_undo", "decline_undo", "redo")},
}


def examples() -> dict[str, Any]:
    answers = _game_examples() | _tournament_examples()
    whole = catalog(DEFAULT_RATE)
    return {
        **answers,
        "Catalog": whole | {"shapes": {"2": whole["shapes"]["2"]}, "puzzles": whole["puzzles"][:1]},
        "Health": {"status": "ok"},
        "metrics": 'projectl_requests_total{operation="act",status="200"} 153.0\n',
        **{f"{name}_request": body for name, body in _REQUESTS.items()},
        "import_record_request": answers["Record"],
        **{name: problem_document(name, code.meaning) for name, code in CODES.items()},
    }


def _token(role: str) -> str:
    return f"pl_{role}".ljust(35, "x")


def _game_examples() -> dict[str, Any]:
    deal = make_deal(_SETUP, 1)
    first, take = start(_SETUP, deal), Take(deal["white"][0])
    table = lay_table(GAME_ID, [Seat("you"), Seat("greedy", "greedy")], deal, first)
    journal = open_game(table, deal_known=True)
    created = show_game(table)
    journal.play([Step(0, take, *apply(first, 0, take))])
    game, events = show_game(table), [event | {"at": _AT} for event in journal.events]
    seats = [RecordSeat(seat.name, seat.bot) for seat in table.seats]
    record = write_record(seats, deal, [(0, action_to_json(take))], table.state)
    choices = list_choices(table, Call(), 0)
    tokens = {"owner_token": _token("owner"), "invite_token": _token("invite"), "seat_tokens": [_token("seat"), None]}
    return {
        "Game": game,
        "GameAnswer": {"game": game},
        "CreatedGame": {"game": created, **tokens},
        "Joined": {"game": created, "seat": 0, "token": _token("seat")},
        "GameList": {"games": [game | {"created_at": _AT}], "next_cursor": None},
        "Acted": {"game": game, "events": events[-1:]},
        "LegalActions": choices | {"actions": choices["actions"][:3], "placements": choices["placements"][:1]},
        "EventPage": {"events": events, "version": table.version, "has_more": False},
        "stream": "".join(f"id: {event['version']}\ndata: {orjson.dumps(event).decode()}\n\n" for event in events),
        "Record": record,
        "records": orjson.dumps(record).decode() + "\n",
    }


def _tournament_examples() -> dict[str, Any]:
    entrants = [Entrant(name, name, None) for name in ("greedy", "random")]
    plan = Plan(TOURNAMENT_ID, _AT, "", entrants, 2, 20, "turns", None, _SETUP.rules._asdict(), 1, None, "1", "")
    tournament = show_tournament(plan, "running", {})
    return {
        "Tournament": tournament,
        "CreatedTournament": {"tournament": tournament, "owner_token": _token("owner"), "entrant_tokens": [None, None]},
        "Pending": {"pending": [{"game_id": GAME_ID, "seat": 1}], "status": "running"},
    }
