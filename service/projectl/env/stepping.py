"""The environments' compiled part: logged steps, opponents, rewards, and a step of many games at once."""

from typing import NamedTuple

import numpy as np

from ..engine.lowlevel import ACTIONS_PER_TURN, MAX_PUZZLES, SIDE, Setup
from ..sim import in_action, inline, macro, njit
from ..sim.actions import ACTION_COUNT, PASS
from ..sim.compiler import entry
from ..sim.kernels import (
    NOBODY,
    Indices,
    Position,
    Rng,
    copy_position,
    is_over,
    list_legal,
    margin,
    new_deal,
    new_indices,
    next_seat,
    policy_steps,
    random_below,
    rank,
    score,
    step,
    write_observation,
)
from ..sim.layout import PLAYERS
from ..sim.tables import Table

REWARDS = ("win", "score", "margin")
WIN, SCORE, MARGIN = range(3)
# For an illegal step, by kind of reward: worse than playing on can be, so that it never pays.
FORFEITS = (-1, -300, -300)

# A log holds its number of steps, and then each step's index, its seat, and whether it ended an action.
INDEX_BITS, SEAT_BITS = 11, 3
Log = Table

PLAYING, FINISHED, FORFEITED = range(3)
SELF_PLAY = -1


def log_size(setup: Setup) -> int:
    """Enough for the longest game. Line Clear gives a seat two turns a round, and a Master is the longest action."""
    steps_in_round = 2 * ACTIONS_PER_TURN * (2 + 2 * MAX_PUZZLES)
    return 1 + setup.players * (setup.rules.max_rounds * steps_in_round + MAX_PUZZLES * SIDE * SIDE + 1)


@entry
def log_step(position: Position, seat: int, index: int, log: Log) -> None:
    """Note the step that has just led to this position."""
    log[0] += 1
    log[log[0]] = index | (seat | (not in_action(position)) << SEAT_BITS) << INDEX_BITS


@macro
def _play_others(position: Position, seat: int, policy: int, rng: Rng, buffer: Indices, log: Log) -> None:
    while not is_over(position) and next_seat(position) != seat:
        other = next_seat(position)
        for each in range(policy_steps(position, other, policy, rng, buffer)):
            step(position, other, buffer[each])
            log_step(position, other, buffer[each], log)


@entry
def earned(position: Position, seat: int, reward: int) -> int:
    """The sum of the seat's rewards so far."""
    if reward != WIN:
        return score(position, seat) if reward == SCORE else margin(position, seat)
    if not is_over(position):
        return 0
    winners = 0
    for each in range(position[PLAYERS]):
        winners += rank(position, each) == 1
    return -1 if rank(position, seat) > 1 else int(winners == 1)


@njit
def play_others(position: Position, seat: int, policy: int, rng: Rng, log: Log) -> None:
    """Let the policy play until it is this seat's move, or the game is over."""
    _play_others(position, seat, policy, rng, new_indices(), log)


class Games(NamedTuple):
    """The state of a vector environment: a row for each game, and one buffer from `new_indices`."""

    positions: Table
    firsts: Table
    logs: Table
    rngs: Table
    seats: Table
    statuses: Table
    earnings: Table
    # Each game's legal steps, kept from its last mask. Listing them again would cost a sixth of a step.
    legal: Table
    legal_counts: Table
    buffer: Indices


class Outputs(NamedTuple):
    """What a step of all games writes."""

    observations: Table
    masks: Table
    rewards: Table
    seat_rewards: Table
    ended: Table
    forfeited: Table


@inline
def _is_among(index: int, listed: Indices, count: int) -> bool:
    found = False
    for each in range(count):
        found |= listed[each] == index
    return found


@entry
def step_games(games: Games, actions: Table, opponent: int, seat: int, reward: int, out: Outputs) -> bool:
    """Play one step in each running game, and start each other anew: as `seat`, or as a random one for NOBODY.

    If an action lies outside the action space, this changes nothing and gives false.
    """
    for game in range(len(actions)):
        if not 0 <= actions[game] < ACTION_COUNT:
            return False
    for game in range(len(actions)):
        position, log, rng, legal = games.positions[game], games.logs[game], games.rngs[game], games.legal[game]
        is_new, status = games.statuses[game] != PLAYING, PLAYING
        if is_new:
            new_deal(games.firsts[game], rng)
            copy_position(games.firsts[game], position)
            games.seats[game] = random_below(rng, position[PLAYERS]) if seat == NOBODY else seat
            log[0] = 0
        elif _is_among(actions[game], legal, games.legal_counts[game]):
            step(position, games.seats[game], actions[game])
            log_step(position, games.seats[game], actions[game], log)
        else:
            status = FORFEITED
        mover = games.seats[game]
        if opponent != SELF_PLAY:
            _play_others(position, mover, opponent, rng, games.buffer, log)
        elif not is_over(position):
            games.seats[game] = next_seat(position)
        games.statuses[game] = status = FINISHED if is_over(position) else status
        out.ended[game], out.forfeited[game] = status != PLAYING, status == FORFEITED

        # What the opponents do before a seat's first step goes into that step's reward.
        for each in range(position[PLAYERS]):
            total = 0 if is_new else earned(position, each, reward)
            out.seat_rewards[game, each] = 0 if is_new else total - games.earnings[game, each]
            games.earnings[game, each] = total
        if status == FORFEITED:
            out.seat_rewards[game, mover] = FORFEITS[reward]
        out.rewards[game] = out.seat_rewards[game, mover]

        write_observation(position, games.seats[game], out.observations[game])
        for index in range(ACTION_COUNT):
            out.masks[game, index] = 0
        games.legal_counts[game] = list_legal(position, games.seats[game], legal) if status == PLAYING else 0
        for each in range(games.legal_counts[game]):
            out.masks[game, np.uint16(legal[each])] = 1
        # The next action is ignored, but a policy that samples from an empty mask would fail.
        out.masks[game, PASS] |= status != PLAYING
    return True
