"""The simulator as Python and compiled code call it."""

from collections import Counter
from random import Random

import numba
import numpy as np
import pytest

from projectl import engine, sim
from projectl.bots import BUILT_IN, load_bot, play_turn
from projectl.engine import CARDS, SHAPES, new_game
from projectl.engine.lowlevel import bag_of, box, counts_of, seen_cards, sets_from, size_of
from projectl.sim import actions, bags, kernels, layout, tables, validation
from tests.support.games import random_game, with_other_secrets
from tests.support.processes import REPO


def some_states(games, every=7):
    return [state for seed in range(games) for state in random_game(seed).states[::every]]


def test_unseen_cards_change_no_observation_mask_or_playout():
    changed = 0
    for number, state in enumerate(some_states(25)):
        rng, other = Random(number), with_other_secrets(state, Random(number))
        one, two = sim.from_state(state), sim.from_state(other)
        changed += not np.array_equal(one, two)
        assert np.array_equal(sim.playouts(state, 2, number, "greedy"), sim.playouts(other, 2, number, "greedy"))
        # Also within an action of several steps, which shows no card before its end.
        while True:
            for seat in range(state.setup.players):
                assert np.array_equal(sim.observe(one, seat), sim.observe(two, seat))
                assert np.array_equal(sim.legal(one, seat), sim.legal(two, seat))
            if sim.is_over(one):
                break
            seat, index = sim.next_seat(one), rng.choice(sim.legal(one, sim.next_seat(one)))
            sim.step(one, seat, index)
            sim.step(two, seat, index)
            if not sim.in_action(one):
                break
    assert changed > 100


def test_the_observation_is_as_the_manual_lays_it_out():
    def face(card, free=None):
        if card is None:
            return [0] * 36
        _, color, points, reward, _, recess = CARDS[card]
        cells = [(recess if free is None else free) >> cell & 1 for cell in range(25)]
        return [*cells, points, color == "black", *(shape == reward for shape in SHAPES)]

    def seat_part(state, seat):
        player, shown = state.players[seat], engine.public_view(state)["players"][seat]
        part = [seat in state.to_act, bool(player.out), player.actions_left, player.master_used, player.may_take_black]
        part += [shown["points"], len(player.completed), player.touches, engine.score(state, seat)]
        part += counts_of(player.pieces).values()
        for card, free, placed in player.puzzles:
            part += face(card, free) + [sum(piece == shape for piece, _ in placed) for shape in SHAPES]
        return part + [0] * 45 * (4 - len(player.puzzles))

    for number, state in enumerate(some_states(20, every=13)):
        view, players = engine.public_view(state), state.setup.players
        me, decks, seen = number % players, [*state.market.decks, engine.lowlevel.Deck(())][:2], seen_cards(state)
        face_up = [card for row in view["rows"].values() for card in row]
        depths = {card: len(deck.unseen) + n for deck in decks for n, card in enumerate(deck.recycled, 1)}
        opponent = view.get("opponent", {"locks": [0] * 3, "supply": 0, "points": 0})
        markers = [(seat - me) % players for seat in view.get("markers", {}).values()]
        phase = ("main", "last_rounds", "finishing_touches", "over").index(state.phase)
        expected = {
            "setup": sim.from_state(state)[:12].tolist(),
            "turn": [phase, view["round"], view["last_round"] or 0, 0, 0],
            "picks": [0] * 4,
            "markers": [*markers, -1 if view["turns_left"] is None else view["turns_left"]] if markers else [0] * 3,
            "opponent": [*opponent["locks"], opponent["supply"], opponent["points"]],
            "decks": [*(d.size for d in decks), *(len(d.unseen) for d in decks), view.get("whites_on_top", 0)],
            "reserve": list(view["reserve"].values()),
            "face_up": [value for card in (face_up + [None] * 12)[:12] for value in face(card)],
            "never_seen": [card not in seen and card in box(CARDS[card].color, players) for card in CARDS],
            "recycled": [depths.get(card, 0) for card in CARDS],
            "seats": [value for later in range(players) for value in seat_part(state, (me + later) % players)],
        }
        observation = sim.observe(sim.from_state(state), me)
        assert {name: observation[at].tolist() for name, at in sim.observation_parts(players).items()} == expected
    assert (sim.OBSERVATION_VERSION, sim.ACTION_COUNT, sim.observation_size(2)) == (1, 1672, 983)


