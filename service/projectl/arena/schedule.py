"""Who plays whom, in which seat, on which deal."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import combinations, count
from math import lcm
from typing import NamedTuple

from ..compute.pacing import paced

MAX_ENTRANTS = 16

Lineup = tuple[int, ...]


class Pairing(NamedTuple):
    """One game. Games with the same `deal` have the same cards; `seats` holds the entrant in each seat."""

    deal: int
    seats: tuple[int, ...]
    deal_seed: str
    bot_seed: str


class Schedule:
    """Every deal is played once for each rotation of its lineup; in solo, once by each entrant."""

    def __init__(self, entrants: int, players: int, games: int, seed: str) -> None:
        if players < 1 or games < 1:
            raise ValueError("A match needs at least one game, with at least one player.")
        if entrants < players:
            raise ValueError(
                f"Games of {players} need at least {players} bots, not {entrants}. "
                "Enter a bot more than once, or lower the number of players."
            )
        if entrants > MAX_ENTRANTS:
            raise ValueError(f"At most {MAX_ENTRANTS} bots can enter, not {entrants}.")
        self.entrants, self.players, self.seed = entrants, players, seed
        self.games_per_deal = games_per_deal(entrants, players)
        self.games = games + -games % self.games_per_deal

    def pairing(self, index: int) -> Pairing:
        if not 0 <= index < self.games:
            raise IndexError(f"The games are numbered from 0 to {self.games - 1}.")
        deal, turn = divmod(index, self.games_per_deal)
        return Pairing(deal, self._seats(deal, turn), self._derive("deal", deal), self._derive("bots", index))

    def _seats(self, deal: int, turn: int) -> Lineup:
        if self.players == 1:
            return (turn,)
        lineups = _lineups(self.entrants, self.players)
        first, *others = lineups[deal % len(lineups)]
        # A rotation keeps who follows whom, so each deal has an order of its own.
        order = (first, *sorted(others, key=lambda entrant: self._derive(f"seat {entrant}", deal)))
        return order[turn:] + order[:turn]

    def _derive(self, purpose: str, number: int) -> str:
        return sha256(f"{purpose}:{number}:{self.seed}".encode(errors="surrogatepass")).hexdigest()[:32]


def games_per_deal(entrants: int, players: int) -> int:
    return entrants if players == 1 else players


def number_names(names: Sequence[str]) -> list[str]:
    """Distinct names: `greedy` entered twice becomes `greedy-1` and `greedy-2`."""
    times = Counter(names)
    numbered: list[str] = []
    for name in names:
        candidates = (f"{name}-{number}" for number in count(1))
        free = (candidate for candidate in candidates if candidate not in times and candidate not in numbered)
        numbered.append(name if times[name] == 1 else next(free))
    return numbered


@lru_cache(maxsize=16)
def _lineups(entrants: int, players: int) -> tuple[Lineup, ...]:
    """Every choice of players once, in an order that is fair wherever a match stops.

    Each choice is followed by its shifts around the circle of entrants, which seat everyone equally often.
    """
    neighbours, *others = combinations(range(entrants), players)
    digests = {sha256(bytes(lineup)).digest(): lineup for lineup in paced(others)}
    shifts = [step * players + step * players // lcm(entrants, players) for step in range(entrants)]
    lineups: dict[Lineup, None] = {}
    for lineup in paced((neighbours, *map(digests.__getitem__, sorted(digests)))):
        if lineup not in lineups:
            lineups.update(
                {tuple(sorted((entrant + shift) % entrants for entrant in lineup)): None for shift in shifts}
            )
    return tuple(lineups)
