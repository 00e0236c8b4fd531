"""A tournament's standings. Clients poll them, so each process keeps a running tally and adds only the new results."""

import threading
from collections import Counter
from typing import Annotated, TypedDict

from ...arena import Outcome, Tally
from ...compute.cache import SizedCache
from ...compute.pacing import on_credit, paced
from ...domain.tournament import GameOutcome, Tournament, TournamentSpec
from ...store import Store

_RESULTS_A_READ = 100
_TALLY_BYTES_A_GAME = 100
_TALLY_BYTES_AN_ENTRANT = 3_000


class ForfeitCauseJson(TypedDict):
    cause: Annotated[str, "`timeout` or `resign`."]
    count: Annotated[int, "In how many games."]


class StandingJson(TypedDict):
    entrant: Annotated[int, "Its place in the request's `bots`."]
    name: Annotated[str, "Numbered if it was entered twice."]
    bot: Annotated[str | None, "The built-in bot; null for an outside one."]
    games: Annotated[int, "Games counted so far."]
    wins: Annotated[float, "A shared win is split."]
    mean_score: Annotated[float, "Over those games."]
    rating: Annotated[float, "On the Elo scale, around 0."]
    rating_low: Annotated[float, "The 95% interval, computed over deals."]
    rating_high: Annotated[float, "The 95% interval, computed over deals."]
    forfeits: Annotated[int, "Games that it left before their end."]
    forfeit_causes: Annotated[list[ForfeitCauseJson], "Why."]


class Standings:
    def __init__(self, spec: TournamentSpec) -> None:
        self._spec = spec
        self._tally = Tally([entrant.name for entrant in spec.entrants])
        self._forfeits = [Counter[str]() for _ in spec.entrants]
        self._rows: list[StandingJson] | None = None

    @property
    def played(self) -> int:
        return self._tally.played

    def add(self, outcome: GameOutcome) -> None:
        self._tally.add(
            Outcome(outcome["deal"], outcome["seats"], outcome["scores"], outcome["ranks"], outcome["winners"])
        )
        for entrant, cause in zip(outcome["seats"], outcome.get("out", ()), strict=False):
            if cause:
                self._forfeits[entrant][cause] += 1
        self._rows = None

    def rows(self) -> list[StandingJson]:
        """Best first."""
        self._rows = self._rows or [
            {
                "entrant": each.entrant,
                "name": each.name,
                "bot": self._spec.entrants[each.entrant].bot,
                "games": each.games,
                "wins": each.wins,
                "mean_score": each.mean_score,
                "rating": each.rating,
                "rating_low": each.rating_low,
                "rating_high": each.rating_high,
                "forfeits": self._forfeits[each.entrant].total(),
                "forfeit_causes": [
                    {"cause": cause, "count": count} for cause, count in sorted(self._forfeits[each.entrant].items())
                ],
            }
            for each in self._tally.standings()
        ]
        return self._rows


class _RunningTally:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.standings: Standings | None = None
        self.opened = 0
        self.uncounted: set[int] = set()
        """The games below `opened` that the standings lack."""


_tallies = SizedCache[_RunningTally](16 << 20)


def current_standings(store: Store, tournament_id: str) -> tuple[Tournament, list[StandingJson]]:
    """The tournament, with the standings of exactly the games that it has counted."""
    spec, key = store.tournaments.get(tournament_id).spec, (store, tournament_id)
    size = _TALLY_BYTES_A_GAME * spec.games + _TALLY_BYTES_AN_ENTRANT * len(spec.entrants)
    tally = _tallies.get(key) or _tallies.put(key, _RunningTally(), size)
    with tally.lock, on_credit():
        tournament = store.tournaments.get(tournament_id)
        has_lost_results = tournament.opened < tally.opened or any(
            index < tally.opened and index not in tally.uncounted for index in tournament.open
        )
        if tally.standings is None or has_lost_results:  # A failover can lose them.
            tally.standings, tally.opened, tally.uncounted = Standings(tournament.spec), 0, set()
        tally.uncounted.update(range(tally.opened, tournament.opened))
        tally.opened = tournament.opened
        new = sorted(tally.uncounted.difference(tournament.open))
        for start in range(0, len(new), _RESULTS_A_READ):
            outcomes = store.tournaments.outcomes(tournament_id, new[start : start + _RESULTS_A_READ])
            for index, outcome in paced(outcomes.items()):
                tally.standings.add(_with_forfeits(store, tournament.spec, index, outcome))
                tally.uncounted.remove(index)
        return tournament, tally.standings.rows()


def _with_forfeits(store: Store, spec: TournamentSpec, index: int, outcome: GameOutcome) -> GameOutcome:
    """The first release stored none. Only an outside bot can forfeit."""
    if "out" in outcome or not spec.outside_bots:
        return outcome
    (game,) = store.games.find_many([spec.game_id(index)])
    return spec.outcome_of(game)[1] if game and game.status == "finished" else outcome
