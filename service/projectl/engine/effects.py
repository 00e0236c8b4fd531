"""What an action causes besides itself, as JSON. The `type` of an effect says which fields it has."""

from typing import Literal, TypedDict


class Dealt(TypedDict):
    type: Literal["dealt"]
    row: str
    slot: int
    puzzle: str


class Drawn(TypedDict):
    type: Literal["drawn"]
    puzzle: str


class Completed(TypedDict):
    type: Literal["completed"]
    puzzle: str
    reward: str | None


class EndTriggered(TypedDict):
    type: Literal["end_triggered"]


class OpponentMoved(TypedDict):
    type: Literal["opponent_moved"]
    puzzle: str | None
    locks: list[int]
    supply: int


class TurnStarted(TypedDict):
    type: Literal["turn_started"]
    to_act: list[int]
    round: int
    phase: str


Effect = Dealt | Drawn | Completed | EndTriggered | OpponentMoved | TurnStarted


def starts_a_turn(effects: list[Effect]) -> bool:
    """Whether the action with these effects passed the turn on. Nothing follows that, so it is the last."""
    return bool(effects) and effects[-1]["type"] == "turn_started"
