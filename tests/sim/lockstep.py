"""The simulator and the engine, compared after every action: `python -m tests.sim.lockstep [ACTIONS [FIRST_SEED]]`.

Actions come from both sides. The engine's show that each legal action can be played, and the simulator's random
walks that nothing else can, and that no sequence of steps is a dead end.
"""

import sys
from collections import Counter
from itertools import product
from random import Random
from time import process_time

import numpy as np

from projectl import engine, sim
from projectl.engine import SHAPES, Finish, Master, Pass, Place, Recycle, Take, TakeBlind, Upgrade
from projectl.engine.lowlevel import COLORS, POSITIONS, counts_of, kinds, pieces_to_place, reward_offer
from projectl.sim import actions, kernels
from projectl.sim.encoding import action_of
from tests.support.games import random_choices, random_move

PLACEMENTS = {mask: number for number, mask in enumerate(mask for shape in SHAPES for mask in POSITIONS[shape])}
UPGRADES = {pair: actions.UPGRADE + number for number, pair in enumerate(product((None, *SHAPES), SHAPES))}
_last_places = [None, None, None]


class Mismatch(AssertionError):
    pass


def require(condition, what):
    if not condition:
        raise Mismatch(what)


def first_places(state, seat):
    """The first PLACE index of each of the seat's puzzles."""
    return {each.id: actions.PLACE + slot * len(PLACEMENTS) for slot, each in enumerate(state.players[seat].puzzles)}


def single_places(state, seat):
    """The engine's placements by index. Each step of an action asks, so the last answer is kept."""
    if _last_places[0] is not state or _last_places[1] != seat:
        firsts, singles = first_places(state, seat), engine.placements(state, seat)
        _last_places[:] = state, seat, {firsts[each.puzzle] + PLACEMENTS[each.mask]: each for each in singles}
    return _last_places[2]


def first_steps(state, seat):
    """The first index of each of the engine's legal actions, worked out without the simulator's `encode`."""
    if not (legal := engine.legal_actions(state, seat)):
        return []
    face_up, firsts = [card for row in state.market.rows for card in row], first_places(state, seat)
    steps = [firsts[each.puzzle] + PLACEMENTS[each.mask] for each in legal if type(each) is Place]
    steps += [UPGRADES[each.give, each.take] for each in legal if type(each) is Upgrade]
    for action in [each for each in legal if type(each) not in (Place, Upgrade)]:
        match action:
            case Take(card):
                steps.append(actions.TAKE + face_up.index(card))
            case TakeBlind(color):
                steps.append(actions.TAKE_BLIND + (color == "black"))
            case Recycle(color):
                steps += [actions.RECYCLE + COLORS.index(color), actions.RECYCLE_IN_ORDER + COLORS.index(color)]
            case Pass():
                steps.append(actions.PASS)
            case Finish():
                steps += [actions.DONE, *single_places(state, seat)]
    return [*steps, actions.MASTER] if engine.master_available(state, seat) else steps


def later_steps(state, seat, steps):
    """The indices that can follow the first steps of an action, by the engine's rules."""
    if actions.RECYCLE_IN_ORDER <= steps[0] < actions.PUT_UNDER:
        row = state.market.rows[steps[0] - actions.RECYCLE_IN_ORDER]
        return list({actions.PUT_UNDER + slot for slot, card in enumerate(row) if card} - set(steps))
    singles = single_places(state, seat)
    laid = [singles[index] for index in steps if index >= actions.PLACE]
    finishing = state.phase == "finishing_touches"
    if not finishing and (steps[0] != actions.MASTER or actions.DONE in steps):
        return substitutes(state, seat, laid, [index for index in steps if actions.REWARD <= index < actions.PLACE])
    pieces, blocked = counts_of(pieces_to_place(state, seat)), {puzzle.id: 0 for puzzle in state.players[seat].puzzles}
    for each in laid:
        pieces[each.piece] -= 1
        blocked[each.puzzle] |= each.mask if finishing else -1
    places = [index for index, each in singles.items() if pieces[each.piece] and not each.mask & blocked[each.puzzle]]
    return [*places, actions.DONE] if laid else places


def substitutes(state, seat, laid, chosen):
    """The next choice of rewards, after the `chosen` steps."""
    free, stock = {puzzle.id: puzzle.free for puzzle in state.players[seat].puzzles}, state.stock
    for card in (each.puzzle for each in laid if each.mask == free[each.puzzle]):
        offer = reward_offer(engine.CARDS[card].reward, kinds(stock))
        if len(offer) > 1 and not chosen:
            return [actions.REWARD + SHAPES.index(shape) for shape in offer]
        taken = [SHAPES[chosen.pop(0) - actions.REWARD]] if len(offer) > 1 else offer
        stock -= sum(engine.lowlevel.ONE[shape] for shape in taken)
    return []


def compare_fields(state, position):
    if (expected := sim.from_state(state)).tobytes() != position.tobytes():
        raise Mismatch(f"fields {np.flatnonzero(expected != position)} differ")


