"""What a local match has shown so far."""

from typing import Literal, TypedDict, cast

from .game import Match, Played
from .sprt import Sprt
from .tally import Standing, Tally

_CAUSES_KEPT = 5


class CauseJson(TypedDict):
    cause: str
    games: int
    first_game: int


class StandingJson(TypedDict):
    """A `Standing`, with what only a local match knows."""

    entrant: int
    name: str
    games: int
    wins: float
    mean_score: float
    rating: float
    rating_low: float
    rating_high: float
    bot: str
    seconds_per_turn: float
    forfeits: int
    forfeit_causes: list[CauseJson]


class SprtJson(TypedDict):
    stronger: str | None


class ReportJson(TypedDict):
    status: Literal["finished", "interrupted"]
    games: int
    played: int
    seed: str
    players: int
    mode: str
    difficulty: str | None
    rules: dict[str, bool | int | str | None]
    standings: list[StandingJson]
    sprt: SprtJson | None


class Report:
    """The standings, with each bot's time and forfeits. Its size does not grow with the games."""

    def __init__(self, match: Match, sprt: bool) -> None:
        self.match = match
        self.tally = Tally(match.names)
        self._sprt = Sprt() if sprt else None
        self._turns = [0] * len(match.bots)
        self._seconds = [0.0] * len(match.bots)
        self._forfeits = [0] * len(match.bots)
        self._causes: list[dict[str, CauseJson]] = [{} for _ in match.bots]

    @property
    def stronger(self) -> str | None:
        """The verdict of the sequential test, once it has one."""
        if self._sprt is None or self._sprt.stronger is None:
            return None
        return self.match.names[self._sprt.stronger]

    def add(self, played: Played) -> None:
        self.tally.add(played.outcome)
        if self._sprt:
            self._sprt.add(played.outcome)
        for seat, entrant in enumerate(played.outcome.seats):
            self._turns[entrant] += played.turns[seat]
            self._seconds[entrant] += played.seconds[seat]
            if seat in played.forfeits:
                self._add_forfeit(entrant, played.forfeits[seat].cause, played.number + 1)

    def to_json(self) -> ReportJson:
        setup, schedule = self.match.setup, self.match.schedule
        is_finished = self.stronger or self.tally.played == schedule.games
        return {
            "status": "finished" if is_finished else "interrupted",
            "games": schedule.games,
            "played": self.tally.played,
            "seed": schedule.seed,
            "players": setup.players,
            "mode": setup.mode.name,
            "difficulty": setup.difficulty,
            "rules": setup.rules._asdict(),
            "standings": [self._row(standing) for standing in self.tally.standings()],
            "sprt": {"stronger": self.stronger} if self._sprt else None,
        }

    def _add_forfeit(self, entrant: int, cause: str, game: int) -> None:
        self._forfeits[entrant] += 1
        causes = self._causes[entrant]
        if cause in causes or len(causes) < _CAUSES_KEPT:
            causes.setdefault(cause, {"cause": cause, "games": 0, "first_game": game})["games"] += 1

    def _row(self, standing: Standing) -> StandingJson:
        entrant = standing.entrant
        return {
            **cast(StandingJson, standing._asdict()),
            "bot": self.match.bots[entrant],
            "seconds_per_turn": round(self._seconds[entrant] / max(self._turns[entrant], 1), 6),
            "forfeits": self._forfeits[entrant],
            "forfeit_causes": list(self._causes[entrant].values()),
        }
