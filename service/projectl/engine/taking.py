"""The actions on cards: take, blind take and Recycle."""

from .actions import Recycle, Take, TakeBlind
from .cards import CARDS
from .errors import Refusal, quoted
from .market import check_end, cycle_row, draw, vacate
from .options import Rules
from .state import LAST_ROUNDS, MAX_PUZZLES, Access, Draft, Player, Puzzle, build

_EMPTY = {card.id: Puzzle(card.id, card.recess) for card in CARDS.values()}
# The deck that an action's colour names, which is also the row that Recycle takes.
DECK_OF = {None: 0, "white": 0, "black": 1}


def blind_colors(rules: Rules, access: Access) -> tuple[str | None, ...]:
    return access.blind if rules.blind_take else ()


def recycle_colors(rules: Rules, access: Access) -> tuple[str, ...]:
    return access.recycle if rules.recycle else ()


def take(draft: Draft, seat: int, action: Take) -> None:
    card, mode = action.puzzle, draft.setup.mode
    _check_room(draft.players[seat])
    rows = draft.market.rows
    for row in mode.access(draft.turn, seat).rows:
        if card in rows[row]:
            slot = rows[row].index(card)
            _receive(draft, seat, card)
            mode.note_take(draft, slot)
            vacate(draft, row, slot)
            return
    raise Refusal(
        "puzzle_not_available",
        f"{quoted(card)} is not face up in a row that you take from. Pick one that is.",
    )


def take_blind(draft: Draft, seat: int, action: TakeBlind) -> None:
    colors = blind_colors(draft.setup.rules, draft.setup.mode.access(draft.turn, seat))
    if not colors:
        raise Refusal("action_not_allowed", "No blind take is open to you here. Take a face-up puzzle.")
    if action.color not in colors:
        advice = "Leave out the color: there is one deck." if None in colors else "Name a color to take."
        raise Refusal("action_not_allowed", advice)
    _check_room(draft.players[seat])
    card = draw(draft, DECK_OF[action.color])
    if card is None:
        raise Refusal("deck_empty", "That deck is empty. Take a face-up puzzle.")
    _receive(draft, seat, card)
    draft.effects.append({"type": "drawn", "puzzle": card})
    check_end(draft)


def recycle(draft: Draft, seat: int, action: Recycle) -> None:
    if action.color not in recycle_colors(draft.setup.rules, draft.setup.mode.access(draft.turn, seat)):
        raise Refusal("action_not_allowed", "Recycle is not open to you here. Choose another action.")
    row = DECK_OF[action.color]
    cards = tuple(filter(None, draft.market.rows[row]))
    if not cards:
        raise Refusal("action_not_allowed", f"The {action.color} row is empty. Choose another action.")
    if action.order is not None and sorted(action.order) != sorted(cards):
        # Names no card: within a batch the row may hold one that the caller has not seen.
        raise Refusal("invalid_order", f"The order must list each puzzle of the {action.color} row once.")
    cycle_row(draft, row, tuple(action.order or cards))


def _check_room(player: Player) -> None:
    if len(player.puzzles) >= MAX_PUZZLES:
        raise Refusal(
            "too_many_puzzles", f"You have {MAX_PUZZLES} unfinished puzzles. Complete one before taking more."
        )


def _receive(draft: Draft, seat: int, card: str) -> None:
    pieces, puzzles, completed, actions_left, master_used, may_take_black, touches, out = draft.players[seat]
    if draft.turn.phase == LAST_ROUNDS and CARDS[card].color == "black":
        if not may_take_black:
            raise Refusal(
                "black_limit", "Once the end is triggered you take one black puzzle a turn. Take a white one."
            )
        may_take_black = not (draft.setup.rules.black_limit and draft.setup.mode.limits_blacks)
    puzzles += (_EMPTY[card],)
    draft.players[seat] = build(
        Player, (pieces, puzzles, completed, actions_left, master_used, may_take_black, touches, out)
    )
