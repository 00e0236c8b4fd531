"""`--luck` is a control variate: it must average zero, and follow the lead."""

import os
import subprocess
from pathlib import Path
from random import Random

import numpy as np
import pytest

from projectl.arena import Schedule
from projectl.arena.local.game_luck import game_luck
from projectl.engine import CARDS, Recycle, Resign, Take, TakeBlind, Upgrade, apply, new_game
from projectl.engine.lowlevel import box, seen_cards
from projectl.records import read_record
from projectl.search.luck import luck_of, opening_luck
from tests.support.matches import SHORT, arena, arena_command, records_in, report
from tests.support.processes import REPO, environment


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_decks_from(state, cards):
    """The unseen cards are the first of their colours in `cards`."""
    seen = seen_cards(state)
    coming = {
        color: iter([card for card in cards if CARDS[card].color == color and card not in seen])
        for color in ("white", "black")
    }
    decks = [
        deck._replace(unseen=tuple(next(coming[CARDS[card].color]) for card in deck.unseen))
        for deck in state.market.decks
    ]
    return state._replace(market=state.market._replace(decks=tuple(decks)))


def all_cards(state):
    return [*box("white", len(state.players)), *box("black", len(state.players))]


def luck(state, action, seed="s"):
    seat = state.to_act[0]
    return luck_of(state, seat, action, apply(state, seat, action)[0], seed)


def after(state, *actions):
    for action in actions:
        state, _ = apply(state, state.to_act[0], action(state))
    return state


def take_first(state):
    return Take(next(card for card in state.market.rows[0] if card))


def take_black(state):
    return Take(state.market.rows[1][0])


@pytest.mark.parametrize(
    ("players", "action"),
    [(1, take_first), (2, take_black), (4, lambda state: TakeBlind("black")), (5, take_first)],
)
def test_over_every_card_that_could_come_luck_adds_up_to_exactly_zero(players, action):
    state = new_game(players, seed=1)
    drawn = next(new for new in seen_cards(after(state, action)) - seen_cards(state))
    pool = [card for card in box(CARDS[drawn].color, players) if card not in seen_cards(state)]
    deals = [with_decks_from(state, dict.fromkeys([card, *all_cards(state)])) for card in pool]
    found = np.array([luck(deal, action(state), seed=card) for card, deal in zip(pool, deals, strict=True)])
    assert found.std() > 0.02 and found.sum(axis=0) == pytest.approx(0, abs=1e-9)
    assert players == 1 or found.sum(axis=1) == pytest.approx(0, abs=1e-9)


def assert_averages_zero(found):
    found = np.array(found)
    assert found.std() > 0.02
    assert (abs(found.mean(axis=0)) <= 3 * found.std(axis=0) / len(found) ** 0.5).all()


LATE_REFILL = {"rules": {"refill": "end_of_turn"}}


@pytest.mark.parametrize(
    ("state", "action"),
    [
        (new_game(2, seed=1), Recycle("black")),
        (after(new_game(2, seed=1, **LATE_REFILL), take_first, take_black), Upgrade("1")),
        (after(new_game(3, seed=1, **LATE_REFILL), take_first, take_black), Resign()),
    ],
)
def test_the_luck_of_several_cards_at_once_averages_zero(state, action):
    chance, cards = Random(1), all_cards(state)
    assert_averages_zero(
        [luck(with_decks_from(state, chance.sample(cards, len(cards))), action, str(each)) for each in range(150)]
    )


def test_the_luck_of_a_solo_opening_averages_zero():
    assert_averages_zero([opening_luck(new_game(1, seed=each), str(each)) for each in range(60)])


def test_luck_does_not_depend_on_the_cards_that_stay_unseen():
    state = new_game(2, seed=1)
    top, cards = state.market.decks[0].unseen[0], all_cards(state)
    one, other = (with_decks_from(state, dict.fromkeys([top, *rest])) for rest in (cards, cards[::-1]))
    assert one != other and luck(one, take_first(state)).tolist() == luck(other, take_first(state)).tolist()


def untimed(result):
    return result | {"standings": [row | {"seconds_per_turn": None} for row in result["standings"]]}


@pytest.mark.parametrize("seats", [1, 3])
def test_a_match_that_is_resumed_with_luck_has_each_bot_s_lead_less_the_luck_in_its_games(seats):
    match = ("greedy", "novice", "cmd:no-such-program", "--players", str(seats), "--games", "6", *SHORT)
    assert "adjusted_lead" not in report(*match, "--records", "out")["standings"][0]
    rows = report(*match, "--records", "out", "--resume", "--luck")["standings"]
    leads, lucks = {row["name"]: [] for row in rows}, {row["name"]: [] for row in rows}
    for number, record in enumerate(records_in("out")):
        replay, scores = read_record(record), record["result"]["scores"]
        found = game_luck(replay.first, replay.steps, Schedule(3, seats, 6, "1").pairing(number).deal_seed)
        for seat, (name, _) in enumerate(replay.seats):
            rivals = scores[:seat] + scores[seat + 1 :] or [record["result"]["opponent_score"]]
            leads[name].append(scores[seat] - np.mean(rivals))
            lucks[name].append(found[seat])
    for row in rows:
        assert row["lead"] == pytest.approx(np.mean(leads[row["name"]]), abs=0.001)
        assert row["lead"] - row["adjusted_lead"] == pytest.approx(np.mean(lucks[row["name"]]), abs=0.002)
        assert row["adjusted_lead_low"] < row["adjusted_lead"] < row["adjusted_lead_high"]


def test_games_played_now_and_games_read_back_give_the_same_luck_and_verdict():
    match = ("greedy", "random", "--luck", "--sprt-bounds", "0,200", "--records", "out", *SHORT)
    whole = report(*match)
    assert whole["sprt"] == {"stronger": "greedy", "bounds": [0, 200], "verdict": "passed"}
    assert untimed(report(*match, "--resume")) == untimed(whole)
    assert f"{whole['standings'][0]['adjusted_lead']:+.2f}" in arena(*match, "--resume").stdout.splitlines()[7]


def test_without_the_extra_the_arena_says_what_to_install(tmp_path):
    Path("sitecustomize.py").write_text("import sys; sys.modules['numba'] = sys.modules['numpy'] = None")
    command = arena_command("greedy", "random", "--luck")
    path = os.pathsep.join([str(tmp_path), str(REPO / "service")])
    done = subprocess.run(command, capture_output=True, text=True, env=environment({"PYTHONPATH": path}))
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == 'Error: --luck needs Numba and NumPy. Run: pip install "projectl[sim]"\n'
