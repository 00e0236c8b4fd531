"""The examples of the OpenAPI document. The responses come from the real code, playing a seeded game."""

import orjson

from ...analysis import summarise
from ...domain.clock import TimeControl
from ...domain.game import GameSettings, new_game
from ...domain.league import League, LeagueSpec
from ...domain.player import Player, Profile
from ...domain.rating import Rating
from ...domain.recording import Recording
from ...domain.seat import Seat
from ...domain.seek import Seek, SeekSpec
from ...domain.times import parse_time
from ...domain.token import PlayerToken
from ...domain.tournament import Entrant, TournamentSpec
from ...engine import Take, action_to_json, public_view
from ...engine.lowlevel import legal_json, make_deal, make_setup
from ...records import RecordSeat, record_to_text, write_record
from ...records.contents import list_records
from ...services.auth import Caller
from ...services.catalog import catalog
from ...services.games.queries import legal_actions_of, text_of
from ...services.games.serializers import game_json
from ...services.leagues.queries import league_json
from ...services.players.queries import player_json
from ...services.players.tokens import token_json
from ...services.seeks.queries import seek_json
from ...services.tournaments.queries import tournament_json
from ...services.tournaments.standings import Standings
from ...settings import DEFAULT_RATE
from ...store.tokens import HeldToken
from ..errors import CODES, problem_document
from ..routes.converters import GameId, LeagueId, SeekId, TokenId, TournamentId

GAME_ID, TOURNAMENT_ID = str(GameId.example), str(TournamentId.example)

_AT = "2026-01-01T12:00:00.000Z"
_SETUP = make_setup(2)

_REQUESTS = {
    "create_game": {"seats": [{"name": "you"}, {"bot": "greedy"}]},
    "join_game": {"name": "right"},
    "act": {"actions": [{"type": "upgrade", "take": "1"}]},
    "fork_game": {"ply": 0},
    "decline_rematch": {"offer": GAME_ID},
    "create_tournament": {"bots": ["greedy", "random"], "games": 20, "players": 2, "seed": 1},
    **{
        name: {}
        for name in (
            "resign",
            "undo",
            "accept_undo",
            "decline_undo",
            "redo",
            "leave_game",
            "decline_invitation",
            "rematch",
            "get_watch_token",
            "get_game_tokens",
            "request_analysis",
            "accept_seek",
            "get_league_tokens",
        )
    },
    "create_seek": {"rated": True, "clock": {"initial_seconds": 600, "increment_seconds": 10}},
    "create_league": {"name": "club", "players": 2, "bots": ["greedy"], "turn_seconds": 10},
    "enter_league": {"version": "v2", "games_at_once": 1},
    "create_player": {"name": "ann"},
    "create_token": {"name": "phone", "scopes": ["play"]},
}


def examples() -> dict[str, object]:
    responses = _game_examples() | _seek_examples() | _tournament_examples() | _league_examples() | _player_examples()
    whole = orjson.loads(orjson.dumps(catalog(DEFAULT_RATE)))
    return {
        **responses,
        "Catalog": whole | {"shapes": {"2": whole["shapes"]["2"]}, "puzzles": whole["puzzles"][:1]},
        "Health": {"status": "ok"},
        "metrics": 'projectl_requests_total{operation="act",status="200"} 153.0\n',
        **{f"{name}_request": body for name, body in _REQUESTS.items()},
        **{f"{name}_record_request": responses["Record"] for name in ("import", "convert", "draw")},
        **{name: problem_document(name, code.meaning) for name, code in CODES.items()},
    }


def _token(role: str) -> str:
    return f"pl_{role}".ljust(35, "x")


