"""The order of the cards: from a seed or a list, and with the unseen ones hidden."""

from collections.abc import Mapping, Sequence
from typing import Any

from .cards import COLORS, box
from .errors import Malformed, quoted
from .shuffle import Seed, shuffled
from .state import Setup, State

Deal = dict[str, list[str]]
"""The `white` and the `black` cards of a game, in draw order."""

PartialDeal = Mapping[str, Sequence[str | None]]
"""A deal in which None stands for a random card that is not otherwise listed."""


def cards_kept(setup: Setup) -> tuple[int, int]:
    white, black = setup.mode.cards_kept(setup.players)
    return white, setup.rules.black_cards or black


def leaves_a_card(setup: Setup, white: int, black: int) -> bool:
    """Whether the deck that ends the game would still hold a card after the first deal."""
    decks = setup.mode.stack(("",) * white, ("",) * black)
    return len(decks[-1]) > sum(row.slots for row in setup.mode.rows if row.deck == len(decks) - 1)


def make_deal(setup: Setup, seed: Seed, given: PartialDeal | None = None) -> Deal:
    """The deal of a seed; or the `given` one, checked, with the seed choosing a card for each None."""
    if given is None:
        given = {color: [None] * count for color, count in zip(COLORS, cards_kept(setup), strict=True)}
    else:
        _check(setup, given)
    deal = {}
    for color in COLORS:
        listed = given[color]
        spare = iter(shuffled(set(box(color, setup.players)).difference(listed), seed))
        deal[color] = [card or next(spare) for card in listed]
    return deal


def seen_cards(state: State) -> set[str]:
    """Every card that has been face up in this position's past."""
    seen = {card for row in state.market.rows for card in row if card}
    for deck in state.market.decks:
        seen.update(deck.recycled)
    for player in state.players:
        seen.update(player.completed, (puzzle.id for puzzle in player.puzzles))
    seen.update(state.setup.mode.cards_held(state.turn))
    return seen


def hide_unseen(deal: Deal, state: State) -> dict[str, list[str | None]]:
    """The deal with None for each card that nobody has seen in this position."""
    seen = seen_cards(state)
    return {color: [card if card in seen else None for card in deal[color]] for color in COLORS}


def _check(setup: Setup, given: Any) -> None:
    if not isinstance(given, Mapping) or set(given) != set(COLORS):
        raise Malformed("deal", "Must be an object with the lists white and black, and nothing else.")
    for color, most in zip(COLORS, cards_kept(setup), strict=True):
        cards, path = given[color], f"deal.{color}"
        if not isinstance(cards, list | tuple):
            raise Malformed(path, "Must be a list of puzzle ids.")
        if len(cards) > most:
            advice = " Set the option black_cards for more." if color == "black" else ""
            raise Malformed(path, f"Lists {len(cards)} cards, and this game has at most {most}.{advice}")
        allowed = box(color, setup.players)
        for index, card in enumerate(cards):
            if card is None:
                continue
            if card not in allowed:
                raise Malformed(
                    f"{path}.{index}", f"{quoted(card)} is not one of {allowed[0]} to {allowed[-1]}, or null."
                )
            if card in cards[:index]:
                raise Malformed(f"{path}.{index}", f"{card} is listed twice. List each card once.")
    if not leaves_a_card(setup, len(given["white"]), len(given["black"])):
        raise Malformed("deal.black", "List more cards: one must stay in the deck after the rows are dealt.")
