from random import Random

import pytest

from projectl.engine import Finish, Pass, Place, Recycle, Refusal, Take, TakeBlind, Upgrade, apply, apply_batch
from tests.support.games import random_action, random_game, with_other_secrets
from tests.support.positions import edited, game, idle, play

ONE = Upgrade("1")


def verdict(state, actions, seat=0):
    try:
        apply_batch(state, seat, actions)
    except Refusal as refusal:
        return refusal.code, refusal.action_index, refusal.detail
    return None


def test_a_batch_gives_the_position_after_each_action():
    actions = [Take("W01"), Place("W01", "1", ((1, 1),)), ONE]
    states = [state for state, _ in apply_batch(game(), 0, actions)]
    assert states == [play(game(), *actions[:count]) for count in (1, 2, 3)]


def test_a_refusal_names_the_action_at_fault():
    assert verdict(game(), [ONE, ONE, Upgrade("4T")])[:2] == ("invalid_upgrade", 2)


def test_a_batch_ends_with_its_turn_even_if_the_same_seat_is_next():
    assert verdict(play(game(1), ONE, ONE), [ONE, ONE])[:2] == ("not_your_turn", 1)
    assert verdict(play(idle(game(max_rounds=1)), ONE, ONE), [ONE, Finish()], seat=1)[:2] == ("not_your_turn", 1)


@pytest.mark.parametrize(
    ("first", "guess", "code"),
    [
        (Take("W01"), Take, "puzzle_not_available"),
        (TakeBlind("white"), lambda card: Place(card, "1", ((2, 2),)), "puzzle_not_yours"),
        (Take("W01"), lambda card: Recycle("white", (card, "W02", "W03", "W04")), "invalid_order"),
    ],
)
def test_a_right_guess_at_a_hidden_card_is_refused_like_a_wrong_one(first, guess, code):
    assert play(game(), first, guess("W05")).players[0].actions_left == 1
    right, wrong = verdict(game(), [first, guess("W05")]), verdict(game(), [first, guess("W06")])
    assert right == wrong and right[:2] == (code, 1)


def test_a_pass_cannot_probe_whether_a_piece_fits_a_card_drawn_blind():
    def stuck(top):
        state = game(recycle=False)
        state = state._replace(market=state.market._replace(decks=(top, state.market.decks[1])))
        return edited(state, supply="4T", only="", puzzles=["W22", "W23", "W24"])

    deck = game().market.decks[0]
    fits, too_small = stuck(deck._replace(unseen=("W32",))), stuck(deck._replace(unseen=("W09",)))
    assert play(too_small, TakeBlind("white"), Pass()).players[0].actions_left == 1
    assert verdict(fits, [TakeBlind("white"), Pass()]) == verdict(too_small, [TakeBlind("white"), Pass()])


def peeking_batch(state, seat, rng):
    """Actions of a player who sees the decks, some replaced by actions that may be illegal."""
    actions = []
    while len(actions) < 3 and seat in state.to_act:
        actions.append(random_action(state, seat, rng))
        state, _ = apply(state, seat, actions[-1])
    if rng.random() < 0.4:
        actions[-1] = rng.choice([Pass(), Upgrade("4T"), Recycle("black"), TakeBlind("black"), actions[0]])
    return actions


def test_the_verdict_on_a_batch_never_depends_on_unseen_cards():
    rng, codes = Random(1), set()
    for seed in range(60):
        for state in random_game(seed).states[:-1:2]:
            seat = rng.choice(state.to_act)
            actions = peeking_batch(state, seat, rng)
            answer = verdict(state, actions, seat)
            assert verdict(with_other_secrets(state, rng), actions, seat) == answer
            codes.add(answer and answer[0])
    assert codes >= {None, "puzzle_not_available", "puzzle_not_yours", "invalid_order", "action_not_allowed"}
