"""The functions that search. Each checks its arguments, and only then imports the modules that need Numba."""

from collections.abc import Mapping
from random import Random
from typing import Any

from ..bots.position import position_of
from ..engine.lowlevel import Seed, checked_view
from ..records import Replay, read_record
from ..search import require_simulator
from .format import Line, Review, TurnReview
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
    budget, state = budget_at(level), position_of(checked_view(view))
    if type(seat) is not int or seat not in state.to_act:
        waiting_for = " and ".join(f"seat {each}" for each in state.to_act)
        raise ValueError(
            f"Seat {seat!r} is not to act: the game {f'waits for {waiting_for}' if waiting_for else 'is over'}."
        )
    require_simulator(_USER)
    from .lines import best_lines

    return best_lines(state, seat, budget, Random(f"{seed}:{seat}"))


def win_chances(view: Mapping[str, Any]) -> list[float]:
    """Each seat's, by the network alone, if all play on like `champion`."""
    state = position_of(checked_view(view))
    require_simulator(_USER)
    from .outlook import chances_at

    return [round(chance, 3) for chance in chances_at(state)]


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


def warm_up() -> None:
    """Compile the search, or load it from the cache, so that neither the analysis nor `champion` waits later."""
    require_simulator(_USER)
    from ..search import searcher

    searcher.warm_up()
