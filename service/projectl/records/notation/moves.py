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
)
from ...engine.lowlevel import cells_of, fits, one_of
from .scanner import Scanner
from .terms import CARD, PIECE, cells_text, free_cells, listed, read_card, read_cells, read_piece

_VERBS = ("take", "blind", "recycle", "get", "swap", "place", "master", "pass", "finish", "resign", "timeout")
# A verb may be inflected, and a card or a colour may follow it without a space.
_VERB = rf"({'|'.join(_VERBS)})(?:e?s|e?d)?(?=[^a-z]|$|[wb]\s*[0-9]|white|black)"
_PLAIN_ACTIONS: dict[str, Action] = {"pass": Pass(), "resign": Resign(), "timeout": Timeout()}


class Move(NamedTuple):
    """An action, and the cards that its text says it turns up, each with its place in the line."""

    action: Action
    cards: dict[str, int]


def starts_as_an_action(line: Scanner) -> bool:
    return bool(line.peek(rf"{_VERB}|{PIECE}\s*(on|in)?\s*{CARD}"))


def read_move(line: Scanner, state: State, seat: int) -> Move:
    cards: dict[str, int] = {}
    verb = "place" if line.peek(PIECE) else line.expect(_VERB, f"an action: {one_of(_VERBS)}")[1]
    action: Action
    if verb == "blind":
        action = _read_blind_take(line, state, cards)
    else:
        action = _PLAIN_ACTIONS.get(verb) or _read_action(verb, line, state, seat)
    while line.accept(r"\+") or (cards and line.peek(CARD)):
        add_card(line, state.setup.players, cards)
    if line.splits_a_word(line.at):
        raise line.unexpected("a word of the notation")
    return Move(action, cards)


def add_card(line: Scanner, players: int, cards: dict[str, int]) -> str:
    """Read a card into a list that must not have it yet."""
    at, card = line.at, read_card(line, players)
    if card in cards:
        raise line.error(f"{card} is named twice. Name each card once.", at)
    cards[card] = at
    return card


def _read_blind_take(line: Scanner, state: State, cards: dict[str, int]) -> TakeBlind:
    """The deck is named by its colour, by the card that it gave, or by both."""
    named, has_one_deck = line.accept("white|black"), len(state.market.decks) == 1
    if not (line.accept(r"\+") or line.peek(CARD)):
        if not (named or has_one_deck):
            raise line.unexpected("white, black or the card that was drawn")
        return TakeBlind(named[0] if named else None)
    at, color = line.at, CARDS[add_card(line, state.setup.players, cards)].color
    if named and named[0] != color:
        raise line.error(f"This is a {color} card, and the take is from the {named[0]} deck. Correct one.", at)
    return TakeBlind(None if has_one_deck else color)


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
        raise line.error(f"A {piece} {fault}. Write {listed([*map(cells_text, covering or possible)])}.", cells_at)
    free[card] ^= covering[0]
    return Placement(card, piece, cells_of(covering[0]))
