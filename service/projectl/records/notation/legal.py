"""What a seat may do, in the notation."""

from collections.abc import Iterable, Iterator

from ...compute.pacing import paced
from ...engine import (
    Action,
    Finish,
    Master,
    Place,
    Placement,
    State,
    Upgrade,
    draw_position,
    legal_actions,
    master_available,
    placements,
    reward_options,
    sample_state,
)
from ...engine.lowlevel import FINISHING_TOUCHES, Viewable, paced_best_finish
from .terms import action_text, cells_text, listed

_WANTED_LENGTH = 2_490
# With more seats, the position alone can take that much.
_ROOM_AT_A_LARGE_TABLE = 1_000

Groups = dict[str, list[str]]
"""The endings of actions, by the words that they start with."""


def position_text(view: Viewable, seat: int) -> str:
    """The position and the seat's legal actions. Where the placements would make it long, only some are spelled out."""
    state, position = sample_state(view), draw_position(view)
    if seat not in state.to_act:
        return f"{position}\n" if state.is_over else f"{position}\n\nSeat {seat} is not to act.\n"
    before = "\n".join([position, "", f"Legal for seat {seat} (choose one of each a|b):", *_other_lines(state, seat)])
    after = list(_combined_lines(state, seat))
    room = _WANTED_LENGTH - len("\n".join([before, *after])) if len(state.players) <= 2 else _ROOM_AT_A_LARGE_TABLE
    verb = "finish " if state.phase == FINISHING_TOUCHES else ""
    return "\n".join([before, *_placement_lines(verb, placements(state, seat), room), *after, ""])


def legal_instead(state: State, seat: int, refused: Action | None = None) -> str:
    """A sentence with the legal actions of the refused one's kind or, if there are none, one of each other kind."""
    legal = legal_actions(state, seat)
    kind = Place if isinstance(refused, Master) else type(refused)
    alike = [action for action in legal if type(action) is kind]
    shown: dict[object, Action] = {}
    for action in alike or legal:
        sort = (action.piece, action.puzzle) if isinstance(action, Place) else action
        shown.setdefault(sort if alike else type(action), action)
    return f"Legal here: {listed([action_text(state, seat, action) for action in shown.values()])}."


def _other_lines(state: State, seat: int) -> Iterator[str]:
    whole, swaps = list[str](), Groups()
    for action in legal_actions(state, seat):
        if isinstance(action, Upgrade) and action.give:
            swaps.setdefault(f"swap {action.give} for", []).append(action.take)
        elif not isinstance(action, Place):
            whole.append(action_text(state, seat, action))
    if state.phase == FINISHING_TOUCHES and (best := paced_best_finish(state, seat, paced)) != Finish():
        whole.append(f"{action_text(state, seat, best)} # scores most")
    yield " | ".join(whole)
    yield from (f"{start} {'|'.join(endings)}" for start, endings in swaps.items())


def _placement_lines(verb: str, possible: Iterable[Placement], room: int) -> list[str]:
    groups = Groups()
    for each in possible:
        groups.setdefault(f"{verb}{each.piece} on {each.puzzle}", []).append(cells_text(each.mask))
    lines: list[str] = []
    for most in paced(range(max(map(len, groups.values()), default=0), 0, -1)):
        lines = [
            f"{start} {'|'.join(ways[:most])}" + (f" # +{len(ways) - most} more" if len(ways) > most else "")
            for start, ways in groups.items()
        ]
        if len("\n".join(lines)) <= room:
            break
    return lines


def _combined_lines(state: State, seat: int) -> Iterator[str]:
    if state.phase == FINISHING_TOUCHES:
        if placements(state, seat):
            yield "finish A & B & ... makes several such placements. Each costs a point."
    elif master_available(state, seat):
        yield "master A & B & ... makes placements on different puzzles"
    for card, shapes in reward_options(state, seat).items():
        if len(shapes) > 1:
            yield f"To choose the reward of {card}, end its last placement with ={'|'.join(shapes)}"
