"""What a tournament's id shows: its standings, its games and their records."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, TypedDict

from ...compute.pacing import pause
from ...domain.clock import ClockJson
from ...domain.progress import Status
from ...domain.tournament import Tournament, TournamentSpec, TournamentStatus
from ...engine.lowlevel import RulesJson
from ...store import Store
from ..games.queries import bad_cursor, record_json
from ..games.serializers import GameListJson, game_list_json
from .standings import StandingJson, current_standings


class TournamentJson(TypedDict):
    id: Annotated[str, "Unguessable: whoever has it may read the tournament."]
    status: Annotated[TournamentStatus, "`waiting`, `running`, `finished` or `cancelled`."]
    played: Annotated[int, "Games counted so far."]
    games: Annotated[int, "Games in all."]
    players: Annotated[int, "Seats in each game."]
    mode: Annotated[str, "Of each game."]
    difficulty: Annotated[str | None, "In solo."]
    rules: RulesJson
    turn_seconds: Annotated[int | None, "The clock of outside bots."]
    clock: ClockJson | None
    created_at: Annotated[str, "When it was made. RFC 3339, in UTC."]
    tags: Annotated[dict[str, str], "As given at creation. Each of its games has them too."]
    standings: Annotated[list[StandingJson], "Best first."]


def get_tournament(store: Store, tournament_id: str) -> TournamentJson:
    tournament, standings = current_standings(store, tournament_id)
    return tournament_json(tournament.spec, tournament.status, tournament.played, standings)


def tournament_json(
    spec: TournamentSpec, status: TournamentStatus, played: int, standings: list[StandingJson]
) -> TournamentJson:
    return {
        "id": spec.id,
        "status": status,
        "played": played,
        "games": spec.games,
        "players": spec.players,
        "mode": spec.mode,
        "difficulty": spec.difficulty,
        "rules": spec.rules,
        "turn_seconds": spec.time_control.turn_seconds,
        "clock": spec.time_control.clock,
        "created_at": spec.created_at,
        "tags": spec.tags,
        "standings": standings,
    }


def list_games(store: Store, tournament_id: str, status: Status | None, cursor: str | None, limit: int) -> GameListJson:
    """Newest first. The cursor is the index of the last game shown.

    A cancelled tournament lists only the games that it counted, so that its list agrees with its standings and records.
    """
    if cursor is not None and not re.fullmatch("[0-9]{1,9}", cursor):
        raise bad_cursor()
    tournament = store.tournaments.get(tournament_id)
    before = tournament.opened if cursor is None else min(int(cursor), tournament.opened)
    shows_counted = status in (None, "finished")
    shows_open = status in (None, "active") and tournament.status != "cancelled"
    pool = range(before) if shows_counted else [index for index in tournament.open if index < before]
    candidates = (index for index in reversed(pool) if (shows_counted if tournament.counted(index) else shows_open))
    indexes = list(islice(candidates, limit + 1))
    games = store.games.find_many([tournament.spec.game_id(index) for index in indexes[:limit]])
    listed = [game for game in games if game and status in (None, game.status)]
    return game_list_json(listed, str(indexes[limit - 1]) if len(indexes) > limit else None)


def records_of(store: Store, tournament: Tournament) -> Iterator[bytes]:
    """The JSON of the games that have been counted, in the order of the schedule."""
    for index in range(tournament.opened):
        if tournament.counted(index):
            pause()
            (game,) = store.games.find_many([tournament.spec.game_id(index)])
            if game:
                yield record_json(store, game)
