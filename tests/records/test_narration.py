import pytest

from projectl.engine import Finish, Master, Pass, Placement, Recycle, Resign, Take, TakeBlind, Timeout, Upgrade, apply
from projectl.records import Step
from projectl.records.narration import narrate
from tests.support.positions import edited, game, idle_until, play

ONE = Upgrade("1")
WHOLE_W22 = (Placement("W22", "2", ((2, 2), (3, 2))),)
TOUCHES = edited(idle_until(game(max_rounds=1), "finishing_touches"), supply="2", puzzles=["W22"])


@pytest.mark.parametrize(
    ("state", "action", "words"),
    [
        (game(black=5), Take("B01"), "takes B01; B05 is dealt; the end is triggered"),
        (game(), TakeBlind("white"), "takes blind; draws W05"),
        (game(), Recycle("black"), "recycles the black row; B05 B06 B07 B08 are dealt"),
        (game(), Upgrade("3I", give="2"), "swaps a 2 for a 3I"),
        (play(game(1), ONE, ONE), ONE, "takes a 1; the opponent takes nothing"),
        (edited(game(), puzzles=["W22"]), Master(WHOLE_W22), "uses Master: a 2 on W22; completes W22 and gets a 2"),
        (TOUCHES, Finish(WHOLE_W22), "finishes with a 2 on W22; completes W22"),
        (TOUCHES, Finish(), "finishes with no touches"),
        (game(may_pass=True), Pass(), "passes"),
        (game(), Resign(), "resigns"),
        (game(), Timeout(), "runs out of time"),
    ],
)
def test_a_ply_is_told_with_what_came_of_it(state, action, words):
    assert narrate(Step(0, action, *apply(state, 0, action))) == words
