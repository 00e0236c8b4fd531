"""The actions worth trying from a position, and where each leads."""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.lowlevel import (
    LEVEL,
    MAX_PUZZLES,
    ONE,
    SLOT,
    Bag,
    build,
    default_reward,
    kinds,
    reward_offer,
    shapes_in,
    upgrade_offer,
)
from .evaluator import BY_ORDER, Goals
from .goals import Advance, Goal
from .scenario import Scenario

TAKE, LAY, UPGRADE = range(3)

Move = tuple[int, tuple[str, ...]]
"""TAKE a card; LAY shapes on cards (card, shape, card, shape...); UPGRADE to a shape, from another if one is named."""

_MASTERS_TRIED = 12


class Node(NamedTuple):
    """The seat's position after some moves of the search. `points` counts those won since the search began."""

    supply: Bag
    goals: Goals
    points: int
    stock: Bag
    master_used: bool
    scenario: Scenario
    moves: tuple[Move, ...] = ()


def children(node: Node) -> Iterator[Node]:
    """The nodes one action further on."""
    supply, goals, points, stock, master_used, scenario, moves = node
    if len(goals) < MAX_PUZZLES:
        for card in scenario.offers:
            more = with_goal(goals, scenario.evaluator.goal_cache.of_card(card))
            move: Move = (TAKE, (card,))
            yield build(Node, (supply, more, points, stock, master_used, scenario.after_take(card), (*moves, move)))
    owned = supply + sum([goal.placed for goal in goals])
    advances = [goal.advances(supply, owned - goal.placed) for goal in goals]
    for each in advances:
        for advance in each:
            yield _lay(node, (advance,))
    if not master_used:
        for chosen in _masters(advances, supply):
            yield _lay(node, chosen)
    for shapes, gain in _upgrades(node):
        move = (UPGRADE, shapes)
        yield build(Node, (supply + gain, goals, points, stock - gain, master_used, scenario, (*moves, move)))


def with_goal(goals: Goals, goal: Goal) -> Goals:
    return tuple(sorted((*goals, goal), key=BY_ORDER))


def _lay(node: Node, chosen: tuple[Advance, ...]) -> Node:
    supply, goals, points, stock, master_used, scenario, moves = node
    by_card = {goal.card: goal for goal in goals}
    names: tuple[str, ...] = ()
    for _, shape, goal in chosen:
        names += goal.card, shape
        supply -= ONE[shape]
        if goal.area:
            by_card[goal.card] = goal
            continue
        del by_card[goal.card]
        reward = ONE.get(default_reward(reward_offer(goal.reward, kinds(stock))) or "", 0)
        supply += goal.placed + reward
        stock -= reward
        points += goal.points
    goals = tuple(sorted(by_card.values(), key=BY_ORDER))
    return build(Node, (supply, goals, points, stock, master_used or len(chosen) > 1, scenario, (*moves, (LAY, names))))


def _masters(advances: list[list[Advance]], supply: Bag) -> list[tuple[Advance, ...]]:
    """The Masters of two or more pieces that make the most progress."""
    partial: list[tuple[int, Bag, tuple[Advance, ...]]] = [(0, supply, ())]
    for each in advances:
        partial += [
            (progress + advance[0], left - ONE[advance[1]], (*chosen, advance))
            for progress, left, chosen in partial
            for advance in each
            if left & SLOT[advance[1]]
        ]
        partial.sort(key=lambda master: -master[0])
        del partial[2 * _MASTERS_TRIED :]
    return [chosen for _, _, chosen in partial if len(chosen) > 1][:_MASTERS_TRIED]


def _upgrades(node: Node) -> Iterator[tuple[tuple[str, ...], Bag]]:
    """Each upgrade that gains a cell, and each other swap that brings a shape for the best recipe of a goal."""
    supply, stocked, rule = node.supply, kinds(node.stock), node.scenario.state.setup.rules.upgrade
    wanted = 0
    for goal in node.goals:
        _, upgrades, recipe = goal.cost(supply)
        if upgrades:
            wanted |= recipe
    for take in upgrade_offer(None, stocked, rule):
        yield (take,), ONE[take]
    for give in shapes_in(kinds(supply)):
        for take in upgrade_offer(give, stocked, rule):
            if LEVEL[take] > LEVEL[give] or wanted & SLOT[take]:
                yield (take, give), ONE[take] - ONE[give]
