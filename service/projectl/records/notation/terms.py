"""How the notation spells cards, pieces, cells and actions."""

from collections.abc import Iterable, Iterator, Mapping
from typing import assert_never

from ...engine import (
    SHAPES,
    Action,
    Finish,
    Master,
    Pass,
    Place,
    Placement,
    Recycle,
    Resign,
    State,
    Take,
    TakeBlind,
    Timeout,
    Upgrade,
)
from ...engine.lowlevel import COLORS, COLUMNS, SIDE, box, cells_of, fits, one_of
from .scanner import Scanner

CARD = r"([wb])\s*([0-9]{1,2})(?![0-9])"
PIECE = f"({'|'.join(SHAPES).lower()})(?![0-9])"
COLOR_OF = {color[0]: color for color in COLORS}

_MOST_LISTED = 12


def read_card(line: Scanner, players: int) -> str:
    at = line.at
    letter, number = line.expect(CARD, "a card, like W05 or B12").groups()
    card, cards = f"{letter.upper()}{number:0>2}", box(COLOR_OF[letter], players)
    if card not in cards:
        raise line.error(f"This game has no card {card}. Its cards go from {cards[0]} to {cards[-1]}.", at)
    return card


def read_piece(line: Scanner) -> str:
    return line.expect(PIECE, f"a piece: {one_of(SHAPES)}")[1].upper()


def read_cells(line: Scanner) -> int:
    """The mask of the cells that are named next, which may be none."""
    mask = 0
    while line.peek(r"[a-z][0-9]"):
        at = line.at
        column, row = line.expect(r"([a-e])([1-5])(?![0-9])", "a cell from a1 to e5").groups()
        cell = 1 << (int(row) - 1) * SIDE + COLUMNS.index(column)
        if mask & cell:
            raise line.error(f"The cell {column}{row} is named twice. Name each cell once.", at)
        mask |= cell
    return mask


def cells_text(mask: int) -> str:
    return "".join(f"{COLUMNS[column]}{row + 1}" for row, column in cells_of(mask))


def listed(choices: list[str]) -> str:
    extra = len(choices) - _MOST_LISTED
    return one_of([*choices[:_MOST_LISTED], f"one of {extra} more"] if extra > 1 else choices)


def free_cells(state: State, seat: int) -> dict[str, int]:
    return {puzzle.id: puzzle.free for puzzle in state.players[seat].puzzles}


def action_text(before: State | None, seat: int, action: Action, drawn: str | None = None) -> str:
    """An action without the cards that it turns up, but for the one that a blind take has `drawn`.

    With the position `before` it, the cells are left out where the piece fits in only one way.
    """
    match action:
        case Take():
            return f"take {action.puzzle}"
        case TakeBlind():
            return f"blind {drawn or action.color or ''}".rstrip()
        case Recycle():
            return " ".join(["recycle", action.color, *(action.order or ())])
        case Upgrade():
            return f"swap {action.give} for {action.take}" if action.give else f"get {action.take}"
        case Place():
            return next(_placements(before, seat, [action], dict(action.rewards)))
        case Master() | Finish():
            rewards = dict(action.rewards) if isinstance(action, Master) else {}
            return f"{action.type} {' & '.join(_placements(before, seat, action.placements, rewards))}".rstrip()
        case Pass() | Resign() | Timeout():
            return action.type
    assert_never(action)


def _placements(
    state: State | None, seat: int, placements: Iterable[Placement], rewards: Mapping[str, str]
) -> Iterator[str]:
    free = free_cells(state, seat) if state else {}
    for each in placements:
        cells = f" {cells_text(each.mask)}"
        if each.puzzle in free:
            cells *= len(fits(each.piece, free[each.puzzle])) > 1
            free[each.puzzle] ^= each.mask
        reward = f" ={rewards[each.puzzle]}" if each.puzzle in rewards else ""
        yield f"{each.piece} on {each.puzzle}{cells}{reward}"
