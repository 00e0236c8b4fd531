"""Pairing for a pool whose entrants come and go, and play one game after another.

If free entrants were simply paired with each other, two that had just finished would meet for ever. So the entrant
that has waited longest draws the opponents that it wants, and for a while waits for those that are busy.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from ..compute.pacing import paced

# The chance of being drawn falls with this power of the distance in rank. Its long tail keeps all ratings linked.
_NEARNESS = 1.5
_NEWCOMER_WEIGHT = 8
# In a large pool, one more opponent will do for each so many entrants. Fewer games then wait.
_ENTRANTS_A_SPARE = 8


class Candidate(NamedTuple):
    """An entrant that is present."""

    number: int
    rating: float
    room: int
    """For how many more games."""
    waiting_since: float | None
    """None if it plays only when it is drawn."""
    is_new: bool
    draw: str
    """Seeds its choice of opponents, which must stay the same while it waits."""


def tables(candidates: Sequence[Candidate], seats: int, patient_since: float) -> Iterator[list[int]]:
    """The games to start now. An entrant that has waited since before `patient_since` takes whoever is free."""
    ranked = sorted(candidates, key=lambda each: (each.rating, each.number))
    room = {each.number: each.room for each in candidates}
    waiting = [(each.waiting_since, rank) for rank, each in enumerate(ranked) if each.waiting_since is not None]
    for since, rank in paced(sorted(waiting)):
        own = ranked[rank].number
        if room[own] <= 0:
            continue
        wanted = _wanted(ranked, rank)
        if since > patient_since:
            del wanted[seats - 1 + (seats - 1) * len(ranked) // (2 * _ENTRANTS_A_SPARE) :]
        table = [own, *(each for each in wanted if room[each] > 0)][:seats]
        for each in table:  # Those of a table that is not full are held for it.
            room[each] -= 1
        if len(table) == seats:
            yield table


def _wanted(ranked: Sequence[Candidate], rank: int) -> list[int]:
    """All others, in a random order in which neighbours in rank and newcomers tend to come first."""

    def lateness(other: int) -> float:
        weight: float = abs(other - rank) ** -_NEARNESS * (_NEWCOMER_WEIGHT if ranked[other].is_new else 1)
        return lots[ranked[other].number] / weight

    chance = Random(ranked[rank].draw)
    lots = {number: chance.expovariate(1) for number in sorted(each.number for each in ranked)}
    return [ranked[other].number for other in sorted(set(range(len(ranked))) - {rank}, key=lateness)]
