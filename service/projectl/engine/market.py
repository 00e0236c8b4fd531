"""Moving cards between the decks and the rows, and the end that an empty deck triggers."""

from .state import LAST_ROUNDS, Deck, Draft, Market, build, with_item


def draw(draft: Draft, deck: int) -> str | None:
    """Remove the top card of a deck, if it has one."""
    rows, decks = draft.market
    unseen, recycled = decks[deck]
    if unseen:
        card, rest = unseen[0], (unseen[1:], recycled)
    elif recycled:
        card, rest = recycled[0], (unseen, recycled[1:])
    else:
        return None
    draft.market = build(Market, (rows, with_item(decks, deck, build(Deck, rest))))
    return card


def put(draft: Draft, row: int, slot: int, card: str | None) -> None:
    rows, decks = draft.market
    draft.market = build(Market, (with_item(rows, row, with_item(rows[row], slot, card)), decks))


def vacate(draft: Draft, row: int, slot: int) -> None:
    """Empty a slot, and deal to it if the options refill at once."""
    put(draft, row, slot, None)
    refill(draft, "immediate")


def refill(draft: Draft, moment: str) -> None:
    """Deal to every empty slot, if this is the moment that the `refill` option names."""
    if draft.setup.rules.refill == moment:
        deal_to_empty_slots(draft)
        check_end(draft)


def deal_to_empty_slots(draft: Draft) -> None:
    layouts = draft.setup.mode.rows
    for row, cards in enumerate(draft.market.rows):
        if None not in cards:
            continue
        name, deck, _ = layouts[row]
        for slot, held in enumerate(cards):
            if held is None and (card := draw(draft, deck)):
                put(draft, row, slot, card)
                draft.effects.append({"type": "dealt", "row": name, "slot": slot, "puzzle": card})


def cycle_row(draft: Draft, row: int, order: tuple[str, ...]) -> None:
    """Put a row's cards under its deck in this order, and deal as many from slot 0."""
    market, layout = draft.market, draft.setup.mode.rows[row]
    deck, count = market.decks[layout.deck], len(order)
    recycled = deck.recycled + order
    dealt = deck.unseen[:count]
    known = count - len(dealt)
    dealt += recycled[:known]
    rows, decks = list(market.rows), list(market.decks)
    rows[row] = dealt + (None,) * (layout.slots - count)
    decks[layout.deck] = build(Deck, (deck.unseen[count:], recycled[known:]))
    draft.market = build(Market, (tuple(rows), tuple(decks)))
    for slot, card in enumerate(dealt):
        draft.effects.append({"type": "dealt", "row": layout.name, "slot": slot, "puzzle": card})


def check_end(draft: Draft) -> None:
    """Trigger the end if the last deck (the black one, or solo's only one) has just run out."""
    unseen, recycled = draft.market.decks[-1]
    if unseen or recycled or draft.turn.last_round is not None:
        return
    rules = draft.setup.rules
    turn = draft.setup.mode.schedule_end(draft, rules.final_round)
    draft.turn = turn._replace(phase=LAST_ROUNDS)
    draft.effects.append({"type": "end_triggered"})
