"""Luck: each seat's lead once cards are turned up, less the mean over the cards that could have come.

The real cards and the imagined ones are drawn alike and judged alike. So luck averages zero, however wrong the network
is, for any player who cannot see the decks.
"""

from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.typing import NDArray

from .. import sim
from ..engine import CARDS, Action, State
from ..engine.lowlevel import COLORS, box, make_deal, seen_cards, start
from ..sim import layout as field
from ..sim.tables import CARD_NUMBER
from .kernels.endgame import POINT
from .searcher import shared_search

Points = NDArray[np.float64]

_OTHER_OPENINGS = 24


def luck_of(before: State, seat: int, action: Action, after: State, seed: str) -> Points:
    """Of the cards that an action turned up: by seat, in points of lead."""
    decks = zip(before.market.decks, after.market.decks, strict=True)
    colors = {CARDS[card].color for old, new in decks for card in old.unseen[: len(old.unseen) - len(new.unseen)]}
    if not colors:
        return np.zeros(len(before.players))
    others, steps = list(_other_deals(before, colors, Random(seed))), sim.encode(before, seat, action)
    for position in others:
        for index in steps:
            sim.step(position, seat, index)
    return _luck(after, others)


def opening_luck(first: State, seed: str) -> Points:
    """Of the cards that lie face up as a game starts."""
    deals = (make_deal(first.setup, f"{seed}:{each}") for each in range(_OTHER_OPENINGS))
    return _luck(first, (sim.from_state(start(first.setup, deal)) for deal in deals))


def _other_deals(state: State, colors: set[str], random: Random) -> NDArray[np.int64]:
    """A position in each row, with each unseen card on top once. That is exact for one card, and fair for more."""
    seen, players = seen_cards(state), state.setup.players
    pools = {color: [CARD_NUMBER[card] for card in box(color, players) if card not in seen] for color in COLORS}
    shifts = np.arange(max(len(pools[color]) for color in colors))[:, None]
    positions = np.tile(sim.from_state(state), (len(shifts), 1))
    for color, pool in pools.items():
        random.shuffle(pool)
        places = [
            positions.itemsize * (field.DECKS + number * field.DECK_FIELDS + field.DECK_CARDS) + depth
            for number, deck in enumerate(state.market.decks)
            for depth, card in enumerate(deck.unseen)
            if CARDS[card].color == color
        ]
        if places:
            positions.view(np.uint8)[:, places] = np.take(pool, shifts + np.arange(len(places)), mode="wrap")
    return positions


def _luck(real: State, others: Iterable[sim.Position]) -> Points:
    search, rng, leads = shared_search(), sim.new_rng(0), []
    for position in (sim.from_state(real), *others):
        sim.redeal(position, rng.copy())  # The search must not see the cards to come.
        leads.append(search.leads(position))
    luck = (leads[0] - np.mean(leads[1:], axis=0)) / POINT
    # True leads over each other add up to 0, so a part of the network's errors can be taken out.
    is_in_play = np.array([not player.out for player in real.players])
    centred: Points = is_in_play * (luck - (luck[is_in_play].mean() if is_in_play.sum() > 1 else 0))
    return centred
