"""Asking a bot for an action, or for a whole turn."""

from collections.abc import Mapping
from random import Random

from ..engine import Action, Effect, Malformed, Refusal, State, Timeout, View, action_from_json, apply, public_view
from ..engine.lowlevel import quoted, starts_a_turn
from .base import Chooser

Transition = tuple[Action, State, list[Effect]]


def ask(bot: Chooser, view: View, seat: int, seed: str) -> Action:
    """The bot's next action, its `random` seeded from `seed` and the moment of the game. Raises `Malformed`."""
    chance = getattr(bot, "random", None)
    if isinstance(chance, Random):
        chance.seed(f"{seed}:{_moment(view, seat)}".encode(errors="surrogatepass"))
    answer: object = bot.choose(view, seat)
    if isinstance(answer, Mapping):
        answer = action_from_json(dict(answer))
    if not isinstance(answer, Action):
        raise Malformed("", f"choose must return an action or its JSON, not {quoted(answer)}.")
    if isinstance(answer, Timeout):
        raise Refusal("action_not_allowed", "Only the clock times a seat out. To leave the game, resign.")
    return answer


def play_turn(bot: Chooser, state: State, seat: int, seed: str) -> list[Transition]:
    """Each action of the seat's turn, with the position after it and its effects. Faults of the bot propagate."""
    transitions: list[Transition] = []
    while seat in state.to_act:
        action = ask(bot, public_view(state), seat, seed)
        state, effects = apply(state, seat, action)
        transitions.append((action, state, effects))
        if starts_a_turn(effects):
            break
    return transitions


def _moment(view: View, seat: int) -> str:
    """Public facts that tell apart all the actions of a game. In Line Clear a seat has two turns a round."""
    marker = (view.get("markers") or {}).get("white")
    return f"{seat}:{view['round']}:{marker}:{view['phase']}:{view['players'][seat]['actions_left']}"
