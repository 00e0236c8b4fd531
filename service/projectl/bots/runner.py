"""Asking a bot for an action, or for a whole turn."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from ..engine import Action, Effect, Malformed, Refusal, State, Timeout, View, action_from_json, apply, public_view
from ..engine.lowlevel import printable, quoted, starts_a_turn
from ..records.notation.live import read_action
from .base import Chooser
from .position import position_of

MAX_BOT_COMMENT_LENGTH = 200

Transition = tuple[Action, State, list[Effect]]


class Answer(NamedTuple):
    """An action, and what the bot had to say about it."""

    action: Action
    comment: str = ""


def ask(bot: Chooser, view: View | State, seat: int, seed: str) -> Action:
    """The bot's next action, its `random` seeded from `seed` and the moment of the game. Raises `Malformed`."""
    return ask_with_comment(bot, public_view(view), seat, seed).action


def ask_with_comment(bot: Chooser, view: View, seat: int, seed: str) -> Answer:
    chance = getattr(bot, "random", None)
    if isinstance(chance, Random):
        chance.seed(action_seed(view, seat, seed))
    return read_answer(bot.choose(view, seat), view, seat)


def read_answer(given: object, view: View, seat: int) -> Answer:
    """From an action, its JSON with an optional `comment`, its text, or a pair of one of those and a comment."""
    action, comment = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
    if isinstance(action, str):
        action, in_braces = read_action(action, position_of(view), seat)
        comment = comment or in_braces
    elif isinstance(action, Mapping):
        fields = dict(action)
        comment = fields.pop("comment", comment)
        action = action_from_json(fields)
    if not isinstance(action, Action):
        raise Malformed("", f"choose must return an action, its JSON or its text, not {quoted(action)}.")
    if isinstance(action, Timeout):
        raise Refusal("action_not_allowed", "Only the clock times a seat out. To leave the game, resign.")
    if comment is None:
        return Answer(action)
    if not isinstance(comment, str):
        raise Malformed("comment", f"Must be a string, not {quoted(comment)}.")
    return Answer(action, printable(" ".join(comment.split()))[:MAX_BOT_COMMENT_LENGTH])


def play_turn(bot: Chooser, state: State, seat: int, seed: str) -> list[Transition]:
    """Each action of the seat's turn, with the position after it and its effects. Faults of the bot propagate."""
    if not isinstance(state, State):
        raise TypeError("A turn needs a State. For one action from a view, use ask.")
    steps = turn_steps(lambda view: ask_with_comment(bot, view, seat, seed), state, seat)
    return [(answer.action, after, effects) for answer, after, effects in steps]


def turn_steps(
    choose: Callable[[View], Answer], state: State, seat: int
) -> Iterator[tuple[Answer, State, list[Effect]]]:
    """Play the seat's turn, an answer at a time. A caller keeps the steps that came before a fault."""
    while seat in state.to_act:
        answer = choose(public_view(state))
        state, effects = apply(state, seat, answer.action)
        yield answer, state, effects
        if starts_a_turn(effects):
            return


def action_seed(view: View, seat: int, seed: str) -> bytes:
    """The seed with public facts that tell apart all actions of a game. In Line Clear a seat has two turns a round."""
    marker = markers["white"] if (markers := view.get("markers")) else None
    moment = f"{seat}:{view['round']}:{marker}:{view['phase']}:{view['players'][seat]['actions_left']}"
    return f"{seed}:{moment}".encode(errors="surrogatepass")
