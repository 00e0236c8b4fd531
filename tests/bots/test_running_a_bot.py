import sys
from types import SimpleNamespace

import pytest

from projectl import engine
from projectl.bots import BUILT_IN, Bot, BotNotLoaded, ask, load_bot, play_turn
from projectl.bots.runner import ask_with_comment
from projectl.bots.spec import parse_spec
from projectl.engine import Malformed, Refusal, Resign, Take, Timeout, Upgrade


class Says:
    """A plain class, not a `Bot`."""

    def __init__(self, answer):
        self.answer = answer

    def choose(self, view, seat):
        view["players"].clear()
        return self.answer


class Dice(Bot):
    def __init__(self):
        self.rolls = []

    def choose(self, view, seat):
        self.rolls.append(self.random.random())
        return engine.legal_actions(engine.sample_state(view), seat)[-1]


@pytest.mark.parametrize("players", [1, 2, 5])
@pytest.mark.parametrize(
    "answer", [Upgrade("1"), (Upgrade("1"), "why"), {"type": "upgrade", "take": "1", "comment": "why"}]
)
def test_a_turn_is_three_actions_each_from_a_fresh_view(players, answer):
    steps = play_turn(Says(answer), engine.new_game(players), 0, "seed")
    assert [action for action, _, _ in steps] == [Upgrade("1")] * 3
    assert [state.players[0].supply["1"] for _, state, _ in steps] == [2, 3, 4]


def test_a_turn_ends_with_a_resignation():
    ((action, state, _),) = play_turn(Says(Resign()), engine.new_game(3), 0, "seed")
    assert (action, state.to_act) == (Resign(), (1,))


def test_a_seat_that_is_not_to_act_is_not_asked():
    assert play_turn(Says(None), engine.new_game(2), 1, "seed") == []


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        (None, Malformed, "must return an action"),
        ({"type": "dance"}, Malformed, "type"),
        ((Upgrade("1"), 7), Malformed, "comment: Must be a string"),
        (Take("B99"), Refusal, "puzzle_not_available"),
        (Timeout(), Refusal, "Only the clock"),
        ({"type": "timeout"}, Refusal, "Only the clock"),
    ],
)
def test_a_wrong_answer_is_raised_with_its_cause(answer, error, message):
    with pytest.raises(error, match=message):
        play_turn(Says(answer), engine.new_game(2), 0, "seed")


def rolls_of(seed, deal):
    bot, state = Dice(), engine.new_game(5, seed=deal, mode="line_clear", rules={"max_rounds": 2})
    while not state.is_over:
        _, state, _ = play_turn(bot, state, state.to_act[0], seed)[-1]
    return bot.rolls


def test_a_bots_chance_follows_from_its_seed_and_never_from_the_deal():
    rolls = rolls_of("a", deal=1)
    assert len(set(rolls)) == len(rolls)
    assert rolls == rolls_of("a", deal=2)
    assert not set(rolls) & set(rolls_of("b", deal=1))


def test_one_action_can_be_asked_for_from_a_view_with_more_fields():
    view = engine.public_view(engine.new_game(2))
    for kind in BUILT_IN.values():
        assert ask(kind(), view | {"id": "game", "markers": None}, 0, "s") == ask(kind(), view, 0, "s")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield tmp_path
    sys.modules.pop("my_own_bot", None)


PLAYS = "class Mine:\n    def choose(self, view, seat): ...\n"


def test_a_bot_loads_by_name_module_or_file(folder):
    (folder / "my_own_bot.py").write_text(PLAYS)
    (folder / "a b").mkdir()
    (folder / "a b" / "random.py").write_text("import random\nassert random.Random\n" + PLAYS, encoding="utf-8-sig")
    assert load_bot("greedy") is BUILT_IN["greedy"]
    assert load_bot("my_own_bot:Mine").__module__ == "my_own_bot"
    assert load_bot("a b/random.py:Mine") is load_bot(f"{folder}/a b/random.py:Mine")


