"""A game's review as a table of text."""

from collections.abc import Iterator

from .. import analysis
from ..engine import action_from_json, apply
from ..engine.lowlevel import FINISHING_TOUCHES, printable
from ..records import Replay
from ..records.notation.printer import step_text
from ..records.notation.terms import action_text


def review_lines(replay: Replay, review: analysis.Review, title: str = "Review") -> Iterator[str]:
    names = [f"{printable(name or 'open')} ({seat})" for seat, (name, _) in enumerate(replay.seats)]
    width, chances_width = max(map(len, names)), max(11, 5 * len(names) - 1)
    yield f"{title}: {', '.join(names)}{'' if replay.state.is_over else ', still running'}\n"
    heading = f"Round  {'Seat':{width}}  {'Win chances':>{chances_width}}   Loss  {'':10}  "
    yield f"{heading}Turn"
    for turn in review["turns"]:
        chances = " ".join(f"{chance:4.0%}" for chance in turn["win_chances"])
        yield (
            f"{_round(replay, turn):>5}  {names[turn['seat']]:{width}}  {chances:>{chances_width}}  "
            f"{turn['loss']:5.2f}  {turn['mark'] or '':10}  {', '.join(_played(replay, turn))}"
        )
        if turn["mark"]:
            yield f"{'better:  ':>{len(heading)}}{', '.join(_better(replay, turn))}"
    yield f"\n{'Seat':{width}}  Mean loss  Inaccuracies  Mistakes  Blunders  Worst round"
    for name, seat in zip(names, review["seats"], strict=True):
        worst = "-" if seat["worst_turn"] is None else _round(replay, review["turns"][seat["worst_turn"]])
        yield (
            f"{name:{width}}  {seat['mean_loss']:9.2f}  {seat['inaccuracies']:12}  {seat['mistakes']:8}  "
            f"{seat['blunders']:8}  {worst:>11}"
        )
    yield ""


def _round(replay: Replay, turn: analysis.TurnReview) -> str:
    before = replay.at(turn["from_ply"])
    return "end" if before.phase == FINISHING_TOUCHES else str(before.turn.round)


def _played(replay: Replay, turn: analysis.TurnReview) -> Iterator[str]:
    for ply in range(turn["from_ply"], turn["to_ply"]):
        if replay.steps[ply].seat == turn["seat"]:
            yield step_text(replay.at(ply), replay.steps[ply])


def _better(replay: Replay, turn: analysis.TurnReview) -> Iterator[str]:
    state = replay.at(turn["from_ply"])
    for action in map(action_from_json, turn["best"]):
        yield action_text(state, turn["seat"], action, None)
        state, _ = apply(state, turn["seat"], action)
