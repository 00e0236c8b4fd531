"""Several actions of one turn, all or nothing, whose refusal says nothing about unseen cards."""

from collections.abc import Sequence

from .actions import Action, Finish, Master, Pass, Place, Recycle, Take, TakeBlind
from .deal import seen_cards
from .effects import Effect
from .errors import Refusal
from .legal import passes_freely
from .referee import apply
from .state import State, require_state


def apply_batch(state: State, seat: int, actions: Sequence[Action]) -> list[tuple[State, list[Effect]]]:
    """The position and the effects after each action. A `Refusal` has the `action_index` at fault."""
    require_state(state)
    steps: list[tuple[State, list[Effect]]] = []
    current = state
    for index, action in enumerate(actions):
        try:
            if index:
                _check_follow_up(state, seat, actions[:index], action)
            steps.append(apply(current, seat, action))
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.detail, index) from None
        current = steps[-1][0]
    return steps


def turn_is_over() -> Refusal:
    return Refusal("not_your_turn", "Your turn is over before the last of these actions, so none was played.")


def _check_follow_up(start: State, seat: int, earlier: Sequence[Action], action: Action) -> None:
    if len(earlier) >= start.players[seat].actions_left:
        raise turn_is_over()
    code, named = puzzles_named(action)
    seen = seen_cards(start)
    if not seen.issuperset(named):
        raise Refusal(code, "A batch may name only puzzles that were visible before it. Send this on its own.")
    # Whether a pass is forced would depend on what fits into the card just drawn.
    forced_pass = isinstance(action, Pass) and not passes_freely(start.setup.rules)
    if forced_pass and any(isinstance(each, TakeBlind) for each in earlier):
        raise Refusal("action_not_allowed", "A pass cannot follow a blind take in one batch. Send it later.")


def puzzles_named(action: Action) -> tuple[str, Sequence[str]]:
    """The puzzles that an action relies on, and the code for one that is not where it should be."""
    if isinstance(action, Take):
        return "puzzle_not_available", [action.puzzle]
    if isinstance(action, Recycle):
        return "invalid_order", action.order or ()
    if isinstance(action, Place):
        return "puzzle_not_yours", [action.puzzle]
    if isinstance(action, Master | Finish):
        return "puzzle_not_yours", [placement.puzzle for placement in action.placements]
    return "", ()