def test_two_loaded_bots_each_get_their_own_helpers(folder):
    for version in ("old", "new"):
        (folder / version / "parts").mkdir(parents=True)
        (folder / version / "parts" / "style.py").write_text(f"VERSION = {version!r}")
        (folder / version / "bot.py").write_text(f"from parts import style\n{PLAYS}    version = style.VERSION")
    assert [load_bot(f"{version}/bot.py:Mine").version for version in ("old", "new", "old")] == ["old", "new", "old"]


@pytest.mark.parametrize(
    ("text", "target", "parameters", "name"),
    [
        ("my.py:Search,depth=4,name=deep", "my.py:Search", {"depth": 4}, "deep"),
        ("a,b=c/it's.py:A,name=007", "a,b=c/it's.py:A", {}, "007"),
        ("m:A,w=[1,2.5], x=True,y=null,z=3rd,name=12", "m:A", {"w": [1, 2.5], "x": True, "y": None, "z": "3rd"}, "12"),
        ('m:A,path=a:b/c.pt,text="1,x=2"', "m:A", {"path": "a:b/c.pt", "text": "1,x=2"}, None),
        ("cmd:./bot --sizes 1,2 'a,b=1',depth=2,name=c", "cmd:./bot --sizes 1,2 'a,b=1'", {"depth": 2}, "c"),
    ],
)
def test_parameters_and_a_name_follow_the_bot(text, target, parameters, name):
    assert parse_spec(text) == (target, parameters, name or text)


@pytest.mark.parametrize(
    ("spec", "source", "message"),
    [
        ("gready", "", "Use random, novice, .*module:Class"),
        ("bot.py", PLAYS, "path/to/file.py:Class"),
        ("absent.py:Mine", "", "There is no file"),
        ("absent_module:Mine", "", "No module named"),
        ("bot.py:Yours", PLAYS, "has no class Yours. Use Mine."),
        ("bot.py:Mine", "class Mine: ...", "Give it a method choose"),
        ("bot.py:Mine", "from projectl.bots import Bot\nclass Mine(Bot): ...", "Give it a method choose"),
        ("bot.py:Mine", PLAYS + "    def __init__(self, depth): ...", "Give depth a default"),
        ("bot.py:Mine,depth=1", PLAYS, "has no parameter depth. It takes name"),
        ("bot.py:Mine,depth", PLAYS, "is no parameter. Write ,NAME=VALUE"),
        ("bot.py:Mine,a=1,a=2", PLAYS, "gives a twice"),
        ("greedy,name=", "", "empty name"),
        ("expert,budget=0", "", "budget must be a number above 0"),
        ("cmd:node 'bot.mjs", "", "No closing quotation"),
        ("cmd:node bot.mjs", "", "is a program"),
        ("bot.py:Mine", "def (", r"SyntaxError.*line 1"),
        ("bot.py:Mine", "raise ValueError('two\\nlines')", "ValueError: two lines"),
        ("bot.py:Mine", "raise SystemExit(3)", "SystemExit"),
    ],
)
def test_a_bot_that_cannot_load_gets_one_line_with_the_cause(folder, spec, source, message):
    (folder / "bot.py").write_text(source)
    for _attempt in range(2):
        with pytest.raises(BotNotLoaded, match=message) as caught:
            load_bot(spec)
        assert "\n" not in str(caught.value)


def test_a_bot_may_answer_with_one_action_as_text():
    def answer(text):
        bot = SimpleNamespace(choose=lambda view, seat: text)
        return ask_with_comment(bot, engine.public_view(engine.new_game(2, seed=1)), 0, "seed")

    assert (
        answer("swap 2 for 3L {Bigger.}") == answer(("swap 2 3l", "Bigger.")) == (engine.Upgrade("3L", "2"), "Bigger.")
    )
    with pytest.raises(engine.Malformed, match="one action alone"):
        answer("get 1, get 1")
    with pytest.raises(engine.Refusal, match="Legal here: get 1"):
        answer("get 4T")
