"""What a local match has shown so far."""

from typing import Literal, NotRequired, TypedDict, cast

from ..means import DealMean
from ..sprt import BoundedSprt, SequentialTest, Verdict
from ..tally import Standing, Tally
from .game import Forfeit, Match, Played

_CAUSES_KEPT = 5


class CauseJson(TypedDict):
    cause: str
    games: int
    first_game: int
    traceback: str


class StandingJson(TypedDict):
    """A `Standing`, with what only a local match knows. It has the leads if the match measures luck."""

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
    lead: NotRequired[float | None]
    lead_low: NotRequired[float | None]
    lead_high: NotRequired[float | None]
    adjusted_lead: NotRequired[float | None]
    adjusted_lead_low: NotRequired[float | None]
    adjusted_lead_high: NotRequired[float | None]


class SprtJson(TypedDict):
    stronger: str | None
    bounds: NotRequired[list[float]]
    verdict: NotRequired[Verdict | None]


class ReportJson(TypedDict):
    status: Literal["finished", "interrupted"]
    games: int
    played: int
    deals: int
    repeated_deals: int
    seed: str
    players: int
    mode: str
    difficulty: str | None
    rules: dict[str, bool | int | str | None]
    standings: list[StandingJson]
    sprt: SprtJson | None


class Report:
    """The standings, with each bot's time, forfeits and leads. It takes the games in order, and does not grow."""

    def __init__(self, match: Match, sprt: SequentialTest | None = None, only_game: int | None = None) -> None:
        self.match = match
        self.games = match.schedule.games if only_game is None else 1
        self.tally = Tally(match.names)
        self._sprt = sprt
        self._turns = [0] * len(match.bots)
        self._seconds = [0.0] * len(match.bots)
        self._forfeits = [0] * len(match.bots)
        self._causes: list[dict[str, CauseJson]] = [{} for _ in match.bots]
        self._leads = [DealMean() for _ in match.bots]
        self._adjusted_leads = [DealMean() for _ in match.bots]
        self._deals = self._repeated_deals = 0
        self._digests: dict[int, list[bytes]] = {}

    @property
    def has_verdict(self) -> bool:
        return self._sprt is not None and self._sprt.is_decided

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
            if played.luck is not None:
                self._leads[entrant].add(played.outcome.deal, played.leads[seat])
                self._adjusted_leads[entrant].add(played.outcome.deal, played.leads[seat] - played.luck[seat])
        self._count_deal(played)

    def to_json(self) -> ReportJson:
        setup, schedule = self.match.setup, self.match.schedule
        is_finished = self.has_verdict or self.tally.played == self.games
        return {
            "status": "finished" if is_finished else "interrupted",
            "games": self.games,
            "played": self.tally.played,
            "deals": self._deals,
            "repeated_deals": self._repeated_deals,
            "seed": schedule.seed,
            "players": setup.players,
            "mode": setup.mode.name,
            "difficulty": setup.difficulty,
            "rules": setup.rules._asdict(),
            "standings": [self._row(standing) for standing in self.tally.standings()],
            "sprt": self._sprt_json(self._sprt) if self._sprt else None,
        }

    def _sprt_json(self, test: SequentialTest) -> SprtJson:
        stronger = None if test.stronger is None else self.match.names[test.stronger]
        if isinstance(test, BoundedSprt):
            return {"stronger": stronger, "bounds": list(test.bounds), "verdict": test.verdict}
        return {"stronger": stronger}

    def _count_deal(self, played: Played) -> None:
        deal = played.outcome.deal
        digests = [*self._digests.get(deal, ()), played.digest]
        self._digests = {deal: digests}
        if len(digests) == self.match.schedule.games_per_deal:
            self._deals += 1
            self._repeated_deals += len(digests) > 1 and len(set(digests)) == 1

    def _add_forfeit(self, entrant: int, forfeit: Forfeit, game: int) -> None:
        self._forfeits[entrant] += 1
        causes, cause = self._causes[entrant], forfeit.cause
        if cause in causes or len(causes) < _CAUSES_KEPT:
            first: CauseJson = {"cause": cause, "games": 0, "first_game": game, "traceback": forfeit.traceback}
            causes.setdefault(cause, first)["games"] += 1

    def _row(self, standing: Standing) -> StandingJson:
        entrant = standing.entrant
        row: StandingJson = {
            **cast(StandingJson, standing._asdict()),
            "bot": self.match.bots[entrant],
            "seconds_per_turn": round(self._seconds[entrant] / max(self._turns[entrant], 1), 6),
            "forfeits": self._forfeits[entrant],
            "forfeit_causes": list(self._causes[entrant].values()),
        }
        if self.match.measures_luck:
            row["lead"], row["lead_low"], row["lead_high"] = _rounded(self._leads[entrant])
            adjusted = _rounded(self._adjusted_leads[entrant])
            row["adjusted_lead"], row["adjusted_lead_low"], row["adjusted_lead_high"] = adjusted
        return row


def _rounded(mean: DealMean) -> list[float | None]:
    return [None if each is None else round(each, 3) + 0.0 for each in mean.estimate()]
