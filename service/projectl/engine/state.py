"""A position, as immutable values. Copying one is keeping a reference to it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .bag import Bag, counts_of
from .options import Rules

if TYPE_CHECKING:
    from .modes import Mode

RULES_VERSION = 1
ACTIONS_PER_TURN = 3
MAX_PUZZLES = 4

MAIN = "main"
LAST_ROUNDS = "last_rounds"
FINISHING_TOUCHES = "finishing_touches"
OVER = "over"

Effect = dict[str, Any]
Row = tuple[str | None, ...]

# `build(Player, (...))` skips a named tuple's Python-level constructor, which halves the cost of an action.
build = tuple.__new__

T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


@dataclass(frozen=True, slots=True)
class Setup:
    """What is fixed for a whole game, apart from the deal."""

    players: int
    mode: "Mode"
    difficulty: str | None
    rules: Rules
    rules_version: int = RULES_VERSION


class Puzzle(NamedTuple):
    """An unfinished puzzle: the mask of its `free` cells, and each placed piece with its mask."""

    id: str
    free: int
    placed: tuple[tuple[str, int], ...] = ()


class Player(NamedTuple):
    pieces: Bag
    puzzles: tuple[Puzzle, ...] = ()
    completed: tuple[str, ...] = ()
    actions_left: int = 0
    master_used: bool = False
    may_take_black: bool = True
    touches: int = 0
    out: str | None = None

    @property
    def supply(self) -> dict[str, int]:
        """The count of each shape that the player has."""
        return {shape: count for shape, count in counts_of(self.pieces).items() if count}


class Deck(NamedTuple):
    """Cards in draw order: first the `unseen`, which are the game's only secret, then the `recycled`."""

    unseen: tuple[str, ...]
    recycled: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return len(self.unseen) + len(self.recycled)


class Market(NamedTuple):
    """The face-up rows and the decks, in the order of the mode's `rows` and `decks`."""

    rows: tuple[Row, ...]
    decks: tuple[Deck, ...]


class Turn(NamedTuple):
    """Where the game stands in time. `extra` belongs to the mode: solo's opponent, Line Clear's markers."""

    phase: str
    round: int
    last_round: int | None
    to_act: tuple[int, ...]
    extra: Any = None


class State(NamedTuple):
    """A whole position, secrets included. Show others `public_view(state)`."""

    setup: Setup
    market: Market
    stock: Bag
    players: tuple[Player, ...]
    turn: Turn

    @property
    def reserve(self) -> dict[str, int]:
        return counts_of(self.stock)

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.turn.to_act

    @property
    def phase(self) -> str:
        return self.turn.phase

    @property
    def is_over(self) -> bool:
        return self.turn.phase == OVER


class Draft:
    """The next state while an action is being worked out, and the effects so far."""

    __slots__ = ("effects", "market", "players", "setup", "stock", "turn")

    def __init__(self, state: State) -> None:
        self.setup, self.market, self.stock, players, self.turn = state
        self.players = list(players)
        self.effects: list[Effect] = []

    def freeze(self) -> State:
        return build(State, (self.setup, self.market, self.stock, tuple(self.players), self.turn))