def test_a_redeal_draws_evenly_from_all_cards_that_nobody_has_seen():
    state, rng, tops = new_game(2, seed=1), sim.new_rng("any text"), Counter()
    position, black_deck = sim.from_state(state), layout.DECKS + layout.DECK_FIELDS + layout.DECK_CARDS
    for _ in range(3200):
        sim.redeal(position, rng)
        cards = position[black_deck : black_deck + 1].tobytes()
        assert len(set(cards)) == 8
        tops[tables.CARD_IDS[cards[0]]] += 1
    assert tops.keys() == set(box("black", 2)) - seen_cards(state)
    assert min(tops.values()) > 150 and max(tops.values()) < 250


def test_playouts_follow_from_the_seed_with_any_number_of_threads():
    state = new_game(3, seed=2)
    scores = sim.playouts(state, 50, 1)
    assert scores.shape == (50, 3) and len(np.unique(scores, axis=0)) > 40
    assert np.array_equal(scores, sim.playouts(sim.from_state(state), 50, 1, threads=3))
    assert not np.array_equal(scores, sim.playouts(state, 50, 2))
    assert not sim.playouts(state, 5, 1, "greedy", max_steps=0).any()
    assert sim.playouts(state, 0, 2**200).shape == (0, 3)
    over = random_game(1).states[-1]
    assert sim.playouts(over, 1, 0).tolist() == [engine.result(over)["scores"]]


@pytest.mark.parametrize("table", [{"players": 2}, {"players": 1}, {"players": 5, "preset": "quick"}], ids=str)
def test_greedy_playouts_score_like_the_greedy_bot(table):
    python, compiled, bot = [], [], BUILT_IN["greedy"]()
    for seed in range(15):
        state = new_game(seed=seed, **table)
        compiled.append(sim.playouts(state, 20, seed, "greedy").mean())
        while not state.is_over:
            state = play_turn(bot, state, state.to_act[0], seed="")[-1][1]
        python += engine.result(state)["scores"]
    assert np.mean(compiled) == pytest.approx(np.mean(python), abs=2)


@sim.njit
def fewest_pieces(free, bag):
    return kernels.fewest_pieces(free, bag, 25)


def test_the_fewest_pieces_are_as_few_as_the_engine_finds():
    rng, found = Random(0), 0
    for _ in range(400):
        free, counts = rng.choice(list(CARDS.values())).recess, Counter(rng.choices(SHAPES, k=rng.randrange(9)))
        need, pieces, placement = fewest_pieces(free, bags.pack(counts))
        sets = list(sets_from(free, bag_of(counts)))
        assert need == (size_of(sets[0]) if sets else kernels.IMPOSSIBLE)
        if sets:
            found += 1
            assert pieces in [bags.pack(counts_of(each)) for each in sets]
            mask, shape = int(tables.PLACEMENT_MASK[placement]), int(tables.PLACEMENT_SHAPE[placement])
            assert mask & free == mask
            assert fewest_pieces(free ^ mask, pieces - (1 << bags.BITS * shape))[0] == need - 1
    assert found > 50


def test_numba_s_own_njit_can_call_the_same_functions():
    def play(position):
        sim.redeal(position, sim.new_rng(3))
        while not sim.is_over(position):
            seat = sim.next_seat(position)
            sim.step(position, seat, sim.legal(position, seat).max())
        return sim.scores(position), sim.ranks(position), sim.observe(position, 0)

    first = sim.from_state(new_game(2, seed=5, rules={"max_rounds": 8}))
    for compiled, interpreted in zip(numba.njit(play)(first.copy()), play(first.copy()), strict=True):
        assert np.array_equal(compiled, interpreted)
    with pytest.raises(TypeError, match="only compiled code"):
        kernels.step(first, 0, 10**9)


