"""From the engine's state to a position."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from ..engine import Player, State
from ..engine.lowlevel import (
    COLORS,
    ONE,
    OPTIONS,
    RULES_VERSION,
    Bag,
    Deck,
    Setup,
    box,
    counts_of,
    points_of,
    seen_cards,
)
from . import layout as field
from .bags import pack
from .layout import Position
from .tables import CARD_NUMBER, MODE_NAMES, bits_of

_PHASES = ("main", "last_rounds", "finishing_touches", "over")
_CARD_BIT = {card: 1 << number for card, number in CARD_NUMBER.items()}


def from_state(state: State) -> Position:
    """The position of an engine's state, unseen cards included."""
    if not isinstance(state, State):
        raise TypeError(f"from_state takes a State, not a {type(state).__name__}. For a view, use sample_state first.")
    setup, turn = state.setup, state.turn
    fields = list(_setup_fields(setup))
    fields[field.PHASE], fields[field.TO_ACT] = _PHASES.index(turn.phase), bits_of(turn.to_act)
    fields[field.ROUND], fields[field.LAST_ROUND] = turn.round, turn.last_round or 0
    _write_mode(state, fields)
    fields[field.RESERVE] = _packed(state.stock)
    fields[field.NEVER_SEEN] &= ~_card_bits(seen_cards(state))
    face_up = [CARD_NUMBER[card] for row in state.market.rows for card in row]
    fields[field.FACE_UP : field.FACE_UP + len(face_up)] = face_up
    for deck in (*state.market.decks, Deck(()))[:2]:
        fields += _deck_fields(deck)
    for player in state.players:
        fields += _seat_fields(player)
    return np.array(fields, np.int64)


# An action changes few parts of a state, so the fields of each part are worth keeping.
@lru_cache(maxsize=64)
def _setup_fields(setup: Setup) -> Sequence[int]:
    """The fields before the decks, as they are before any card is dealt."""
    if setup.rules_version != RULES_VERSION:
        raise ValueError(f"The simulator plays version {RULES_VERSION} of the rules, not {setup.rules_version}.")
    fields, rules = [0] * field.DECKS, setup.rules
    fields[field.PLAYERS], fields[field.MODE] = setup.players, MODE_NAMES.index(setup.mode.name)
    fields[field.MAY_RECYCLE], fields[field.MAY_TAKE_BLIND] = rules.recycle, rules.blind_take
    fields[field.MAY_PASS], fields[field.FINAL_ROUND] = rules.may_pass, rules.final_round
    fields[field.BLACK_LIMIT], fields[field.UNFINISHED_PENALTY] = rules.black_limit, rules.unfinished_penalty
    fields[field.UPGRADE_RULE] = OPTIONS["upgrade"].choices.index(rules.upgrade)
    fields[field.REFILL] = OPTIONS["refill"].choices.index(rules.refill)
    fields[field.TOUCH_SOURCE] = OPTIONS["finishing_touches"].choices.index(rules.finishing_touches)
    fields[field.MAX_ROUNDS] = rules.max_rounds
    fields[field.NEVER_SEEN] = _card_bits(card for color in COLORS for card in box(color, setup.players))
    return fields


def _write_mode(state: State, fields: list[int]) -> None:
    extra = state.turn.extra
    fields[field.TURNS_LEFT] = -1
    if fields[field.MODE] == field.LINE_CLEAR:
        fields[field.WHITE_MARKER], fields[field.BLACK_MARKER] = extra.white, extra.black
        fields[field.TURNS_LEFT] = -1 if extra.turns_left is None else extra.turns_left
    elif fields[field.MODE] == field.SOLO:
        fields[field.LOCKS : field.LOCKS + field.COLUMNS] = extra.locks
        fields[field.OPPONENT_SUPPLY], fields[field.OPPONENT_POINTS] = extra.supply, extra.points
        fields[field.OPPONENT_CARDS] = _card_bits(extra.completed)


@lru_cache(maxsize=256)
def _deck_fields(deck: Deck) -> Sequence[int]:
    cards = bytes(CARD_NUMBER[card] for card in deck.unseen + deck.recycled)
    words = (int.from_bytes(cards[8 * word : 8 * word + 8], "little") for word in range(field.DECK_WORDS))
    return [deck.size, len(deck.unseen), *words]


@lru_cache(maxsize=256)
def _seat_fields(player: Player) -> Sequence[int]:
    fields = [0] * field.SEAT_FIELDS
    fields[field.SUPPLY], fields[field.COMPLETED] = _packed(player.pieces), _card_bits(player.completed)
    fields[field.POINTS], fields[field.TOUCHES] = points_of(player), player.touches
    fields[field.ACTIONS_LEFT], fields[field.MASTER_USED] = player.actions_left, player.master_used
    fields[field.MAY_TAKE_BLACK], fields[field.OUT] = player.may_take_black, player.out is not None
    fields[field.PUZZLE_COUNT] = len(player.puzzles)
    for slot, (card, free, placed) in enumerate(player.puzzles):
        puzzle = field.PUZZLES + slot * field.PUZZLE_FIELDS
        fields[puzzle + field.CARD], fields[puzzle + field.FREE] = CARD_NUMBER[card], free
        fields[puzzle + field.PLACED] = _packed(sum([ONE[piece] for piece, _ in placed]))
    return fields


def _card_bits(cards: Iterable[str]) -> int:
    return sum(map(_CARD_BIT.__getitem__, set(cards)))


@lru_cache(maxsize=4096)
def _packed(bag: Bag) -> int:
    return pack(counts_of(bag))
