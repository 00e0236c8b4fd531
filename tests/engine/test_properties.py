"""What holds in every position of random games, over all modes, player counts, presets and options."""

import json
import pickle
from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from projectl import engine
from projectl.engine import CARDS, SHAPES, Finish, Master, Pass, Place, Recycle, Refusal, Take, TakeBlind, Upgrade
from projectl.engine.render import draw_position
from tests.support import oracle
from tests.support.games import random_game, with_other_secrets

CARD_AND_PIECE_ACTIONS = [
    Pass(),
    Finish(),
    *map(Take, CARDS),
    *map(TakeBlind, (None, "white", "black")),
    *map(Recycle, ("white", "black")),
    *(Upgrade(take, give) for take, give in product(SHAPES, (None, *SHAPES))),
]


@pytest.fixture(scope="module")
def games(pytestconfig):
    return [random_game(seed, leaving=0.006) for seed in range(50 if pytestconfig.option.quick else 150)]


def positions(games, every=1):
    """Positions with their views."""
    states = [state for game in games for state in game.states]
    return ((state, engine.public_view(state)) for state in states[::every])


@cache
def places_anywhere(card):
    return [Place(card, *piece) for piece in oracle.pieces_within(tuple(product(range(5), repeat=2)))]


def accepted(state, seat, action):
    try:
        engine.apply(state, seat, action)
    except Refusal:
        return False
    return True


@pytest.mark.slow
def test_the_random_games_reach_every_part_of_the_rules(games):
    steps = [step for game in games for step in game.steps]
    assert len({step.action.type for step in steps}) == 10
    assert len({effect["type"] for step in steps for effect in step.effects}) == 6
    assert len({(game.first.setup.mode.name, game.first.setup.players) for game in games}) == 8
    assert {engine.result(game.states[-1])["reason"] for game in games} == {"deck_empty", "round_limit", "forfeit"}
    assert any(getattr(step.action, "rewards", ()) for step in steps)
    assert any(isinstance(step.action, Finish) and step.effects for step in steps)


def test_pieces_and_cards_are_conserved(games):
    for game in games:
        dealt = sorted(game.deal["white"] + game.deal["black"])
        for state, view in positions([game]):
            pieces = Counter(view["reserve"])
            piles = [*view["rows"].values(), *view["recycled"].values(), *engine.unseen_cards(state).values()]
            piles.append(view.get("opponent", {}).get("completed", []))
            for player in view["players"]:
                pieces.update(player["supply"])
                pieces.update(each["piece"] for puzzle in player["puzzles"] for each in puzzle["placed"])
                piles += [player["completed"], [puzzle["id"] for puzzle in player["puzzles"]]]
            assert pieces == dict.fromkeys(SHAPES, view["rules"]["pieces_per_shape"])
            assert sorted(card for pile in piles for card in pile if card) == dealt


def test_every_game_ends_in_time_and_exactly_the_seats_to_act_have_actions(games):
    for game in games:
        setup = game.first.setup
        assert len(game.steps) <= setup.players * (6 * setup.rules.max_rounds + 2)
        for state in game.states:
            able = [seat for seat in range(setup.players) if engine.legal_actions(state, seat)]
            assert able == list(state.to_act) == [seat for seat, each in enumerate(state.players) if each.actions_left]
            assert state.is_over == (not able)
            assert state.turn.round <= (state.turn.last_round or setup.rules.max_rounds) <= setup.rules.max_rounds


def test_the_list_of_actions_is_that_of_an_independent_referee_with_none_twice(games):
    for state, view in positions(games, every=3):
        for seat in state.to_act:
            assert Counter(engine.legal_actions(state, seat)) == Counter(oracle.legal(view, seat))


def test_listed_actions_are_accepted_and_all_others_are_refused_and_change_nothing(games):
    for state, view in positions(games, every=41):
        for seat in {0, *state.to_act}:
            places = [place for puzzle in state.players[seat].puzzles for place in places_anywhere(puzzle.id)]
            allowed = {action for action in CARD_AND_PIECE_ACTIONS + places if accepted(state, seat, action)}
            assert allowed == set(engine.legal_actions(state, seat))
        assert engine.public_view(state) == view


def test_each_listed_placement_makes_a_master_or_a_finish(games):
    for state, _ in positions(games, every=11):
        for seat in state.to_act:
            placements = engine.placements(state, seat)
            masters = [accepted(state, seat, Master((each,))) for each in placements]
            assert engine.master_available(state, seat) == any(masters)
            if state.phase == "finishing_touches":
                assert all(accepted(state, seat, Finish((each,))) for each in placements)
            else:
                places = [each for each in engine.legal_actions(state, seat) if isinstance(each, Place)]
                assert places == [Place(each.puzzle, each.piece, each.cells) for each in placements]
                assert masters == [not state.players[seat].master_used] * len(placements)


def test_the_view_and_the_unseen_cards_rebuild_the_exact_state(games):
    for state, view in positions(games):
        assert engine.from_view(view, engine.unseen_cards(state)) == state


def test_snapshots_actions_and_pickles_round_trip(games):
    for step in [step for game in games for step in game.steps][::7]:
        assert engine.from_snapshot(json.loads(json.dumps(engine.to_snapshot(step.state)))) == step.state
        assert engine.action_from_json(json.loads(json.dumps(engine.action_to_json(step.action)))) == step.action
        assert pickle.loads(pickle.dumps(step)) == step


def test_nothing_shown_depends_on_the_unseen_cards(games):
    rng = Random(1)
    for state, view in positions(games, every=9):
        other = with_other_secrets(state, rng)
        assert engine.public_view(other) == view == engine.public_view(engine.sample_state(view, seed=1))
        assert all(engine.legal_actions(other, seat) == engine.legal_actions(state, seat) for seat in state.to_act)
        shown = json.dumps(view)
        assert not any(card in shown for cards in engine.unseen_cards(state).values() for card in cards)


def test_the_effects_are_enough_to_follow_the_rows_and_the_turn(games):
    for game in games:
        for before, (_, _, after, effects) in zip(game.states, game.steps, strict=False):
            names = [row.name for row in after.setup.mode.rows]
            dealt = {(each["row"], each["slot"]): each["puzzle"] for each in effects if each["type"] == "dealt"}
            for name, old, new in zip(names, before.market.rows, after.market.rows, strict=True):
                assert all(card in (None, dealt.get((name, slot), old[slot])) for slot, card in enumerate(new))
            if set(after.to_act) - set(before.to_act):
                assert (effects[-1]["to_act"], effects[-1]["phase"]) == (list(after.to_act), after.phase)


def test_every_position_is_drawn_in_80_columns_of_ascii(games):
    for _, view in positions(games, every=13):
        drawing = draw_position(view)
        assert drawing.isascii() and max(map(len, drawing.splitlines())) <= 80
        assert all(puzzle["id"] in drawing for player in view["players"] for puzzle in player["puzzles"])
