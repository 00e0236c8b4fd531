import re
from random import Random

import pytest
from click.testing import CliRunner

from projectl import analysis, engine
from projectl.analysis import Turn
from projectl.analysis.format import mark_for
from projectl.analysis.reasons import reason_for
from projectl.engine import Finish, Pass, Place, Recycle, Resign, Take, TakeBlind, Timeout, Upgrade
from projectl.engine.lowlevel import seen_cards
from projectl.records import RecordSeat, Replay, Step, record_to_text
from projectl.records.replay import turned_up
from tests.support.games import random_game, with_other_secrets
from tests.support.positions import edited, game, idle_until

pytestmark = pytest.mark.timeout(900)  # The first test may have to compile.

ONE = Upgrade("1")
WASTED = (Upgrade("2", "1"), Upgrade("1", "2"), Recycle("white"))


def replay_of(first, *moves):
    """A move is an action of the first seat to act, or a seat and its action."""
    state, steps = first, []
    for move in moves:
        seat, action = move if isinstance(move, tuple) else (state.to_act[0], move)
        state, effects = engine.apply(state, seat, action)
        steps.append(Step(seat, action, state, effects))
    return Replay([RecordSeat("name", None)] * len(first.players), {}, True, first, steps)


def review_of(first, *moves):
    return analysis.review(replay_of(first, *moves), level=1)


@pytest.mark.parametrize("seed", range(16))
def test_a_game_of_any_mode_gets_a_sound_review(seed):
    played = random_game(seed, leaving=0.01)
    plies = min(len(played.steps), 70)
    states, review = played.states, analysis.review(played.record(plies), level=1)
    covered = []
    for turn in review["turns"]:
        seat, state = turn["seat"], states[turn["from_ply"]]
        covered += [ply for ply in range(turn["from_ply"], turn["to_ply"]) if played.steps[ply].seat == seat]
        for action in turn["best"]:
            state, _ = engine.apply(state, seat, engine.action_from_json(action))
        assert turn["loss"] >= 0
        assert (turn["mark"] is not None) == (turn["loss"] >= 2.25 or turn["win_loss"] >= 0.05)
        assert set(re.findall(r"[WB]\d\d", str(turn["best"]))) <= seen_cards(states[turn["from_ply"]])
        assert (
            bool(turn["reason"]) == bool(turn["better"]) == (turn["loss"] + turn["unpunished"] + turn["win_loss"] > 0)
        )
        if better := turn["better"]:
            state = states[better["from_ply"]]
            assert set(re.findall(r"[WB]\d\d", str(better["actions"]))) <= seen_cards(state)
            engine.apply_batch(state, seat, [*map(engine.action_from_json, better["actions"])])
            assert not re.search(r"-\d|  | ,", turn["reason"]) and re.search(
                r"point|cell|end|win chance", turn["reason"]
            )
        chances, players = turn["win_chances"], states[turn["to_ply"]].players
        assert all(0 <= chance <= (not player.out) for chance, player in zip(chances, players, strict=True))
        assert len(players) == 1 or sum(chances) == pytest.approx(1, abs=0.005)
    assert sorted(covered) == list(range(plies))
    assert review["status"] == "finished"
    assert [seat["seat"] for seat in review["seats"]] == list(range(len(played.first.players)))


def test_turns_reviewed_one_by_one_in_any_order_make_the_same_review():
    played = random_game(1, leaving=0, players=2, rules={"max_rounds": 3})
    replay = replay_of(played.first, *((step.seat, step.action) for step in played.steps))
    turns = [analysis.review_turn(replay, turn, level=1) for turn in reversed(analysis.turns_of(replay))][::-1]
    whole = analysis.review(record_to_text(played.record()), level=1)
    assert whole == {"status": "finished", "turns": turns, "seats": analysis.summarise(turns, 2)}


def test_a_wasted_turn_is_marked_and_the_better_turn_loses_nothing():
    first = edited(game(white=20), supply="1 2 2 3I 4O", puzzles=["W22", "W27", "W31"])
    [wasted] = review_of(first, *WASTED)["turns"]
    assert wasted["mark"] in ("mistake", "blunder") and wasted["loss"] > 3
    assert wasted["best"][0]["type"] in ("take", "take_blind", "place", "master")
    assert "master" in [action["type"] for action in wasted["best"]] or wasted["best"][-1]["type"] == "take_blind"
    [better] = review_of(first, engine.action_from_json(wasted["best"][0]))["turns"]
    assert better["loss"] < 0.3


