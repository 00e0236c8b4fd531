"""Reading one action in the position that it is played in, which settles what its text leaves out."""

from typing import NamedTuple

from ...engine import (
    CARDS,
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
    legal_actions,
)
from ...engine.lowlevel import cells_of, fits, one_of
from .scanner import Scanner
from .terms import CARD, PIECE, action_text, cells_text, free_cells, read_card, read_cells, read_piece

_VERBS = ("take", "blind", "recycle", "get", "swap", "place", "master", "pass", "finish", "resign", "timeout")
_VERB = f"({'|'.join(_VERBS)})"
_PLAIN_ACTIONS: dict[str, Action] = {"pass": Pass(), "resign": Resign(), "timeout": Timeout()}
_MOST_LISTED = 12


class Move(NamedTuple):
    """An action, and the cards that its text says it turns up, each with its place in the line."""

    action: Action
    cards: dict[str, int]


def read_move(line: Scanner, state: State, seat: int) -> Move:
    cards: dict[str, int] = {}
    verb = "place" if line.peek(PIECE) else line.expect(_VERB, f"an action: {one_of(_VERBS)}")[1]
    action: Action
    if verb == "blind":
        line.accept(r"(white|black)?\s*\+?")
        card = add_card(line, state.setup.players, cards)
        action = TakeBlind(CARDS[card].color if len(state.market.decks) > 1 else None)
    else:
        action = _PLAIN_ACTIONS.get(verb) or _read_action(verb, line, state, seat)
    while line.accept(r"\+") or (cards and line.peek(CARD)):
        add_card(line, state.setup.players, cards)
    return Move(action, cards)


def add_card(line: Scanner, players: int, cards: dict[str, int]) -> str:
    """Read a card into a list that must not have it yet."""
    at, card = line.at, read_card(line, players)
    if card in cards:
        raise line.error(f"{card} is named twice. Name each card once.", at)
    cards[card] = at
    return card


def legal_instead(state: State, seat: int, refused: Action) -> str:
    """A sentence with the legal actions of the refused one's kind or, if there are none, one of each other kind."""
    legal = legal_actions(state, seat)
    kind = Place if isinstance(refused, Master) else type(refused)
    alike = [action for action in legal if type(action) is kind]
    texts = (
        f"{action.piece} on {action.puzzle}" if isinstance(action, Place) else action_text(state, seat, action)
        for action in alike or {type(action): action for action in reversed(legal)}.values()
    )
    return f"Legal here: {_listed(list(dict.fromkeys(texts)))}."


def _read_action(verb: str, line: Scanner, state: State, seat: int) -> Action:
    players = state.setup.players
    if verb == "take":
        return Upgrade(read_piece(line)) if line.peek(PIECE) else Take(read_card(line, players))
    if verb == "get":
        return Upgrade(read_piece(line))
    if verb == "swap":
        give = read_piece(line)
        line.accept("for|to|-?>|\u2192")
        return Upgrade(read_piece(line), give)
    if verb == "recycle":
        color, order = line.expect("white|black", "white or black")[0], dict[str, int]()
        while line.peek(CARD):
            add_card(line, players, order)
        return Recycle(color, tuple(order) or None)
    if verb == "finish" and not line.peek("[0-9]"):
        return Finish()
    free, placements, rewards = free_cells(state, seat), list[Placement](), dict[str, str]()
    while not placements or (verb != "place" and line.accept("&|and")):
        placements.append(_read_placement(line, players, free))
        if verb != "finish" and line.accept("="):
            rewards[placements[-1].puzzle] = read_piece(line)
    if verb == "place":
        return Place(placements[0].puzzle, placements[0].piece, placements[0].cells, tuple(rewards.items()))
    return Master(tuple(placements), tuple(rewards.items())) if verb == "master" else Finish(tuple(placements))


def _read_placement(line: Scanner, players: int, free: dict[str, int]) -> Placement:
    """The one placement that covers the cells named. It takes its cells out of `free`."""
    piece_at, piece = line.at, read_piece(line)
    line.accept("on|in")
    card_at, card = line.at, read_card(line, players)
    if card not in free:
        advice = f"Use {one_of(free)}." if free else "Take a puzzle first."
        raise line.error(f"{card} is not among this seat's unfinished puzzles. {advice}", card_at)
    if not (possible := fits(piece, free[card])):
        raise line.error(
            f"A {piece} does not fit on {card}. Its free cells: {cells_text(free[card]) or 'none'}.", piece_at
        )
    cells_at, named = line.at, read_cells(line)
    covering = [mask for mask in possible if mask & named == named]
    if len(covering) != 1:
        fault = f"fits on {card} in {len(covering)} ways" if covering else f"cannot cover {cells_text(named)} on {card}"
        raise line.error(f"A {piece} {fault}. Write {_listed([*map(cells_text, covering or possible)])}.", cells_at)
    free[card] ^= covering[0]
    return Placement(card, piece, cells_of(covering[0]))


def _listed(choices: list[str]) -> str:
    extra = len(choices) - _MOST_LISTED
    return one_of([*choices[:_MOST_LISTED], f"one of {extra} more"] if extra > 1 else choices)
