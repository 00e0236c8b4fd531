"""The functions that search. Each checks its arguments, and only then imports the modules that need Numba."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from .. import search
from ..engine import Action, State, apply, sample_state
from ..engine.lowlevel import Seed
from ..records import Replay, Step, read_record
from ..search import Line, require_simulator
from .format import Review, TurnReview, Verdict, mark_for
from .levels import DEFAULT_LEVEL, budget_at
from .summary import summarise
from .turns import Turn, turns_of

_USER = "The analysis"


def analyse(view: Mapping[str, Any], seat: int, *, level: int = DEFAULT_LEVEL, seed: Seed = 0) -> list[Line]:
    """The best ways for a seat that is to act to play the rest of its turn, best first.

    `view` is the public view, or the API's Game. One that no game could have raises `Malformed`.
    """
    if not isinstance(view, Mapping):
        raise TypeError(f"analyse takes a view, not a {type(view).__name__}. For a State, use public_view first.")
    limit = search.Limit(budget_at(level))
    require_simulator(_USER)
    return search.best_lines(view, seat, limit, seed=seed)


def win_chances(view: Mapping[str, Any]) -> list[float]:
    """Each seat's, as a review gives them, if all play on like `champion`."""
    state = sample_state(view)
    require_simulator(_USER)
    from .turn_review import chances_of

    return chances_of(state)


def lines_and_chances(view: Mapping[str, Any], seat: int) -> tuple[list[Line], list[float]]:
    """The lines if the seat is to act, and win chances that agree with the best of them."""
    if seat not in view["to_act"]:
        return [], win_chances(view)
    lines = analyse(view, seat)
    from ..search.lines import chances_after

    return lines, [round(chance, 3) for chance in chances_after(sample_state(view), seat, lines[0])]


def review(record: object, *, level: int = DEFAULT_LEVEL, seed: Seed = 0) -> Review:
    """Judge every turn of a game, finished or not. The record is a `Replay`, or anything that `read_record` takes."""
    budget_at(level)
    require_simulator(_USER)
    replay = record if isinstance(record, Replay) else read_record(record)
    turns = [review_turn(replay, turn, level=level, seed=seed) for turn in turns_of(replay)]
    return {"status": "finished", "turns": turns, "seats": summarise(turns, len(replay.seats))}


def review_turn(replay: Replay, turn: Turn, *, level: int = DEFAULT_LEVEL, seed: Seed = 0) -> TurnReview:
    """One of `turns_of(replay)`, exactly as `review` gives it, whichever turns were reviewed before."""
    budget = budget_at(level)
    require_simulator(_USER)
    from .turn_review import review_of

    return review_of(replay, turn, budget, seed)


def verdict_on(start: State, line: Sequence[tuple[int, Action]]) -> Verdict:
    """Judge the first seat's turn in a line of seats and their actions."""
    from .judgement import judge_turn

    replay = Replay([], {}, True, start, [])
    for seat, action in line:
        replay.steps.append(Step(seat, action, *apply(replay.state, seat, action)))
    turn = next(each for each in turns_of(replay) if each.from_ply == 0)
    judged = judge_turn(replay, turn, budget_at(DEFAULT_LEVEL), Random(0))
    loss, win_loss = round(judged.loss, 2) + 0.0, round(judged.win_loss, 3) + 0.0
    return {"loss": loss, "win_loss": win_loss, "mark": mark_for(loss, win_loss)}


def warm_up() -> None:
    """Compile the search, or load it from the cache, so that neither the analysis nor `champion` waits later."""
    require_simulator(_USER)
    search.warm_up()