def _game_examples() -> dict[str, object]:
    deal = make_deal(_SETUP, 1)
    take = Take(deal["white"][0])
    sample = new_game(GAME_ID, _SETUP, deal, [Seat("you"), Seat("greedy", "greedy")], GameSettings())
    recording = Recording(sample, parse_time(_AT))
    recording.open(deal_known=True)
    created = game_json(sample)
    recording.play(0, take)
    game, events = game_json(sample), recording.events
    seats = [RecordSeat(seat.name, seat.bot) for seat in sample.seats]
    record = write_record(seats, deal, [(0, action_to_json(take))], sample.state)
    choices = legal_actions_of(sample, Caller(), 0)
    tokens = {
        "owner_token": _token("owner"),
        "invite_token": _token("invite"),
        "watch_token": _token("watch"),
        "seat_tokens": [_token("seat"), None],
    }
    return {
        "Game": game,
        "GameAnswer": {"game": game},
        "CreatedGame": {"game": created, **tokens},
        "Joined": {"game": created, "seat": 0, "token": _token("seat")},
        "GameList": {"games": [game], "next_cursor": None},
        "Acted": {"game": game, "events": events[-1:]},
        "LegalActions": {**choices, "actions": choices["actions"][:3], "placements": choices["placements"][:1]},
        "EventPage": {"events": events, "version": sample.version, "has_more": False},
        "stream": "".join(f"id: {event['version']}\ndata: {orjson.dumps(event).decode()}\n\n" for event in events),
        "Left": {
            "game": created,
            "events": [{"version": 3, "type": "left", "at": _AT, "seat": 0, "name": "you", "bot": None}],
        },
        "hint": [{"actions": [action_to_json(take)], "margin": 0.4, "win_chance": 0.53}],
        "Review": {"status": "queued", "turns": [], "seats": summarise([], 2), "total_turns": None},
        "WatchToken": {"watch_token": _token("watch")},
        "notation": record_to_text(record),
        "position": text_of(sample, Caller(), 0),
        "RecordList": list_records(record_to_text(record).encode()),
        "split_records_request": {"text": record_to_text(record)},
        "explore_request": {"ply": 0, "actions": [f"take {take.puzzle}"]},
        "Explored": {
            "steps": [],
            "view": public_view(sample.state),
            "legal_actions": {**legal_json(sample.state, 0), "actions": choices["actions"][:3], "placements": []},
            "lines": [],
            "win_chances": None,
            "verdict": None,
        },
        "picture": "The picture's bytes.",
        "Record": record,
        "records": orjson.dumps(record).decode() + "\n",
    }


def _seek_examples() -> dict[str, object]:
    spec = SeekSpec(str(SeekId.example), _AT, "", "ann", False, 1500, True, "", "", 2, True, TimeControl(None, 600, 10))
    seek, matched = seek_json(Seek(spec)), seek_json(Seek(spec, "matched", {"game_id": GAME_ID, "seeks": []}))
    return {"Seek": seek, "MatchedSeek": matched, "SeekList": {"seeks": [seek], "next_cursor": None}}


def _league_examples() -> dict[str, object]:
    rules, control = _SETUP.rules._asdict(), TimeControl(10)
    league = League(
        LeagueSpec(str(LeagueId.example), "club", _AT, "public", None, "", "", "", 2, "turns", rules, 1, control)
    )
    league.enter("greedy", None, None, 1, 0)
    shown = league_json(league, {})
    summary = {name: value for name, value in shown.items() if name != "standings"}
    return {
        "League": shown,
        "CreatedLeague": {"league": shown, "owner_token": _token("owner"), "invite_token": _token("invite")},
        "LeagueList": {"leagues": [summary], "next_cursor": None},
        "LeagueEntry": {"entry": 1, "player": "ann", "version": "v2", "games_at_once": 1},
        "LeagueHistory": {"histories": [{"entry": 0, "points": [{"played": 1, "games": 1, "rating": 95.4}]}]},
    }


def _tournament_examples() -> dict[str, object]:
    entrants = [Entrant(name, name, None) for name in ("greedy", "random")]
    spec = TournamentSpec(
        TOURNAMENT_ID, _AT, "", entrants, 2, 20, "turns", None, _SETUP.rules._asdict(), 1, TimeControl(), "1", ""
    )
    tournament = tournament_json(spec, "running", 0, Standings(spec).rows())
    return {
        "Tournament": tournament,
        "CreatedTournament": {"tournament": tournament, "owner_token": _token("owner"), "entrant_tokens": [None, None]},
        "Pending": {"pending": [{"game_id": GAME_ID, "seat": 1}], "status": "running"},
    }


def _player_examples() -> dict[str, object]:
    player = player_json(Player(Profile("9b1e4d7a0c3f6852e1a4b7d0c3f69528", "ann", False, _AT), Rating()))
    token = token_json(HeldToken(PlayerToken(str(TokenId.example), "phone", _AT, ["b81e4d06c97a2f35"], ["play"]), 0))
    secret = f"plp_{player['id']}_".ljust(69, "x")
    event = {"version": 1, "type": "your_turn", "at": _AT, "game_id": GAME_ID, "seat": 0}
    return {
        "PlayerProfile": player,
        "CreatedPlayer": {"player": player, "token": secret},
        "Leaderboard": {"players": [player], "next_cursor": None},
        "BotList": {"players": [{**player, "bot": True, "online": True}]},
        "TokenList": {"tokens": [token]},
        "CreatedToken": {**token, "token": secret},
        "BlockList": {"blocks": [{"name": "bob", "created_at": _AT}], "next_cursor": None},
        "FeedPage": {"events": [event], "version": 1, "has_more": False},
        "feed_stream": f"id: 1\ndata: {orjson.dumps(event).decode()}\n\n",
    }