def test_the_loss_of_a_last_turn_is_counted_exactly():
    """B13 is worth 3 points if the two pieces go in. Left to Finishing Touches they cost 2."""
    tiling = next(engine.tilings("B13", dict.fromkeys(engine.SHAPES, 2)))
    rules = {"max_rounds": 1, "may_pass": True}
    first = edited(game(**rules), 1, supply=" ".join(each.piece for each in tiling), puzzles=["B13"])
    first = edited(first, rows={"white": [None] * 4, "black": [None] * 4})
    first = replay_of(first, *[Pass()] * 3).state
    [turn] = review_of(first, *[Pass()] * 3)["turns"]
    assert turn["loss"] == 2
    assert turn["reason"].startswith("The better turn completes B13 in this turn, for 3 points and the piece 2")


@pytest.mark.parametrize("last", [Take("W02"), TakeBlind("black"), Recycle("black")])
def test_the_cards_that_came_up_do_not_change_the_verdict(last):
    others = [with_other_secrets(game(), Random(seed)) for seed in range(3)]
    turns = [review_of(first, ONE, ONE, last)["turns"][0] for first in others]
    assert len({str(engine.public_view(replay_of(first, last).state)) for first in others}) > 1
    assert all((turn["loss"], turn["best"]) == (turns[0]["loss"], turns[0]["best"]) for turn in turns)


def test_missed_finishing_touches_lose_what_they_would_have_gained():
    first = idle_until(game(max_rounds=1), "finishing_touches")
    review = review_of(edited(first, supply="1 2", puzzles=["W09"]), Finish(), Finish())
    missed, fine = review["turns"]
    assert (missed["loss"], missed["mark"], fine["loss"]) == (1, "blunder", 0)
    assert [each["piece"] for each in missed["best"][0]["placements"]] == ["2"]
    assert fine["win_chances"] == [0, 1]
    assert missed["reason"] == "The better Finishing Touches complete W09, and score 1 point more."
    assert [(seat["mean_loss"], seat["blunders"], seat["worst_turn"], seat["luck"]) for seat in review["seats"]] == [
        (1, 1, 0, 0),
        (0, 0, None, 0),
    ]


def test_finishing_touches_that_lose_only_the_tie_break_are_a_blunder():
    text = """Seats: Ann, Bob\nRules: max_rounds=1\nDeal: W09 W10 W11 W22 B13 B02 B17 B09
        take W09 +W30, get 1, get 1\ntake W10 +W31, swap 1 for 2, swap 2 for 1\nAnn: finish\nBob: finish"""
    *_, before, turn = analysis.review(text, level=1)["turns"]
    assert (before["win_chances"], turn["loss"], turn["win_loss"], turn["mark"]) == ([0, 1], 0, 1, "blunder")
    assert turn["reason"].endswith("but complete W10, and so win the tie-break.")


def test_a_summary_counts_the_marks_that_the_losses_earn():
    losses = [2.24, 2.25, 2.5, 2.99, 4, 3, 3.99]
    turns = [{"seat": 0, "loss": loss, "mark": mark_for(loss), "best": [{"type": "pass"}]} for loss in losses]
    [summary] = analysis.summarise(turns, 1)
    assert list(summary.values()) == [0, 7, 3, 3, 2, 1, 4, None]
    assert [mark_for(0, lost) for lost in (0.049, 0.05, 0.1, 0.15)] == [None, "inaccuracy", "mistake", "blunder"]


def test_leaving_is_not_judged_but_moves_the_chances():
    review = review_of(game(3), ONE, (2, Resign()), ONE, ONE, ONE, Timeout())
    spans = [(turn["seat"], turn["from_ply"], turn["to_ply"]) for turn in review["turns"]]
    assert spans == [(2, 1, 2), (0, 0, 4), (1, 4, 6)]
    resigned, _, timed_out = review["turns"]
    assert (resigned["loss"], resigned["best"], resigned["win_chances"][2]) == (0, [], 0)
    assert timed_out["win_chances"] == [1, 0, 0]
    assert [seat["turns"] for seat in review["seats"]] == [1, 1, 0]


