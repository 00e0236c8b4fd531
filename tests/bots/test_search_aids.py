"""Tilings and the choices for Master and Finishing Touches, against brute force through the engine's own checks."""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from projectl import engine
from projectl.engine import CARDS, SHAPES, Finish, Malformed, Master, Refusal
from projectl.engine.shapes import POSITIONS
from projectl.engine.state import Puzzle
from tests.support.positions import WHITES, edited, game, idle_until


def every_cover(free, pieces):
    """Each exact cover, by putting any piece anywhere over the last free cell."""
    if not free:
        return [frozenset()]
    last = 1 << free.bit_length() - 1
    return [
        rest | {(shape, mask)}
        for shape in +pieces
        for mask in POSITIONS[shape]
        if mask & last and not mask & ~free
        for rest in every_cover(free & ~mask, pieces - Counter([shape]))
    ]


def pieces_of(placements):
    return tuple(sorted(each.piece for each in placements))


@pytest.mark.parametrize("card", list(CARDS)[:52:2])
def test_tilings_are_exactly_the_covers_of_the_free_cells(card):
    rng = Random(card)
    for free in (CARDS[card].recess, CARDS[card].recess & (rng.getrandbits(25) | rng.getrandbits(25))):
        pieces = Counter([*rng.choices(SHAPES, k=5), "1", "2"])
        found = list(engine.tilings(Puzzle(card, free), pieces))
        as_sets = [frozenset((each.piece, each.mask) for each in tiling) for tiling in found]
        assert Counter(as_sets) == Counter(every_cover(free, pieces))
        assert [len(tiling) for tiling in found] == sorted(map(len, found))
        few = engine.tilings(Puzzle(card, free), pieces, one_per_set=True)
        assert sorted(map(pieces_of, few)) == sorted(set(map(pieces_of, found)))


def test_the_first_of_very_many_tilings_comes_without_the_rest():
    assert len(next(engine.tilings("B05", dict.fromkeys(SHAPES, 10**6)))) == 4


@pytest.mark.parametrize(
    ("puzzle", "pieces", "message"),
    [("W99", {}, "is no puzzle"), ("W01", {"5X": 1}, "is no shape"), ("W01", {"1": -1}, "whole number")],
)
def test_tilings_refuse_bad_input_at_the_call(puzzle, pieces, message):
    with pytest.raises(Malformed, match=message):
        engine.tilings(puzzle, pieces)


def accepted(state, kind, most):
    """Each set of placements that the engine accepts, with the position after it."""
    singles, found = engine.placements(state, 0), {}
    for size in range(most + 1):
        for chosen in combinations(singles, size):
            with suppress(Refusal):
                found[frozenset(chosen)], _ = engine.apply(state, 0, kind(chosen))
    return found


def small_position(state, rng, pieces):
    small = [card for card in WHITES[8:] if CARDS[card].recess.bit_count() <= 4]
    held = " ".join(rng.choices(["1", "2", "2", "3I", "3L", "4T"], k=pieces))
    return edited(state, supply=held, only=held, puzzles=rng.sample(small, 3))


@pytest.mark.parametrize("seed", range(6))
def test_master_choices_are_exactly_the_legal_masters(seed):
    state = small_position(game(), Random(seed), 4)
    choices = [frozenset(master.placements) for master in engine.master_choices(state, 0)]
    assert choices and Counter(choices) == Counter(list(accepted(state, Master, 3)))


def test_there_is_no_master_out_of_turn_or_twice_in_one():
    state = edited(game(), supply="1 1 1", puzzles=["W09", "W10"])
    assert not list(engine.master_choices(edited(state, 1, puzzles=["W11"]), 1))
    state, _ = engine.apply(state, 0, next(engine.master_choices(state, 0)))
    assert engine.placements(state, 0) and not list(engine.master_choices(state, 0))


@pytest.mark.parametrize("source", ["supply", "reserve"])
@pytest.mark.parametrize("seed", range(6))
def test_finish_choices_are_the_legal_touches_that_waste_no_piece(seed, source):
    last = idle_until(game(max_rounds=1, finishing_touches=source, unfinished_penalty=seed > 1), "finishing_touches")
    state = small_position(last, Random(seed), 3)
    legal = accepted(state, Finish, 3)

    def summary(placements):
        return tuple(sorted((each.puzzle, each.piece) for each in placements))

    thrifty = {
        summary(chosen)
        for chosen, after in legal.items()
        if all(each.puzzle in after.players[0].completed for each in chosen)
    }
    choices = list(engine.finish_choices(state, 0))
    assert all(frozenset(choice.placements) in legal for choice in choices)
    assert sorted(summary(choice.placements) for choice in choices) == sorted(thrifty)


@pytest.mark.parametrize("seed", range(20))
def test_best_finish_scores_as_much_as_any_choice(seed):
    rng = Random(seed)
    state = idle_until(game(max_rounds=1, unfinished_penalty=seed % 2 == 0), "finishing_touches")
    puzzles = [*rng.sample(WHITES[:21], 2), *rng.sample(["B09", "B13", "B14", "B15", "B17", "B20"], 2)]
    state = edited(state, supply=" ".join(rng.choices(SHAPES, k=7)), puzzles=puzzles)

    def score_after(finish):
        after = engine.apply(state, 0, finish)[0]
        return engine.score(after, 0), len(after.players[0].completed)

    assert score_after(engine.best_finish(state, 0)) == max(map(score_after, engine.finish_choices(state, 0)))


def test_there_are_no_finishing_touches_before_the_end():
    state = edited(game(), supply="2", puzzles=["W09"])
    assert not list(engine.finish_choices(state, 0))
    assert engine.best_finish(state, 0) == Finish()
