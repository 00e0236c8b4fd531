"""A function that gets a state for a view, or the reverse, accepts it or says what it needs."""

import inspect
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from projectl import engine, pictures
from projectl.bots import BUILT_IN, ask, play_turn
from projectl.engine import Master, Upgrade
from tests.support.positions import edited, game

STATE = edited(game(white=20), puzzles=["W24"])
VIEW = engine.public_view(STATE)
ARGUMENTS = {"seat": 0, "action": Upgrade("1"), "actions": [Upgrade("1")], "unseen": engine.unseen_cards(STATE)}


def functions_of(first):
    functions = filter(inspect.isfunction, (getattr(engine, name) for name in engine.__all__))
    return [each for each in functions if next(iter(inspect.signature(each).parameters)) == first]


def call(function, position):
    names = inspect.signature(function).parameters
    return function(position, **{name: value for name, value in ARGUMENTS.items() if name in names})


class Model:
    def to_dict(self):
        return VIEW


@pytest.mark.parametrize("function", [*functions_of("view"), engine.public_view])
def test_what_reads_a_view_accepts_a_state_or_the_sdks_game(function):
    assert call(function, STATE) == call(function, VIEW) == call(function, Model())
    with pytest.raises(TypeError, match="needs a State, its public view or the API's Game"):
        call(function, engine.to_snapshot(STATE))


@pytest.mark.parametrize(
    "function", [each for each in functions_of("state") + functions_of("snapshot") if each is not engine.public_view]
)
def test_what_needs_the_unseen_cards_says_how_to_get_them(function):
    with pytest.raises(TypeError, match=r"sample_state\(view\) makes"):
        call(function, VIEW)


def test_bots_accept_a_state_and_a_turn_needs_one():
    greedy = BUILT_IN["greedy"]()
    assert greedy.choose(STATE, 0) == ask(greedy, STATE, 0, "seed") == greedy.choose(VIEW, 0)
    with pytest.raises(TypeError, match="needs a State"):
        play_turn(greedy, VIEW, 0, "seed")


def test_tilings_accept_the_puzzle_of_a_view():
    me, shown = STATE.players[0], VIEW["players"][0]
    assert list(engine.tilings(shown["puzzles"][0], shown["supply"])) == list(engine.tilings(me.puzzles[0], me.supply))


def test_a_place_serves_as_a_placement():
    place = next(action for action in engine.legal_actions(STATE, 0) if action.type == "place")
    state, _ = engine.apply(STATE, 0, Master((place,)))
    assert state.players[0].puzzles[0].free == STATE.players[0].puzzles[0].free ^ place.mask


def test_a_state_prints_in_one_line_without_its_secrets():
    assert repr(STATE) == "<State: turns, round 1, main, to act [0], points [0, 0]>"


def test_a_state_draws_itself_in_a_notebook_though_the_engine_imports_no_pictures():
    assert ElementTree.fromstring(STATE._repr_svg_()).tag.endswith("svg")
    assert STATE._repr_svg_() == pictures.svg(VIEW)
    script = "import sys, projectl.engine; assert not {'projectl.pictures', 'PIL'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
