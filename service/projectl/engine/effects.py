"""What an action causes besides itself, as JSON. The `type` of an effect says which fields it has."""

from typing import Annotated, Literal, TypedDict


class Dealt(TypedDict):
    """A card was turned up."""

    type: Literal["dealt"]
    row: Annotated[str, "A key of the game's `rows`."]
    slot: Annotated[int, "Its place in that row."]
    puzzle: Annotated[str, "The card."]


class Drawn(TypedDict):
    """The seat took the top card of a deck."""

    type: Literal["drawn"]
    puzzle: Annotated[str, "The card."]


class Completed(TypedDict):
    """The seat completed a puzzle."""

    type: Literal["completed"]
    puzzle: Annotated[str, "The card."]
    reward: Annotated[str | None, "The piece received, if any."]


class EndTriggered(TypedDict):
    """The end of the game is triggered."""

    type: Literal["end_triggered"]


class OpponentMoved(TypedDict):
    """The solo opponent had its turn."""

    type: Literal["opponent_moved"]
    puzzle: Annotated[str | None, "The card that it took, if any."]
    locks: Annotated[list[int], "Above each column of the grid."]
    supply: Annotated[int, "Locks in the opponent's hand."]


class TurnStarted(TypedDict):
    """A turn began."""

    type: Literal["turn_started"]
    to_act: Annotated[list[int], "The seats that may act now."]
    round: Annotated[int, "From 1."]
    phase: Annotated[str, "As in the Game."]


Effect = Dealt | Drawn | Completed | OpponentMoved | EndTriggered | TurnStarted


def starts_a_turn(effects: list[Effect]) -> bool:
    """Whether the action with these effects passed the turn on. Nothing follows that, so it is the last."""
    return bool(effects) and effects[-1]["type"] == "turn_started"
