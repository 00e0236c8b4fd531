"""Actions that are given as text for a position, and not as a part of a record.

The cards that a text says are turned up are ignored. In a batch, no error may tell of one that is still secret.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...compute.pacing import paced
from ...engine import Action, Malformed, Refusal, Resign, State, Timeout, apply, apply_batch
from ...engine.lowlevel import out_of_turn, seen_cards, turn_is_over, with_item
from ..format import NotationError
from ..replay import Step
from .legal import legal_instead
from .lines import joined
from .moves import read_move
from .scanner import Scanner


class UnreadableAction(Malformed):
    """The text at `index` of a batch is no action."""

    def __init__(self, index: int, detail: str) -> None:
        super().__init__(f"actions.{index}", detail)
        self.index = index


def read_action(text: str, state: State, seat: int) -> tuple[Action, str | None]:
    """One legal action, and the comment in braces after it. Raises `Malformed` or `Refusal`."""
    line = Scanner(text, 1)
    try:
        action, comment = _read(line, state, seat)
        line.expect_end("one action alone")
    except NotationError as error:
        raise Malformed("", _explained(error, state, seat)) from None
    with _advice(state, seat, action):
        apply(state, seat, action)
    return action, comment


def play_batch(state: State, seat: int, batch: Sequence[Action | str]) -> list[Step]:
    """Like `apply_batch`. A text may hold several actions, with commas or line ends between them."""
    if not any(isinstance(each, str) for each in batch):
        return _steps(state, seat, batch)  # type: ignore[arg-type]
    steps: list[Step] = []
    for index, given in enumerate(batch):
        with _placed_at(index):
            if isinstance(given, str):
                for line in _lines(given):
                    steps = _play_text(state, seat, steps, line)
            else:
                steps = _steps(state, seat, [*(step.action for step in steps), given])
    return steps


def _lines(text: str) -> list[Scanner]:
    """A remark ends with its line. A text without any action is kept, so that it is refused."""
    lines = (Scanner(line, number) for number, line in joined(paced(enumerate(text.split("\n"), 1))))
    return [line for line in lines if not line.is_done] or [Scanner("", 1)]


def play_line(state: State, line: Sequence[Action | str], seats: Sequence[int] | None, most: int) -> list[Step]:
    """Any number of turns, in a game whose cards are no secret.

    Without `seats`, which has one for each item of the line, an action is the first seat's that can make it.
    """
    steps: list[Step] = []
    for index, given in enumerate(line):
        with _placed_at(index):
            for source in paced(_sources(given)):
                if len(steps) == most:
                    raise Malformed("", f"A line has at most {most} actions.")
                if seats and seats[index] not in state.to_act:
                    raise out_of_turn(state, seats[index])
                steps.append(_first_legal(state, [seats[index]] if seats else state.to_act, source))
                state = steps[-1].state
    return steps


def _sources(given: Action | str) -> Iterator[Action | Scanner]:
    """A line comes once for each action that the caller reads from it."""
    if not isinstance(given, str):
        yield given
        return
    for line in _lines(given):
        yield line
        while not line.is_done:
            yield line


def _first_legal(state: State, seats: Sequence[int], source: Action | Scanner) -> Step:
    faults, start = list[Malformed | Refusal](), source.at if isinstance(source, Scanner) else 0
    for seat in seats:
        try:
            if isinstance(source, Scanner):
                source.at = start
            action = _read_or_explain(source, state, state, seat) if isinstance(source, Scanner) else source
            with _advice(state, seat, action):
                return Step(seat, action, *apply(state, seat, action))
        except (Malformed, Refusal) as fault:
            faults.append(fault)
    raise faults[0] if faults else out_of_turn(state, 0)


def _play_text(start: State, seat: int, steps: list[Step], line: Scanner) -> list[Step]:
    while True:
        if seat not in start.to_act:
            raise out_of_turn(start, seat)
        if steps and len(steps) >= start.players[seat].actions_left:
            raise turn_is_over()
        state = steps[-1].state if steps else start
        # What is legal depends on the cards that the batch has turned up, and a refused batch must not show those.
        known = state if seen_cards(state) == seen_cards(start) else None
        action = _read_or_explain(line, known or _without_new_puzzles(state, start, seat), known, seat)
        if isinstance(action, Resign | Timeout):
            raise Malformed("", f"{action.type} is no action of a turn. To resign, POST to the game's /resign.")
        with _advice(known, seat, action):
            steps = _steps(start, seat, [*(step.action for step in steps), action])
        if line.is_done:
            return steps


def _read_or_explain(line: Scanner, state: State, shown: State | None, seat: int) -> Action:
    try:
        return _read(line, state, seat)[0]
    except NotationError as error:
        raise Malformed("", _explained(error, shown, seat)) from None


def _read(line: Scanner, state: State, seat: int) -> tuple[Action, str | None]:
    action = read_move(line, state, seat).action
    comment = line.enclosed("}") if line.peek("{") else None
    if not (line.accept(r"[,;.\s]+") or comment is not None):
        line.expect_end("a comma before the next action")
    return action, comment


def _steps(state: State, seat: int, actions: Sequence[Action]) -> list[Step]:
    return [
        Step(seat, each, *outcome) for each, outcome in zip(actions, apply_batch(state, seat, actions), strict=True)
    ]


def _without_new_puzzles(state: State, start: State, seat: int) -> State:
    player, seen = state.players[seat], seen_cards(start)
    player = player._replace(puzzles=tuple(puzzle for puzzle in player.puzzles if puzzle.id in seen))
    return state._replace(players=with_item(state.players, seat, player))


def _explained(error: NotationError, state: State | None, seat: int) -> str:
    return f"At column {error.column}: {error.cause}{_legal(state, seat, None)}"


@contextmanager
def _placed_at(index: int) -> Iterator[None]:
    try:
        yield
    except Malformed as fault:
        raise UnreadableAction(index, fault.detail) from None
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.detail, index) from None


@contextmanager
def _advice(state: State | None, seat: int, action: Action) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.detail + _legal(state, seat, action)) from None


def _legal(state: State | None, seat: int, refused: Action | None) -> str:
    return f" {legal_instead(state, seat, refused)}" if state and seat in state.to_act else ""