def compare(state, position):
    """The whole position, every seat's legal steps, the scores and, at the end, the ranks."""
    compare_fields(state, position)
    seats = range(state.setup.players)
    for seat in seats:
        require(sim.legal(position, seat).tolist() == sorted(first_steps(state, seat)), f"seat {seat}'s steps")
    require(sim.scores(position).tolist() == [engine.score(state, seat) for seat in seats], "the scores")
    require(sim.is_over(position) == state.is_over, "the end")
    if state.is_over:
        require(sim.ranks(position).tolist() == engine.result(state)["ranks"], "the ranks")


def play_action(state, position, seat, action):
    """Play an action of the engine on both sides, through the checked functions. Gives the engine's next state."""
    steps = sim.encode(state, seat, action)
    for done, index in enumerate(steps):
        require(sim.in_action(position) == bool(done), f"the length of {steps}")
        for other in range(state.setup.players) if done else ():
            expected = sorted(later_steps(state, seat, steps[:done])) if other == seat else []
            require(sim.legal(position, other).tolist() == expected, f"the steps after {steps[:done]}")
        sim.step(position, seat, index)
    after, decoded = engine.apply(state, seat, action)[0], sim.decode(state, seat, steps)
    if decoded != action and engine.apply(state, seat, decoded)[0] != after:
        raise Mismatch(f"{action} became {decoded}")
    compare(after, position)
    return after


@sim.njit
def walk(position, seat, greed, rng, log):
    """Play one action, each step greedily or at random. Logs each step, its number of legal steps, and those."""
    listed, chosen, end = kernels.new_indices(), kernels.new_indices(), 0
    while not end or sim.in_action(position):
        count = kernels.list_legal(position, seat, listed)
        if not count:
            raise ValueError("a dead end")
        policy = kernels.GREEDY if kernels.random_float(rng) < greed else kernels.RANDOM
        kernels.policy_steps(position, seat, policy, rng, chosen)
        log[end], log[end + 1] = chosen[0], count
        for each in range(count):
            log[end + 2 + each] = listed[each]
        end += 2 + count
        sim.step(position, seat, chosen[0])
    return end


def follow_walk(state, position, seat, log):
    """Hold a walk's legal steps and its outcome to the engine. Gives the action and the engine's next state."""
    steps, at = [], 0
    while at < len(log):
        listed = log[at + 2 : at + 2 + log[at + 1]]
        expected = later_steps(state, seat, steps) if steps else first_steps(state, seat)
        if sorted(listed) != sorted(expected) or log[at] not in listed:
            raise Mismatch(f"the steps after {steps}")
        steps.append(log[at])
        at += 2 + len(listed)
    action = action_of(state, seat, steps)
    after = engine.apply(state, seat, action)[0]
    compare_fields(after, position)
    return action, after


def play_game(seed, tally, engine_share):
    """One game of random options. In most, greedy steps mix in, so that puzzles get completed and decks run out."""
    rng, walk_rng, log = Random(seed), sim.new_rng(seed), np.empty(100 * sim.ACTION_COUNT, np.int16)
    state = engine.new_game(seed=seed, **random_choices(rng, most_rounds=rng.choice((8, 14, 30))))
    position, greed, played = sim.from_state(state), rng.choice((0.0, 0.5, 0.8, 0.95)), []
    while not state.is_over:
        if rng.random() < engine_share:
            seat, action = random_move(state, rng, leaving=0.002 / engine_share)
            state = play_action(state, position, seat, action)
        else:
            seat = rng.choice(state.to_act)
            end = walk(position, seat, greed, walk_rng, log)
            action, state = follow_walk(state, position, seat, log[:end].tolist())
        played.append(action)
    compare(state, position)
    tally.update({"games": 1, engine.result(state)["reason"]: 1, "actions": len(played)})
    tally[state.setup.mode.name] += len(played)
    tally.update(action.type for action in played)
    tally["substitute"] += sum(type(each) in (Place, Master) and bool(each.rewards) for each in played)
    tally["ordered recycle"] += sum(type(each) is Recycle and each.order is not None for each in played)
    tally["touches"] += sum(type(each) is Finish and bool(each.placements) for each in played)


def run(wanted, first_seed=0, engine_share=0.03):
    """Play games until there are `wanted` actions, and count what came up. The engine's actions cost far more."""
    tally = Counter()
    while tally["actions"] < wanted:
        seed = first_seed + tally["games"]
        try:
            play_game(seed, tally, engine_share)
        except (Mismatch, ValueError, engine.Refusal) as error:
            raise Mismatch(f"Game {seed}: {error}") from error
    return tally


def main(wanted=100_000, first_seed=0):
    """Each line gives the next seed, from which an interrupted run can go on."""
    total = Counter()
    while total["actions"] < wanted:
        total += run(min(wanted - total["actions"], 250_000), first_seed + total["games"])
        done = f"{total['actions']:,} actions, after {process_time():.0f} s of CPU"
        print(f"No difference in {done}. Next seed: {first_seed + total['games']}. {dict(total)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
