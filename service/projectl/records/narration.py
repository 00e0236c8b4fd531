"""A ply in words, for the log that `projectl replay` prints and for the captions of pictures."""

from collections.abc import Sequence

from ..engine import Action, Effect, Finish, Master, Pass, Place, Placement, Recycle, Resign, Take, TakeBlind, Upgrade
from .replay import Step


def narrate(step: Step) -> str:
    """What the seat did and what came of it, like `takes W05; W11 is dealt`."""
    dealt = [effect["puzzle"] for effect in step.effects if effect["type"] == "dealt"]
    clauses = [_deed(step.action), *map(_outcome, step.effects)]
    if dealt:
        clauses.append(f"{' '.join(dealt)} {'is' if len(dealt) == 1 else 'are'} dealt")
    if any(effect["type"] == "end_triggered" for effect in step.effects):
        clauses.append("the end is triggered")
    return "; ".join(filter(None, clauses))


def sentence(name: str | None, step: Step, comment: str = "") -> str:
    """The same with the seat's name before it, and the comment after it."""
    return f"{name or f'Seat {step.seat}'} {narrate(step)}. {comment}".rstrip()


def _deed(action: Action) -> str:
    match action:
        case Take():
            return f"takes {action.puzzle}"
        case TakeBlind():
            return "takes blind"
        case Recycle():
            return f"recycles the {action.color} row"
        case Upgrade():
            return f"swaps a {action.give} for a {action.take}" if action.give else f"takes a {action.take}"
        case Place():
            return f"places {_pieces([action])}"
        case Master():
            return f"uses Master: {_pieces(action.placements)}"
        case Finish():
            return f"finishes with {_pieces(action.placements) or 'no touches'}"
        case Pass():
            return "passes"
    return "resigns" if isinstance(action, Resign) else "runs out of time"


def _pieces(placements: Sequence[Placement]) -> str:
    return ", ".join(f"a {each.piece} on {each.puzzle}" for each in placements)


def _outcome(effect: Effect) -> str | None:
    match effect["type"]:
        case "drawn":
            return f"draws {effect['puzzle']}"
        case "completed":
            return f"completes {effect['puzzle']}" + (f" and gets a {effect['reward']}" if effect["reward"] else "")
        case "opponent_moved":
            return f"the opponent takes {effect['puzzle'] or 'nothing'}"
    return None
