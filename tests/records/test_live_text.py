"""Actions as text in a running game, and the text that lists the legal ones."""

import re
from random import Random

import pytest

from projectl import engine
from projectl.bots import BUILT_IN, play_turn
from projectl.engine import Malformed, Place, Refusal, TakeBlind
from projectl.records import NotationError, position_text, text_to_record
from projectl.records.notation.legal import legal_instead
from projectl.records.notation.live import play_batch, read_action
from projectl.records.notation.terms import action_text
from projectl.records.replay import turned_up
from tests.support.games import with_other_secrets
from tests.support.marks import seeds
from tests.support.positions import edited, game


def moments(players, seed, bot="greedy", **options):
    """Each position of a game, with the seat that acts, its action and the effects."""
    state = engine.new_game(players, seed=seed, **options)
    while not state.is_over:
        seat = state.to_act[0]
        for action, after, effects in play_turn(BUILT_IN[bot](), state, seat, "seed"):
            yield state, seat, action, effects
            state = after


def offered(text):
    """Each action that the text spells out."""
    whole, *groups = text.partition("a|b):\n")[2].splitlines()
    yield from whole.split(" | ")
    for group in groups:
        if found := re.fullmatch(r"(swap \w+ for|(?:finish )?\w+ on \w+) ([\w|]+)(?: # \+\d+ more)?", group):
            yield from (f"{found[1]} {ending}" for ending in found[2].split("|"))


@pytest.mark.parametrize("seed", seeds(4))
def test_whatever_is_printed_as_a_move_plays_as_it_stands(seed):
    for state, seat, action, effects in moments([2, 1, 5, 3][seed], seed, rules={"pieces_per_shape": 6}):
        shown = turned_up(effects)
        drawn = shown[0] if isinstance(action, TakeBlind) else None
        as_in_a_record = " ".join([action_text(state, seat, action, drawn), *(f"+{x}" for x in shown if x != drawn)])
        for text in (
            action_text(state, seat, action),
            action_text(None, seat, action),
            f"{as_in_a_record} {{Why not}}",
        ):
            assert read_action(text, state, seat)[0] == action
        for text in re.split(", | or ", legal_instead(state, seat, action).removeprefix("Legal here: ").rstrip(".")):
            assert text.startswith("one of") or play_batch(state, seat, [text])


@pytest.mark.parametrize("seed", seeds(6))
def test_a_two_player_position_is_short_and_offers_what_is_legal(seed):
    for state, seat, _, _ in moments(2, seed, ["greedy", "novice"][seed % 2]):
        text, legal = position_text(state, seat), set(engine.legal_actions(state, seat))
        assert len(text) < 2_500
        if state.phase == "finishing_touches":
            assert action_text(state, seat, engine.best_finish(state, seat)) in text
            assert all(read_action(each, state, seat)[0].type == "finish" for each in offered(text))
            assert len(list(offered(text))) > bool(engine.placements(state, seat))
            continue
        read = {read_action(each, state, seat)[0] for each in offered(text)}
        left_out = sum(map(int, re.findall(r"\+(\d+) more", text)))
        assert read <= legal and len(read) + left_out == len(legal)
        assert {(x.piece, x.puzzle) for x in legal - read} <= {(x.piece, x.puzzle) for x in read if type(x) is Place}


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("then", ["dance", "pass", "4T on W01", "1 on {card}", "take {card}", "master 1 on {card} c3"])
def test_a_refused_batch_says_the_same_whatever_the_hidden_cards_are(players, then):
    def refusal(state, first, card):
        with pytest.raises((Malformed, Refusal)) as raised:
            play_batch(state, 0, [first, then.format(card=card)])
        return str(raised.value)

    state = game(players)
    for first in ("take W02", "blind" if players == 1 else "blind white"):
        card = turned_up(play_batch(state, 0, [first])[0].effects)[0]
        others = (with_other_secrets(state, Random(seed)) for seed in range(5))
        assert {refusal(other, first, card) for other in others} == {refusal(state, first, card)}


@pytest.mark.parametrize(
    ("batch", "kind", "words"),
    [
        (["take W09"], Refusal, "Legal here: take W01, take W02"),
        (["get 1", "dance"], Malformed, "actions.1: At column 1: Expected an action"),
        ([""], Malformed, "Legal here: take W01, blind white, recycle white, get 1 or"),
        (["blind"], Malformed, "Expected white, black or the card"),
        (["blind white B14"], Malformed, "This is a black card"),
        (["1 on W16"], Malformed, "Write b3, c3, b4"),
        (["get 1 get 1"], Malformed, "a comma before the next action"),
        (["get 1, get 1", "get 1, 1 on W09"], Refusal, "Your turn is over"),
        (["resign"], Malformed, "/resign"),
    ],
)
def test_an_error_says_what_would_have_been_legal(batch, kind, words):
    with pytest.raises(kind) as raised:
        play_batch(edited(game(), puzzles=["W16"]), 0, batch)
    assert words in str(raised.value)


def test_a_record_must_still_name_the_card_of_a_blind_take():
    with pytest.raises(NotationError, match="turns up 1 new white card"):
        text_to_record("Seats: a, b\nDeal: W1 W2 W3 W4 B1 B2 B3 B4\nblind white")


def test_a_remark_ends_with_its_line():
    assert len(play_batch(game(), 0, ["get 1 # +3 more\r\n\nget 1,\n# done"])) == 2
