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
from .jobs import Job, Option
from .judge import BY_ORDER, Jobs
from .table import Table

TAKE, LAY, UPGRADE = range(3)

Move = tuple[int, tuple[str, ...]]
"""TAKE a card; LAY shapes on cards (card, shape, card, shape...); UPGRADE to a shape, from another if one is named."""

_MASTERS_TRIED = 12


class Plan(NamedTuple):
    """The seat's position after some moves. `points` counts those won since the search began."""

    supply: Bag
    jobs: Jobs
    points: int
    stock: Bag
    master_used: bool
    table: Table
    moves: tuple[Move, ...] = ()


def extensions(plan: Plan) -> Iterator[Plan]:
    """The plan, longer by one action."""
    supply, jobs, points, stock, master_used, table, moves = plan
    if len(jobs) < MAX_PUZZLES:
        for card in table.offers:
            more = with_job(jobs, table.judge.board.of_card(card))
            move: Move = (TAKE, (card,))
            yield build(Plan, (supply, more, points, stock, master_used, table.after_take(card), (*moves, move)))
    owned = supply + sum([job.placed for job in jobs])
    options = [job.options(supply, owned - job.placed) for job in jobs]
    for each in options:
        for option in each:
            yield _lay(plan, (option,))
    if not master_used:
        for chosen in _masters(options, supply):
            yield _lay(plan, chosen)
    for shapes, gain in _upgrades(plan):
        move = (UPGRADE, shapes)
        yield build(Plan, (supply + gain, jobs, points, stock - gain, master_used, table, (*moves, move)))


def with_job(jobs: Jobs, job: Job) -> Jobs:
    return tuple(sorted((*jobs, job), key=BY_ORDER))


def _lay(plan: Plan, chosen: tuple[Option, ...]) -> Plan:
    supply, jobs, points, stock, master_used, table, moves = plan
    by_card = {job.card: job for job in jobs}
    names: tuple[str, ...] = ()
    for _, shape, job in chosen:
        names += job.card, shape
        supply -= ONE[shape]
        if job.area:
            by_card[job.card] = job
            continue
        del by_card[job.card]
        reward = ONE.get(default_reward(reward_offer(job.reward, kinds(stock))) or "", 0)
        supply += job.placed + reward
        stock -= reward
        points += job.points
    jobs = tuple(sorted(by_card.values(), key=BY_ORDER))
    return build(Plan, (supply, jobs, points, stock, master_used or len(chosen) > 1, table, (*moves, (LAY, names))))


def _masters(options: list[list[Option]], supply: Bag) -> list[tuple[Option, ...]]:
    """The Masters of two or more pieces that make the most progress."""
    partial: list[tuple[int, Bag, tuple[Option, ...]]] = [(0, supply, ())]
    for each in options:
        partial += [
            (progress + option[0], left - ONE[option[1]], (*chosen, option))
            for progress, left, chosen in partial
            for option in each
            if left & SLOT[option[1]]
        ]
        partial.sort(key=lambda master: -master[0])
        del partial[2 * _MASTERS_TRIED :]
    return [chosen for _, _, chosen in partial if len(chosen) > 1][:_MASTERS_TRIED]


def _upgrades(plan: Plan) -> Iterator[tuple[tuple[str, ...], Bag]]:
    """Each upgrade that gains a cell, and each other swap that brings a shape for the best recipe of a job."""
    supply, stocked, rule = plan.supply, kinds(plan.stock), plan.table.state.setup.rules.upgrade
    wanted = 0
    for job in plan.jobs:
        _, upgrades, recipe = job.cost(supply)
        if upgrades:
            wanted |= recipe
    for take in upgrade_offer(None, stocked, rule):
        yield (take,), ONE[take]
    for give in shapes_in(kinds(supply)):
        for take in upgrade_offer(give, stocked, rule):
            if LEVEL[take] > LEVEL[give] or wanted & SLOT[take]:
                yield (take, give), ONE[take] - ONE[give]
