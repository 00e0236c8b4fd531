"""What a tournament's id shows: its standings, its games and their records."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import TypedDict

from ...arena import Outcome, Tally
from ...domain.game import Status
from ...domain.tournament import GameOutcome, Tournament, TournamentSpec, TournamentStatus
from ...records import Record
from ...store import Store
from ..queries import bad_cursor, record_of
from ..serializers import GameListJson, game_list_json


class StandingJson(TypedDict):
    entrant: int
    name: str
    bot: str | None
    games: int
    wins: float
    mean_score: float
    rating: float
    rating_low: float
    rating_high: float


class TournamentJson(TypedDict):
    id: str
    status: TournamentStatus
    played: int
    games: int
    players: int
    mode: str
    difficulty: str | None
    rules: dict[str, bool | int | str | None]
    turn_seconds: int | None
    created_at: str
    standings: list[StandingJson]


def get_tournament(store: Store, tournament_id: str) -> TournamentJson:
    tournament = store.tournaments.get(tournament_id)
    return _cached_json(store, tournament_id, tournament.status, tournament.played)


@lru_cache(maxsize=64)
def _cached_json(store: Store, tournament_id: str, status: TournamentStatus, played: int) -> TournamentJson:
    """Rating 10,000 games takes 0.1 s, and clients poll. Results are only ever added, so their count is the key."""
    return tournament_json(store.tournaments.get(tournament_id).spec, status, store.tournaments.outcomes(tournament_id))


def tournament_json(spec: TournamentSpec, status: TournamentStatus, outcomes: dict[int, GameOutcome]) -> TournamentJson:
    tally = Tally([entrant.name for entrant in spec.entrants])
    for _, each in sorted(outcomes.items()):
        tally.add(Outcome(each["deal"], *map(tuple, (each["seats"], each["scores"], each["ranks"], each["winners"]))))
    return {
        "id": spec.id,
        "status": status,
        "played": tally.played,
        "games": spec.games,
        "players": spec.players,
        "mode": spec.mode,
        "difficulty": spec.difficulty,
        "rules": spec.rules,
        "turn_seconds": spec.turn_seconds,
        "created_at": spec.created_at,
        "standings": [
            {
                "entrant": each.entrant,
                "name": each.name,
                "bot": spec.entrants[each.entrant].bot,
                "games": each.games,
                "wins": each.wins,
                "mean_score": each.mean_score,
                "rating": each.rating,
                "rating_low": each.rating_low,
                "rating_high": each.rating_high,
            }
            for each in tally.standings()
        ],
    }


def list_games(store: Store, tournament_id: str, status: Status | None, cursor: str | None, limit: int) -> GameListJson:
    """Newest first. The cursor is the index of the last game shown."""
    if cursor is not None and not re.fullmatch("[0-9]{1,9}", cursor):
        raise bad_cursor()
    tournament = store.tournaments.get(tournament_id)
    before = tournament.opened if cursor is None else min(int(cursor), tournament.opened)
    candidates = (
        index
        for index in reversed(range(before))
        if status is None or status == ("active" if index in tournament.open else "finished")
    )
    indexes = list(islice(candidates, limit + 1))
    games = store.games.find_many([tournament.spec.game_id(index) for index in indexes[:limit]])
    return game_list_json(games, status, str(indexes[limit - 1]) if len(indexes) > limit else None)


def records_of(store: Store, tournament: Tournament) -> Iterator[Record]:
    """The games that have been counted, in the order of the schedule."""
    for index in range(tournament.opened):
        if index not in tournament.open:
            (game,) = store.games.find_many([tournament.spec.game_id(index)])
            if game:
                yield record_of(store, game)