def test_the_example_search_beats_greedy():
    bots, margins = [load_bot(f"{REPO}/examples/bots/mcts.py:MCTS,playouts=200")(), BUILT_IN["greedy"]()], []
    for seed in range(3):
        state = new_game(2, seed=seed, rules={"max_rounds": 10})
        while not state.is_over:
            state = play_turn(bots[state.to_act[0]], state, state.to_act[0], seed="")[-1][1]
        margins.append(engine.score(state, 0) - engine.score(state, 1))
    assert sum(margins) > 0


@pytest.mark.parametrize("index", [-1, sim.ACTION_COUNT, 2**64, actions.DONE, actions.PLACE, 1.0, None, True, "1"])
def test_a_bad_index_raises_and_changes_nothing(index):
    position = sim.from_state(new_game())
    with pytest.raises((TypeError, ValueError), match=r"[iI]ndex"):
        sim.step(position, 0, index)
    assert np.array_equal(position, sim.from_state(new_game()))


@pytest.mark.parametrize("seat", [-1, 1, 2, 64, 0.0, None])
def test_a_bad_seat_raises(seat):
    with pytest.raises((TypeError, ValueError), match="seat"):
        sim.step(sim.from_state(new_game()), seat, actions.TAKE)


def test_a_bad_array_raises_in_every_function():
    good = sim.from_state(new_game())
    frozen = good.copy()
    frozen.flags.writeable = False
    arrays = [good[:-1], good.astype(np.int32), good.astype(">i8"), good[None], good.tolist(), good * 0, -good, None]
    arrays += [frozen, np.repeat(good, 2)[::2], np.concatenate([good, good[-layout.SEAT_FIELDS :]]), good[:0]]
    calls = [sim.is_over, sim.scores, sim.ranks, sim.next_seat, sim.in_action, lambda bad: sim.playouts(bad, 1, 0)]
    calls += [lambda bad: sim.legal(bad, 0), lambda bad: sim.observe(bad, 0), lambda bad: sim.step(bad, 0, 0)]
    calls += [lambda bad: sim.redeal(bad, sim.new_rng(0))]
    for bad in arrays:
        for call in calls:
            with pytest.raises((TypeError, ValueError), match="position"):
                call(bad)
    with pytest.raises(TypeError, match="new_rng"):
        sim.redeal(good, np.zeros(0, np.uint64))


def test_a_damaged_position_that_passes_the_check_stays_within_its_array():
    """With NUMBA_BOUNDSCHECK=1 this also covers the tables."""
    rng, played = Random(0), 0
    for state in some_states(30, every=4) * 3:
        good = sim.from_state(state)
        padded = np.concatenate([[-7] * 64, good, [-7] * 64])
        position, (low, high) = padded[64:-64], validation._LIMITS[len(good)]
        for field in rng.sample(range(len(good)), rng.choice((1, 5, 25))):
            position[field] = rng.choice((low[field], high[field], rng.randint(int(low[field]), int(high[field]))))
        try:
            for policy in ("random", "greedy"):
                sim.playouts(position, 1, 0, policy, max_steps=200)
            while (seat := sim.next_seat(position)) >= 0 and len(legal := sim.legal(position, seat)):
                sim.observe(position, seat)
                sim.step(position, seat, rng.choice(legal))
                if (played := played + 1) % 20 == 0:
                    break
        except ValueError as error:
            assert "not a position" in str(error)
        assert set(padded[:64]) == set(padded[-64:]) == {-7}
    assert played > 5000


def test_decode_takes_exactly_one_legal_action():
    state = new_game()
    for steps, message in [
        ([], "not a whole action"),
        ([actions.RECYCLE_IN_ORDER, actions.PUT_UNDER], "not a whole action"),
        ([actions.TAKE, actions.TAKE], "complete after 1"),
        ([actions.MASTER], "not legal"),
    ]:
        with pytest.raises(ValueError, match=message):
            sim.decode(state, 0, steps)
    with pytest.raises(engine.Refusal, match="not_your_turn"):
        sim.encode(state, 1, engine.TakeBlind("white"))


@pytest.mark.parametrize(
    "options", [{"count": -1}, {"policy": "best"}, {"threads": 0}, {"max_steps": -1}, {"seed": 0.5}], ids=str
)
def test_playouts_name_a_bad_argument(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        sim.playouts(new_game(), **{"count": 1, "seed": 0, **options})
