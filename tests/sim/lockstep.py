"""The simulator beside the engine, compared after every action: `python -m tests.sim.lockstep [ACTIONS] [FIRST_SEED]`.

Actions come from both sides. The engine's show that each legal action can be played, and the simulator's random
walks that nothing else can, and that no sequence of steps is a dead end.
"""

import sys
from collections import Counter
from random import Random
from time import process_time

import numpy as np

from projectl import engine, sim
from projectl.engine import SHAPES, Finish, Master, Pass, Place, Placement, Recycle, Take, TakeBlind, Upgrade
from projectl.engine.lowlevel import COLORS, POSITIONS, counts_of, kinds, pieces_to_place, reward_offer
from projectl.sim import actions, kernels
from tests.support.games import random_choices, random_move

PLACEMENTS = {mask: number for number, mask in enumerate(mask for shape in SHAPES for mask in POSITIONS[shape])}


class Mismatch(AssertionError):
    pass


def require(condition, what):
    if not condition:
        raise Mismatch(what)


def place_index(state, seat, placement):
    slot = [puzzle.id for puzzle in state.players[seat].puzzles].index(placement.puzzle)
    return actions.PLACE + slot * len(PLACEMENTS) + PLACEMENTS[placement.mask]


def first_steps(state, seat):
    """The first index of each of the engine's legal actions, worked out without the simulator's `encode`."""
    face_up, steps = [card for row in state.market.rows for card in row], []
    for action in engine.legal_actions(state, seat):
        match action:
            case Place():
                steps.append(place_index(state, seat, action))
            case Upgrade(take, give):
                steps.append(actions.UPGRADE + 9 * (SHAPES.index(give) + 1 if give else 0) + SHAPES.index(take))
            case Take(card):
                steps.append(actions.TAKE + face_up.index(card))
            case TakeBlind(color):
                steps.append(actions.TAKE_BLIND + (color == "black"))
            case Recycle(color):
                steps += [actions.RECYCLE + COLORS.index(color), actions.RECYCLE_IN_ORDER + COLORS.index(color)]
            case Pass():
                steps.append(actions.PASS)
            case Finish():
                steps += [actions.DONE, *(place_index(state, seat, each) for each in engine.placements(state, seat))]
    return [*steps, actions.MASTER] if steps and engine.master_available(state, seat) else steps


def later_steps(state, seat, steps):
    """The indices that can follow the first steps of an action, by the engine's rules."""
    if actions.RECYCLE_IN_ORDER <= steps[0] < actions.PUT_UNDER:
        row = state.market.rows[steps[0] - actions.RECYCLE_IN_ORDER]
        return list({actions.PUT_UNDER + slot for slot, card in enumerate(row) if card} - set(steps))
    singles = {place_index(state, seat, each): each for each in engine.placements(state, seat)}
    laid = [singles[index] for index in steps if index >= actions.PLACE]
    finishing = state.phase == "finishing_touches"
    if not finishing and (steps[0] != actions.MASTER or actions.DONE in steps):
        return substitutes(state, seat, laid, [index for index in steps if actions.REWARD <= index < actions.PLACE])
    pieces = Counter(counts_of(pieces_to_place(state, seat))) - Counter(each.piece for each in laid)

    def is_open(single: Placement):
        return not any(each.puzzle == single.puzzle and (each.mask & single.mask or not finishing) for each in laid)

    places = [index for index, single in singles.items() if pieces[single.piece] and is_open(single)]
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


def compare(state, position):
    """The whole position, every seat's legal steps, the scores and, at the end, the ranks."""
    differing = np.flatnonzero(sim.from_state(state) != position)
    require(not len(differing), f"fields {differing} differ")
    seats = range(state.setup.players)
    for seat in seats:
        require(sorted(sim.legal(position, seat).tolist()) == sorted(first_steps(state, seat)), f"seat {seat}'s steps")
    require(sim.scores(position).tolist() == [engine.score(state, seat) for seat in seats], "the scores")
    require(sim.is_over(position) == state.is_over, "the end")
    if state.is_over:
        require(sim.ranks(position).tolist() == engine.result(state)["ranks"], "the ranks")


def play_steps(state, position, seat, choose):
    """Play one action, a step at a time, and check the legal steps on the way. Gives the steps."""
    steps = [choose()]
    sim.step(position, seat, steps[0])
    while sim.in_action(position):
        expected = sorted(later_steps(state, seat, steps))
        require(expected, f"a dead end after {steps}")
        for other in range(state.setup.players):
            require(sorted(sim.legal(position, other).tolist()) == expected * (other == seat), f"after {steps}")
        steps.append(choose())
        sim.step(position, seat, steps[-1])
    return steps


def play_action(state, position, seat, action):
    """Play an action of the engine on both sides, and give the engine's next state."""
    steps = sim.encode(state, seat, action)
    require(play_steps(state, position, seat, iter(steps).__next__) == steps, f"the length of {steps}")
    after = engine.apply(state, seat, action)[0]
    decoded = sim.decode(state, seat, steps)
    require(decoded == action or engine.apply(state, seat, decoded)[0] == after, f"{action} became {decoded}")
    compare(after, position)
    return after


@sim.njit
def greedy_step(position, seat):
    out = kernels.new_indices()
    return out[0] if kernels.greedy_steps(position, seat, out) else -1


def play_game(seed, tally):
    """One game of random options. In some, greedy steps mix in, so that puzzles get completed and decks run out."""
    rng = Random(seed)
    state = engine.new_game(seed=seed, **random_choices(rng, most_rounds=rng.choice((8, 14, 30))))
    position, greed = sim.from_state(state), rng.choice((0, 0.5, 0.9))
    compare(state, position)

    def choose():
        return greedy_step(position, seat) if rng.random() < greed else int(rng.choice(sim.legal(position, seat)))

    while not state.is_over:
        if rng.random() < 0.6 - greed / 2:
            seat, action = random_move(state, rng, leaving=0.004)
            state = play_action(state, position, seat, action)
        else:
            seat = rng.choice(state.to_act)
            action = sim.decode(state, seat, play_steps(state, position, seat, choose))
            state = engine.apply(state, seat, action)[0]
            compare(state, position)
        tally.update(["actions", state.setup.mode.name, action.type])
        tally["substitute"] += isinstance(action, Place | Master) and bool(action.rewards)
        tally["ordered recycle"] += isinstance(action, Recycle) and action.order is not None
        tally["touches"] += isinstance(action, Finish) and bool(action.placements)
    tally.update(["games", engine.result(state)["reason"]])


def run(wanted, first_seed=0):
    """Play games until there are `wanted` actions, and count what came up."""
    tally = Counter()
    while tally["actions"] < wanted:
        seed = first_seed + tally["games"]
        try:
            play_game(seed, tally)
        except (Mismatch, ValueError, engine.Refusal) as error:
            raise Mismatch(f"Game {seed}, action {tally['actions']}: {error}") from error
    return tally


if __name__ == "__main__":
    counts = run(*map(int, sys.argv[1:] or [100_000]))
    print(f"No difference, in {process_time():.0f} s of CPU:", dict(counts.most_common()))
