"""What a local match has shown so far."""

from typing import Literal, TypedDict, cast

from ..sprt import Sprt
from ..tally import Standing, Tally
from .game import Forfeit, Match, Played

_CAUSES_KEPT = 5


class CauseJson(TypedDict):
    cause: str
    games: int
    first_game: int
    traceback: str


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

    def __init__(self, match: Match, sprt: bool, only_game: int | None = None) -> None:
        self.match = match
        self.games = match.schedule.games if only_game is None else 1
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
        # Games behind a gap must not decide the test, or a resumed match could end differently.
        if self._sprt and played.number == self.tally.played:
            self._sprt.add(played.outcome)
        self.tally.add(played.outcome)
        for seat, entrant in enumerate(played.outcome.seats):
            self._turns[entrant] += played.turns[seat]
            self._seconds[entrant] += played.seconds[seat]
            if seat in played.forfeits:
                self._add_forfeit(entrant, played.forfeits[seat], played.number + 1)

    def to_json(self) -> ReportJson:
        setup, schedule = self.match.setup, self.match.schedule
        is_finished = self.stronger or self.tally.played == self.games
        return {
            "status": "finished" if is_finished else "interrupted",
            "games": self.games,
            "played": self.tally.played,
            "seed": schedule.seed,
            "players": setup.players,
            "mode": setup.mode.name,
            "difficulty": setup.difficulty,
            "rules": setup.rules._asdict(),
            "standings": [self._row(standing) for standing in self.tally.standings()],
            "sprt": {"stronger": self.stronger} if self._sprt else None,
        }

    def _add_forfeit(self, entrant: int, forfeit: Forfeit, game: int) -> None:
        self._forfeits[entrant] += 1
        causes, cause = self._causes[entrant], forfeit.cause
        if cause in causes or len(causes) < _CAUSES_KEPT:
            first: CauseJson = {"cause": cause, "games": 0, "first_game": game, "traceback": forfeit.traceback}
            causes.setdefault(cause, first)["games"] += 1

    def _row(self, standing: Standing) -> StandingJson:
        entrant = standing.entrant
        return {
            **cast(StandingJson, standing._asdict()),
            "bot": self.match.bots[entrant],
            "seconds_per_turn": round(self._seconds[entrant] / max(self._turns[entrant], 1), 6),
            "forfeits": self._forfeits[entrant],
            "forfeit_causes": list(self._causes[entrant].values()),
        }
