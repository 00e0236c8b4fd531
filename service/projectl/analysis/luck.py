"""Luck: the value after an action has turned up cards, less the mean over those that could have come."""

from collections.abc import Iterator
from random import Random

import numpy as np

from ..engine import CARDS, State, apply
from ..engine.lowlevel import COLORS, Deck, box, seen_cards
from ..records import Step
from ..records.replay import turned_up
from ..search.conversion import public_position
from ..search.kernels.endgame import POINT
from ..search.kernels.network import Numbers
from ..search.searcher import shared_search


def luck_of(before: State, step: Step, random: Random) -> Numbers:
    """By seat, in points of lead."""
    seen = seen_cards(before)
    colors = {CARDS[card].color for card in turned_up(step.effects) if card not in seen}
    if not colors:
        return np.zeros(len(before.players))
    others = [_leads(apply(each, step.seat, step.action)[0]) for each in _other_deals(before, colors, random)]
    luck: Numbers = _leads(step.state) - np.mean(others, axis=0)
    return luck


def _other_deals(state: State, colors: set[str], random: Random) -> Iterator[State]:
    """Each unseen card is on top once. So the mean is exact for one card, and a fair sample for more."""
    seen, players = seen_cards(state), state.setup.players
    pools = {color: [card for card in box(color, players) if card not in seen] for color in COLORS}
    for pool in pools.values():
        random.shuffle(pool)
    for start in range(max(len(pools[color]) for color in colors)):
        coming = {color: iter((pool * 2)[start % max(1, len(pool)) :]) for color, pool in pools.items()}
        decks = tuple(
            Deck(tuple(next(coming[CARDS[card].color]) for card in deck.unseen), deck.recycled)
            for deck in state.market.decks
        )
        yield state._replace(market=state.market._replace(decks=decks))


def _leads(state: State) -> Numbers:
    """True leads over each other add up to 0, so a part of the network's errors can be taken out."""
    leads = shared_search().leads(public_position(state)) / POINT
    is_in_play = np.array([not player.out for player in state.players])
    centred: Numbers = is_in_play * (leads - (leads[is_in_play].mean() if is_in_play.sum() > 1 else 0))
    return centred
