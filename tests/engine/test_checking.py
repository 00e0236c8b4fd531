"""Views that no game could have."""

import copy
from functools import reduce
from operator import getitem
from random import Random

import pytest

from projectl import engine, pictures
from projectl.analysis import analyse
from projectl.engine import Malformed, Place, Take
from projectl.engine.lowlevel import checked_view
from tests.support.games import random_game
from tests.support.marks import seeds
from tests.support.positions import game, play

VIEW = engine.public_view(play(game(), Take("W01"), Place("W01", "1", ((1, 1),))))
GONE = "(gone)"


def changed(view, path, value):
    view = copy.deepcopy(view)
    *parents, last = (int(key) if key.isdecimal() else key for key in path.split("."))
    holder = reduce(getitem, parents, view)
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return view


@pytest.mark.parametrize(
    "use", [engine.sample_state, engine.draw_position, pictures.svg, lambda view: analyse(view, 0)]
)
@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ("rows.white.0", "W99", "rows.white.0: This game has no card 'W99'"),
        ("rows.white.0", "W01", "W01 is at players.0.puzzles.0.id too"),
        ("rows.white.0", "B12", "no white card"),
        ("rows.black", ["B01"], "Must have 4 items"),
        ("decks.black", 17, "17 unseen black cards"),
        ("rows", GONE, "rows: It is missing"),
        ("players.0.touches", 1, "touches: Must be a whole number from 0 to 0"),
        ("players.0.name", 99, "name: Must be a text"),
        ("reserve", GONE, "reserve: It is missing"),
        ("reserve.4T", -1, "reserve.4T: Must be a whole number from 0 to 15"),
        ("players.1.supply", {"4T": 1}, "16 of 4T"),
        ("players.1.supply", {"5X": 1}, "no shape"),
        ("players.1.actions_left", 3, "to_act"),
        ("players.0.points", 7, "worth 0"),
        ("players.0.puzzles.0.placed.0.cells", [[0, 0]], "outside the recess"),
        ("players.0.puzzles.0.placed.0.piece", "2", "do not form a 2"),
        ("players.0.puzzles", [{"id": f"W1{n}", "placed": []} for n in range(5)], "0 to 4 items"),
        ("phase", "over", "phase"),
        ("mode", "chess", "no mode"),
        ("rules.refill", "never", "rules.refill"),
    ],
    ids=str,
)
def test_an_impossible_view_is_refused_with_what_is_wrong(use, path, value, says):
    with pytest.raises(Malformed, match=says):
        use(changed(VIEW, path, value))


def paths_in(node, path=()):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield (*path, key)
        yield from paths_in(node[key], (*path, key))


@pytest.mark.parametrize("seed", seeds(20))
def test_every_real_view_passes_and_a_damaged_one_is_refused_or_usable(seed):
    chance, views = Random(seed), [*map(engine.public_view, random_game(seed, leaving=0.01).states[:150])]
    assert all(checked_view(view) is view for view in views)
    for _ in range(60):
        view = copy.deepcopy(chance.choice([views[-1], *views]))
        *parents, last = chance.choice([path for path in paths_in(view) if path != ("rows",)])
        holder = reduce(getitem, parents, view)
        holder[last] = chance.choice([None, -1, 0, 2, 99, "W05", "x", [], {}, [[]], 1.5, True])
        if chance.random() < 0.3:
            del holder[last]
        try:
            state = engine.sample_state(view)
        except Malformed:
            continue
        assert engine.draw_position(view) and pictures.svg(view)
        assert all(engine.apply(state, seat, engine.legal_actions(state, seat)[0]) for seat in state.to_act)