def test_the_turns_of_line_clear_overlap():
    replay = replay_of(game(5, black=20), (0, ONE), (2, ONE), (2, ONE), (0, ONE), (2, ONE), (0, ONE), (3, ONE))
    assert analysis.turns_of(replay) == [Turn(2, 1, 5), Turn(0, 0, 6), Turn(3, 6, 7)]


def test_a_chosen_reward_can_be_used_in_the_same_turn():
    first = edited(game(), supply="2", puzzles=["W22", "W27"], reserve={"2": 0})
    [fill], [bent] = engine.tilings("W22", {"2": 1}), engine.tilings("W27", {"3I": 1})
    complete = Place("W22", "2", fill[0].cells, (("W22", "1"),))
    [turn] = review_of(first, complete, Place("W27", "1", bent[0].cells[:1]), ONE)["turns"]
    assert turn["loss"] > 0


def test_a_game_without_a_ply_has_no_turns():
    review = review_of(game())
    assert review["turns"] == []
    assert [seat["worst_turn"] for seat in review["seats"]] == [None, None]


def test_a_puzzle_taken_in_the_last_turn_is_explained_by_its_penalty():
    [turn] = review_of(game(max_rounds=1), Take("B01"), ONE, ONE)["turns"]
    assert turn["better"]["cause"] == "penalty"
    assert "avoids a penalty of 5 points by not leaving B01 unfinished" in turn["reason"]


def test_a_puzzle_that_both_pass_over_is_not_charged_to_each_in_full():
    header = "Seats: a, b\nDeal: W11 W03 W22 W08 B14 B02 B17 B09\n"
    [alone] = analysis.review(header + "get 1, get 1, get 1", level=1)["turns"]
    first, second = analysis.review(header + "get 1, get 1, get 1\n" * 2, level=1)["turns"]
    assert alone["unpunished"] == 0 < first["unpunished"] == second["unpunished"]
    assert first["loss"] + first["unpunished"] == pytest.approx(alone["loss"], abs=0.011)
    assert first["win_loss"] == alone["win_loss"]


def test_wasted_actions_are_charged_in_full_even_if_the_rival_wastes_its_own():
    turns = review_of(game(may_pass=True), *[Pass()] * 18)["turns"]
    assert all(turn["loss"] > 1 for turn in turns)


@pytest.mark.parametrize("take", [Take("W02"), TakeBlind("black")])
def test_luck_adds_up_to_zero_over_the_cards_that_could_come_and_over_the_seats(take):
    from projectl.analysis.turn_review import turn_luck

    found = {}
    for seed in range(300):
        replay = replay_of(with_other_secrets(game(), Random(seed)), take)
        if (card := turned_up(replay.steps[0].effects)[0]) not in found:
            found[card] = turn_luck(replay, Turn(0, 0, 1), 0)
    own, other = zip(*found.values(), strict=True)
    assert len(found) in (28, 16) and max(own) > 0.2 and sum(own) == pytest.approx(0, abs=0.1)
    assert list(other) == pytest.approx([-each for each in own], abs=0.011)


def test_the_benchmark_of_the_review_runs():
    from benchmarks.analysis import main

    result = CliRunner().invoke(main, ["calibration", "luck", "--games", "3"], catch_exceptions=False)
    assert "cases, said" in result.output and "of the variance explained" in result.output


def test_a_reason_names_a_needless_card_or_a_puzzle_that_is_nearly_done():
    start = edited(game(), supply="1 1", puzzles=["W22"])
    nearly = engine.apply(start, 0, next(each for each in engine.legal_actions(start, 0) if each.type == "place"))[0]
    burdened = engine.apply(start, 0, Take("B01"))[0]
    assert reason_for(start, 0, nearly, [burdened], 2.0).sentence == (
        "The better turn does not take B01, with 16 cells to fill, and leaves W22 one piece from completion, "
        "for 0 points and the piece 2, which comes to about 2.0 points in all."
    )
