"""From the engine's state to a position."""

from collections import Counter
from collections.abc import Iterable

from ..engine import Player, State
from ..engine.lowlevel import COLORS, OPTIONS, RULES_VERSION, Deck, box, points_of, seen_cards
from . import layout as field
from .bags import pack
from .layout import Position, empty_position
from .tables import CARD_NUMBER, MODE_NAMES, bits_of

_PHASES = ("main", "last_rounds", "finishing_touches", "over")


def from_state(state: State) -> Position:
    """The position of an engine's state, unseen cards included."""
    if not isinstance(state, State):
        raise TypeError(f"from_state takes a State, not a {type(state).__name__}. For a view, use sample_state first.")
    setup, turn, rules = state.setup, state.turn, state.setup.rules
    if setup.rules_version != RULES_VERSION:
        raise ValueError(f"The simulator plays version {RULES_VERSION} of the rules, not {setup.rules_version}.")
    fields = [0] * field.DECKS
    fields[field.PLAYERS], fields[field.MODE] = setup.players, MODE_NAMES.index(setup.mode.name)
    fields[field.MAY_RECYCLE], fields[field.MAY_TAKE_BLIND] = rules.recycle, rules.blind_take
    fields[field.MAY_PASS], fields[field.FINAL_ROUND] = rules.may_pass, rules.final_round
    fields[field.BLACK_LIMIT], fields[field.UNFINISHED_PENALTY] = rules.black_limit, rules.unfinished_penalty
    fields[field.UPGRADE_RULE] = OPTIONS["upgrade"].choices.index(rules.upgrade)
    fields[field.REFILL] = OPTIONS["refill"].choices.index(rules.refill)
    fields[field.TOUCH_SOURCE] = OPTIONS["finishing_touches"].choices.index(rules.finishing_touches)
    fields[field.MAX_ROUNDS] = rules.max_rounds
    fields[field.PHASE], fields[field.TO_ACT] = _PHASES.index(turn.phase), bits_of(turn.to_act)
    fields[field.ROUND], fields[field.LAST_ROUND] = turn.round, turn.last_round or 0
    _write_mode(state, fields)
    fields[field.RESERVE] = pack(state.reserve)
    in_box = _card_bits(card for color in COLORS for card in box(color, setup.players))
    fields[field.NEVER_SEEN] = in_box & ~_card_bits(seen_cards(state))
    for slot, card in enumerate(card for row in state.market.rows for card in row):
        fields[field.FACE_UP + slot] = CARD_NUMBER[card]
    for deck in (*state.market.decks, Deck(()))[:2]:
        fields += _deck_fields(deck)
    for player in state.players:
        fields += _seat_fields(player)
    position = empty_position(setup.players)
    position[:] = fields
    return position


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


def _deck_fields(deck: Deck) -> list[int]:
    cards = bytes(CARD_NUMBER[card] for card in deck.unseen + deck.recycled)
    words = (int.from_bytes(cards[8 * word : 8 * word + 8], "little") for word in range(field.DECK_WORDS))
    return [deck.size, len(deck.unseen), *words]


def _seat_fields(player: Player) -> list[int]:
    fields = [0] * field.SEAT_FIELDS
    fields[field.SUPPLY], fields[field.COMPLETED] = pack(player.supply), _card_bits(player.completed)
    fields[field.POINTS], fields[field.TOUCHES] = points_of(player), player.touches
    fields[field.ACTIONS_LEFT], fields[field.MASTER_USED] = player.actions_left, player.master_used
    fields[field.MAY_TAKE_BLACK], fields[field.OUT] = player.may_take_black, player.out is not None
    fields[field.PUZZLE_COUNT] = len(player.puzzles)
    for slot, (card, free, placed) in enumerate(player.puzzles):
        puzzle = field.PUZZLES + slot * field.PUZZLE_FIELDS
        fields[puzzle + field.CARD], fields[puzzle + field.FREE] = CARD_NUMBER[card], free
        fields[puzzle + field.PLACED] = pack(Counter(piece for piece, _ in placed))
    return fields


def _card_bits(cards: Iterable[str]) -> int:
    return bits_of(CARD_NUMBER[card] for card in cards)
