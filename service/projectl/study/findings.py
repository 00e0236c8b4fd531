"""What the review finds for one seat of one game. A worker process computes it."""

from typing import Literal, NamedTuple

from ..analysis import TurnReview, review_turn, turns_of
from ..analysis.turn_text import better_text, played_text, round_of
from ..engine import State, result
from ..engine.lowlevel import MAIN
from ..records import Replay, read_record

Phase = Literal["opening", "middle", "end"]

_OPENING_ROUNDS = 3


class JudgedTurn(NamedTuple):
    review: TurnReview
    phase: Phase
    round: str
    played: str
    better: str


class Findings(NamedTuple):
    turns: list[JudgedTurn]
    luck: float
    won: float | None
    """A shared win counts in part. None while the game runs."""
    margin: int | None


def examine(record: bytes, seat: int, level: int) -> Findings:
    from ..analysis.turn_review import turn_luck

    replay, judged = read_record(record), []
    turns = turns_of(replay)
    luck = sum(turn_luck(replay, turn, 0)[seat] for turn in turns if turn.seat != seat)
    for review in (review_turn(replay, turn, level=level) for turn in turns if turn.seat == seat):
        luck += review["luck"] or 0
        if review["best"]:
            texts = round_of(replay, review), played_text(replay, review), better_text(replay, review)
            judged.append(JudgedTurn(review, _phase(replay.at(review["from_ply"])), *texts))
    return Findings(judged, round(luck, 2), *_outcome(replay, seat))


def _phase(state: State) -> Phase:
    if state.phase != MAIN:
        return "end"
    return "opening" if state.turn.round <= _OPENING_ROUNDS else "middle"


def _outcome(replay: Replay, seat: int) -> tuple[float | None, int | None]:
    if (final := result(replay.state)) is None:
        return None, None
    rivals = [each for other, each in enumerate(final["scores"]) if other != seat] or [final["opponent_score"] or 0]
    return (seat in final["winners"]) / max(1, len(final["winners"])), final["scores"][seat] - max(rivals)
