"""A whole position for a public view, with a guess at its unseen cards."""

from .cards import COLORS, box
from .checking import checked_view
from .deal import seen_cards
from .modes import MODES
from .shuffle import Seed, shuffled
from .snapshot import from_view
from .state import Deck, Market, State
from .view import Viewable


def sample_state(view: Viewable, seed: Seed = 0) -> State:
    """A position that fits the view, its decks drawn by the seed from all cards not yet seen.

    Raises `Malformed` for a view that no game could have.
    """
    view = checked_view(view)
    mode = MODES[view["mode"]]
    state = from_view(view, dict.fromkeys(mode.decks, ()))
    seen = seen_cards(state)
    white, black = (
        tuple(shuffled([card for card in box(color, state.setup.players) if card not in seen], seed)[:count])
        for color, count in zip(COLORS, mode.unseen_counts(view), strict=True)
    )
    decks = zip(mode.stack(white, black), state.market.decks, strict=True)
    market = Market(state.market.rows, tuple(Deck(unseen, deck.recycled) for unseen, deck in decks))
    return state._replace(market=market)
