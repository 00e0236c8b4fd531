"""Adding the games up. Its memory does not grow with their number."""

import re
import shlex
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from ..analysis import Mark
from ..analysis.format import Cause, severity
from ..records import Replay
from .findings import Findings, JudgedTurn, Phase
from .reviewing import Seated

_WORST_TURNS = 10
_MOST_PERIODS = 12
_ISO_DATE, _GAME_ID = re.compile(r"\d{4}-\d\d-\d\d"), re.compile(r"[0-9a-f]{32}")
_PHASES: tuple[Phase, ...] = ("opening", "middle", "end")


class TurnFigures(TypedDict):
    turns: int
    mean_loss: float
    mean_win_loss: float
    inaccuracies: int
    mistakes: int
    blunders: int


class GameFigures(TurnFigures):
    games: int
    finished: int
    wins: float
    mean_margin: float | None
    luck: float
    mean_luck: float


class Period(GameFigures):
    first: str
    last: str


class KindOfMistake(TypedDict):
    cause: Cause
    turns: int
    loss: float
    win_loss: float


class WorstTurn(TypedDict):
    file: str
    record: int
    seat: int
    round: str
    from_ply: int
    ply: int
    """The position of its costliest decision."""
    loss: float
    win_loss: float
    mark: Mark | None
    played: str
    better: str
    reason: str | None
    command: str
    link: str | None


class Study(GameFigures):
    player: str
    over_time: list[Period]
    by_phase: dict[Phase, TurnFigures]
    by_kind: list[KindOfMistake]
    worst_turns: list[WorstTurn]


@dataclass
class _Sums:
    counts: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def add_turn(self, turn: JudgedTurn) -> None:
        review = turn.review
        self._add(turns=1, loss=review["loss"], win_loss=review["win_loss"] or 0, **{review["mark"] or "unmarked": 1})

    def add_game(self, findings: Findings, is_new_game: bool) -> None:
        self._add(games=is_new_game, seats=1, luck=findings.luck)
        if findings.won is not None:
            self._add(finished=is_new_game, results=1, wins=findings.won, margin=findings.margin or 0)
        for turn in findings.turns:
            self.add_turn(turn)

    def merge(self, other: "_Sums") -> None:
        self._add(**other.counts)

    def of_turns(self) -> TurnFigures:
        counts = self.counts
        return {
            "turns": int(counts["turns"]),
            "mean_loss": round(counts["loss"] / (counts["turns"] or 1), 2),
            "mean_win_loss": round(counts["win_loss"] / (counts["turns"] or 1), 3),
            "inaccuracies": int(counts["inaccuracy"]),
            "mistakes": int(counts["mistake"]),
            "blunders": int(counts["blunder"]),
        }

    def of_games(self) -> GameFigures:
        counts = self.counts
        return {
            "games": int(counts["games"]),
            "finished": int(counts["finished"]),
            "wins": round(counts["wins"], 2),
            "mean_margin": round(counts["margin"] / counts["results"], 2) if counts["results"] else None,
            "luck": round(counts["luck"], 2),
            "mean_luck": round(counts["luck"] / (counts["seats"] or 1), 2),
            **self.of_turns(),
        }

    def _add(self, **amounts: float) -> None:
        for name, amount in amounts.items():
            self.counts[name] += amount


class _Run(NamedTuple):
    """Games that follow each other in the files."""

    sums: _Sums
    dates: list[str]
    """The first and the last that are known."""


class Worst(NamedTuple):
    severity: float
    turn: WorstTurn
    replay: Replay


