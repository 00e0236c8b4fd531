"""Master and Finishing Touches: the actions with too many combinations for `legal_actions` to list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from .actions import Finish, Master, Placement
from .bag import ONE, SLOT, Bag, size_of
from .cards import CARDS
from .legal import master_available, placements
from .placing import pieces_to_place
from .scoring import penalty_for
from .state import FINISHING_TOUCHES, Puzzle, State, require_state
from .tiling import as_tiling, holds, layouts, sets_from

Gains = Sequence[tuple[int, Bag]]
Pacing = Callable[[Iterable[Any]], Iterable[Any]]
"""What a long loop goes through, so that its caller can pause it."""
Picks = tuple[int, tuple[Bag, ...]]


def master_choices(state: State, seat: int) -> Iterator[Master]:
    """Every legal Master, with the default rewards. There can be millions, so they are made as you ask."""
    if not master_available(state, seat):
        return iter(())
    player, singles = state.players[seat], placements(state, seat)
    by_puzzle = [[each for each in singles if each.puzzle == puzzle.id] for puzzle in player.puzzles]
    return (Master(chosen) for chosen in _one_or_none_of_each(by_puzzle, player.pieces) if chosen)


def finish_choices(state: State, seat: int) -> Iterator[Finish]:
    """The Finishing Touches that waste no piece: one for each choice of puzzles and of the pieces to fill each."""
    if not _may_finish(state, seat):
        return iter(())
    puzzles = state.players[seat].puzzles
    return (_finish(puzzles, sets) for sets in _sets_for_each(puzzles, pieces_to_place(state, seat)))


def best_finish(state: State, seat: int) -> Finish:
    """The Finishing Touches with the highest score, and then the best tie-break. Empty if the seat is not to finish."""
    return paced_best_finish(state, seat, iter)


def paced_best_finish(state: State, seat: int, paced: Pacing, breaks_ties: bool = True) -> Finish:
    """With four large puzzles and many pieces, the search takes tens of milliseconds."""
    if not _may_finish(state, seat):
        return Finish()
    puzzles, bag = state.players[seat].puzzles, pieces_to_place(state, seat)
    options = [
        _worthwhile(each, CARDS[each.id].points + penalty_for(state, each.id), bag, breaks_ties)
        for each in paced(puzzles)
    ]
    return _finish(puzzles, _most_gain(options, bag, {}, paced)[1])


def most_gain(options: Sequence[Gains], bag: Bag) -> Picks:
    """From each list of `(gain, pieces)`, best first, pick one or none: the most that the bag allows, and the picks."""
    return _most_gain(options, bag, {}, iter)


def _most_gain(options: Sequence[Gains], bag: Bag, known: dict[tuple[int, Bag], Picks], paced: Pacing) -> Picks:
    if not options:
        return 0, ()
    if (len(options), bag) in known:
        return known[len(options), bag]
    first, *others = options
    without, picks = _most_gain(others, bag, known, paced)
    best = without, (0, *picks)
    for gain, wanted in paced(first):
        if gain + without <= best[0]:
            break
        if holds(bag, wanted):
            more, picks = _most_gain(others, bag - wanted, known, paced)
            if gain + more > best[0]:
                best = gain + more, (wanted, *picks)
    known[len(options), bag] = best
    return best


def _may_finish(state: State, seat: int) -> bool:
    require_state(state)
    return state.phase == FINISHING_TOUCHES and seat in state.to_act


def _worthwhile(puzzle: Puzzle, worth: int, bag: Bag, breaks_ties: bool) -> Gains:
    """A point outweighs any number of completed puzzles, and a puzzle any number of pieces that come back."""
    tie_break = (1 << 8 | len(puzzle.placed)) * breaks_ties
    gains = (((worth - size_of(wanted) << 16) + tie_break, wanted) for wanted in sets_from(puzzle.free, bag))
    return [(gain, wanted) for gain, wanted in gains if gain > 0]


def _one_or_none_of_each(by_puzzle: Sequence[Sequence[Placement]], bag: Bag) -> Iterator[tuple[Placement, ...]]:
    if not by_puzzle:
        yield ()
        return
    for each in by_puzzle[0]:
        if bag & SLOT[each.piece]:
            for rest in _one_or_none_of_each(by_puzzle[1:], bag - ONE[each.piece]):
                yield (each, *rest)
    yield from _one_or_none_of_each(by_puzzle[1:], bag)


def _sets_for_each(puzzles: Sequence[Puzzle], bag: Bag) -> Iterator[tuple[Bag, ...]]:
    if not puzzles:
        yield ()
        return
    for wanted in (*sets_from(puzzles[0].free, bag), 0):
        for rest in _sets_for_each(puzzles[1:], bag - wanted):
            yield (wanted, *rest)


def _finish(puzzles: Sequence[Puzzle], sets: Sequence[Bag]) -> Finish:
    filled = ((puzzle, wanted) for puzzle, wanted in zip(puzzles, sets, strict=True) if wanted)
    return Finish(
        tuple(each for puzzle, wanted in filled for each in as_tiling(puzzle.id, next(layouts(puzzle.free, wanted))))
    )
