"""`apply`: the one way from a position to the next."""

from collections.abc import Callable
from typing import Any

from .actions import Action, Finish, Master, Pass, Place, Recycle, Resign, Take, TakeBlind, Timeout, Upgrade
from .effects import Effect
from .errors import Malformed, Refusal, quoted
from .legal import legal_actions
from .placing import finish, master, place
from .state import FINISHING_TOUCHES, Draft, State, require_state
from .taking import recycle, take, take_blind
from .turns import leave, spend_action
from .upgrading import upgrade


def _pass(draft: Draft, seat: int, action: Pass) -> None:
    if action not in legal_actions(draft.freeze(), seat):
        raise Refusal("action_not_allowed", "You may pass only when nothing else is legal. Choose an action.")


_HANDLERS: dict[type, Callable[[Draft, int, Any], None]] = {
    Take: take,
    TakeBlind: take_blind,
    Recycle: recycle,
    Upgrade: upgrade,
    Place: place,
    Master: master,
    Pass: _pass,
    Finish: finish,
}


def apply(state: State, seat: int, action: Action) -> tuple[State, list[Effect]]:
    """The position after the seat's action, and what followed from it. Raises `Refusal`."""
    require_state(state)
    kind, turn = type(action), state.turn
    handler = _HANDLERS.get(kind)
    draft = Draft(state)
    if handler is None:
        _check_leaving(state, seat, action)
        leave(draft, seat, action.type)
    else:
        if seat not in turn.to_act:
            raise out_of_turn(state, seat)
        if (kind is Finish) != (turn.phase == FINISHING_TOUCHES):
            raise _wrong_phase(state)
        handler(draft, seat, action)
        spend_action(draft, seat)
    return draft.freeze(), draft.effects


def out_of_turn(state: State, seat: int) -> Refusal:
    if state.is_over:
        return Refusal("game_over", "The game is over. Start a new one, or fork this one.")
    if not 0 <= seat < state.setup.players:
        return Refusal("not_your_turn", f"There is no seat {seat}. Seats count from 0.")
    if state.players[seat].out:
        return Refusal("not_your_turn", f"Seat {seat} has left the game, and cannot act in it.")
    waiting_for = " and ".join(f"seat {other}" for other in state.to_act)
    return Refusal("not_your_turn", f"It is not seat {seat}'s turn. Wait for {waiting_for}.")


def _wrong_phase(state: State) -> Refusal:
    if state.turn.phase == FINISHING_TOUCHES:
        return Refusal("wrong_phase", "Only Finishing Touches remain. Send finish, with or without placements.")
    return Refusal("wrong_phase", "Finishing Touches come after the last round. Choose a normal action.")


def _check_leaving(state: State, seat: int, action: object) -> None:
    if not isinstance(action, Resign | Timeout):
        raise Malformed("", f"{quoted(action)} is not an action. JSON goes through action_from_json first.")
    in_play = not state.is_over and 0 <= seat < state.setup.players and not state.players[seat].out
    if not in_play or (isinstance(action, Timeout) and seat not in state.to_act):
        raise out_of_turn(state, seat)