class Tally:
    def __init__(self, player: str, server_url: str | None) -> None:
        self._player, self._server_url = player, server_url
        self._all, self._phases = _Sums(), {phase: _Sums() for phase in _PHASES}
        self._kinds: dict[Cause, _Sums] = defaultdict(_Sums)
        self._runs: list[_Run] = []
        self._run_length = 1
        self._times: list[str] = []
        """Of the first and the last game."""
        self._are_all_dated = True
        self._last_record: tuple[str, int] | None = None
        self.worst: list[Worst] = []

    @property
    def games(self) -> int:
        return int(self._all.counts["games"])

    def add(self, game: Seated, findings: Findings) -> None:
        """A bot that plays itself comes once for each seat."""
        is_new_game, self._last_record = self._last_record != game[:2], game[:2]
        run = self._run_for(is_new_game)
        run.sums.add_game(findings, is_new_game)
        if date := game.replay.tags.get("date"):
            run.dates[:] = [run.dates[0] if run.dates else date, date]
        self._are_all_dated &= bool(_ISO_DATE.match(date or ""))
        moment = f"{date} {game.replay.tags.get('time', '')}"
        self._times = [self._times[0] if self._times else moment, moment]
        self._all.add_game(findings, is_new_game)
        for turn in findings.turns:
            self._phases[turn.phase].add_turn(turn)
            if turn.review["mark"] and turn.review["better"]:
                self._kinds[turn.review["better"]["cause"]].add_turn(turn)
            if turn.review["better"]:
                self._note_if_worst(game, turn)

    def study(self) -> Study:
        kinds: list[KindOfMistake] = [
            {
                "cause": cause,
                "turns": int(sums.counts["turns"]),
                "loss": round(sums.counts["loss"], 2),
                "win_loss": round(sums.counts["win_loss"], 3),
            }
            for cause, sums in self._kinds.items()
        ]
        return {
            "player": self._player,
            **self._all.of_games(),
            "over_time": self._periods(),
            "by_phase": {phase: sums.of_turns() for phase, sums in self._phases.items()},
            "by_kind": sorted(kinds, key=lambda kind: -kind["turns"]),
            "worst_turns": [each.turn for each in self.worst],
        }

    def _run_for(self, is_new_game: bool) -> _Run:
        """When there are too many runs, each two become one."""
        if is_new_game and self.games % self._run_length == 0:
            if len(self._runs) == _MOST_PERIODS:
                for earlier, later in zip(self._runs[::2], self._runs[1::2], strict=True):
                    earlier.sums.merge(later.sums)
                    earlier.dates[:] = (earlier.dates + later.dates)[:1] + (earlier.dates + later.dates)[-1:]
                self._runs, self._run_length = self._runs[::2], 2 * self._run_length
            self._runs.append(_Run(_Sums(), []))
        return self._runs[-1]

    def _periods(self) -> list[Period]:
        """Oldest first, also for a server's download, which has the newest first."""
        step = -1 if self._are_all_dated and self._times and self._times[0] > self._times[-1] else 1
        periods: list[Period] = []
        for sums, own in self._runs[::step]:
            before, figures = sum(each["games"] for each in periods), sums.of_games()
            first, last = own[::step] or (f"game {before + 1}", f"game {before + figures['games']}")
            periods.append({"first": first, "last": last, **figures})
        return periods

    def _note_if_worst(self, game: Seated, turn: JudgedTurn) -> None:
        review = turn.review
        ply = review["better"]["from_ply"] if review["better"] else review["from_ply"]
        game_id = game.replay.tags.get("game", "")
        has_link = self._server_url and _GAME_ID.fullmatch(game_id)
        worst = WorstTurn(
            file=game.file,
            record=game.number,
            seat=game.seat,
            round=turn.round,
            from_ply=review["from_ply"],
            ply=ply,
            loss=review["loss"],
            win_loss=review["win_loss"] or 0,
            mark=review["mark"],
            played=turn.played,
            better=turn.better,
            reason=review["reason"],
            command=shlex.join(["projectl", "replay", game.file, "--game", str(game.number), "--ply", str(ply)]),
            link=f"{self._server_url}/#/replay/{game_id}?ply={ply}" if has_link else None,
        )
        self.worst.append(Worst(severity(review["loss"], review["win_loss"]), worst, game.replay))
        self.worst.sort(key=lambda each: -each.severity)
        del self.worst[_WORST_TURNS:]
