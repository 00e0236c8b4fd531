"""What a tournament's id shows: its standings, its games and their records."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from ...arena import Outcome, Tally
from ...engine import Refusal
from ...records import Record
from ...store import Store
from ...store.tournaments import Plan, Tournament
from ..queries import bad_cursor, record_of
from ..serializers import show_page
from .progress import game_id_in

_SHOWN_AS_PLANNED = ("games", "players", "mode", "difficulty", "rules", "turn_seconds", "created_at")


def load_tournament(store: Store, tournament_id: str) -> Tournament:
    tournament = store.tournaments.load(tournament_id)
    if tournament is None:
        raise Refusal("not_found", "No tournament has this id. Check it.")
    return tournament


def get_tournament(store: Store, tournament_id: str) -> dict[str, Any]:
    tournament = load_tournament(store, tournament_id)
    return _shown(store, tournament_id, tournament.status, tournament.played)


@lru_cache(maxsize=64)
def _shown(store: Store, tournament_id: str, status: str, played: int) -> dict[str, Any]:
    """Rating 10,000 games takes 0.1 s, and clients poll. Results are only ever added, so their count is the key."""
    return show_tournament(
        load_tournament(store, tournament_id).plan, status, store.tournaments.outcomes(tournament_id)
    )


def show_tournament(plan: Plan, status: str, outcomes: dict[int, dict[str, Any]]) -> dict[str, Any]:
    tally = Tally([entrant.name for entrant in plan.entrants])
    for _, outcome in sorted(outcomes.items()):
        tally.add(Outcome(outcome["deal"], *(tuple(outcome[part]) for part in Outcome._fields[1:])))
    return {
        "id": plan.id,
        "status": status,
        "played": tally.played,
        **{name: getattr(plan, name) for name in _SHOWN_AS_PLANNED},
        "standings": [each._asdict() | {"bot": plan.entrants[each.entrant].bot} for each in tally.standings()],
    }


def list_games(store: Store, tournament_id: str, status: str | None, cursor: str | None, limit: int) -> dict[str, Any]:
    """Newest first. The cursor is the index of the last game shown."""
    if cursor is not None and not re.fullmatch("[0-9]{1,9}", cursor):
        raise bad_cursor()
    tournament = load_tournament(store, tournament_id)
    before = tournament.opened if cursor is None else min(int(cursor), tournament.opened)
    candidates = (
        index
        for index in reversed(range(before))
        if status is None or status == ("active" if index in tournament.open else "finished")
    )
    indexes = list(islice(candidates, limit + 1))
    tables = store.games.load_many([game_id_in(tournament.plan, index) for index in indexes[:limit]])
    return show_page(tables, status, str(indexes[limit - 1]) if len(indexes) > limit else None)


def records_of(store: Store, tournament: Tournament) -> Iterator[Record]:
    """The games that have been counted, in the order of the schedule."""
    for index in range(tournament.opened):
        if index not in tournament.open:
            (table,) = store.games.load_many([game_id_in(tournament.plan, index)])
            if table:
                yield record_of(store, table)
