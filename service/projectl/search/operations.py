"""The public functions. Each checks its arguments, and only then imports the modules that need Numba."""

import os
from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from ..engine import Action, State, sample_state
from ..engine.lowlevel import Seed, Viewable
from .format import Evaluation, Line
from .installation import require_simulator
from .limit import Limit, is_whole

if TYPE_CHECKING:
    from .searcher import Search
    from .weights import Weights

WeightsSource: TypeAlias = "Weights | str | os.PathLike[str] | None"

_USER = "The search"
_USUAL_LIMIT = Limit()


def evaluate(view: Viewable, seat: int, *, weights: WeightsSource = None) -> Evaluation:
    """Any seat's margin and win chance, by the network alone.

    `view` is the public view, the API's Game or a `State`. A view that no game could have raises `Malformed`.
    """
    state = _state_of(view)
    if not is_whole(seat) or not 0 <= seat < len(state.players):
        raise ValueError(f"Seat {seat!r} is not in the game, whose last seat is {len(state.players) - 1}.")
    search = _search(weights)
    from .outlook import outlook_at, rounded

    return rounded(outlook_at(search, state, int(seat)))


def best_lines(
    view: Viewable, seat: int, limit: Limit = _USUAL_LIMIT, *, weights: WeightsSource = None, seed: Seed = 0
) -> list[Line]:
    """Up to five ways for a seat that is to act to play the rest of its turn, best first."""
    state, seat, search = _to_act(view, seat, limit), int(seat), _search(weights)
    from .lines import lines_of

    return lines_of(search, state, seat, limit, _number(seed, seat))


def best_action(
    view: Viewable, seat: int, limit: Limit = _USUAL_LIMIT, *, weights: WeightsSource = None, seed: Seed = 0
) -> Action:
    """The action that `champion` plays. It is quicker than `best_lines`, since it ends once the choice is clear."""
    state, seat, search = _to_act(view, seat, limit), int(seat), _search(weights)
    from .lines import action_to_play

    return action_to_play(search, state, seat, limit, _number(seed, seat))


def load_weights(file: str | os.PathLike[str]) -> "Weights":
    """Read a file from `projectl train`. It runs no code, and raises `BadWeights`."""
    return _search(file).weights


def warm_up() -> None:
    """Compile the search, or load it from the cache, so that no later call waits."""
    require_simulator(_USER)
    from .lines import compile_search

    compile_search()


def _search(weights: WeightsSource) -> "Search":
    require_simulator(_USER)
    from .searcher import shared_search
    from .weights import weights_from

    return shared_search(weights_from(weights))


def _state_of(view: Viewable) -> State:
    if not isinstance(view, State | Mapping):
        raise TypeError(f"This takes a view or a State, not a {type(view).__name__}.")
    return view if isinstance(view, State) else sample_state(view)


def _to_act(view: Viewable, seat: int, limit: Limit) -> State:
    if not isinstance(limit, Limit):
        raise TypeError(f"limit must be a Limit, such as Limit(seconds=0.5), not {limit!r}.")
    state = _state_of(view)
    if not is_whole(seat) or seat not in state.to_act:
        waiting_for = " and ".join(f"seat {each}" for each in state.to_act)
        raise ValueError(
            f"Seat {seat!r} is not to act: the game {f'waits for {waiting_for}' if waiting_for else 'is over'}."
        )
    return state


def _number(seed: Seed, seat: int) -> int:
    return Random(f"{seed}:{seat}").getrandbits(62)
