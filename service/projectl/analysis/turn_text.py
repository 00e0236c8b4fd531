"""A reviewed turn and its better one, in the notation."""

from ..engine import action_from_json, apply
from ..engine.lowlevel import FINISHING_TOUCHES
from ..records import Replay
from ..records.notation.printer import step_text
from ..records.notation.terms import action_text
from .format import TurnReview


def round_of(replay: Replay, turn: TurnReview) -> str:
    before = replay.at(turn["from_ply"])
    return "end" if before.phase == FINISHING_TOUCHES else str(before.turn.round)


def played_text(replay: Replay, turn: TurnReview, until: int | None = None) -> str:
    plies = range(turn["from_ply"], turn["to_ply"] if until is None else until)
    own = (ply for ply in plies if replay.steps[ply].seat == turn["seat"])
    return ", ".join(step_text(replay.at(ply), replay.steps[ply]) for ply in own)


def better_text(replay: Replay, turn: TurnReview) -> str:
    """Where it starts within the turn, it says after which actions."""
    better, texts = turn["better"], []
    ply, actions = (better["from_ply"], better["actions"]) if better else (turn["from_ply"], turn["best"])
    state = replay.at(ply)
    for action in map(action_from_json, actions):
        texts.append(action_text(state, turn["seat"], action))
        state, _ = apply(state, turn["seat"], action)
    kept = played_text(replay, turn, until=ply)
    return ", ".join(texts) + (f" # after {kept}" if kept else "")
