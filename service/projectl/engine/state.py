"""A position, as immutable values. Copying one is keeping a reference to it.

A position holds its mode, and a mode works on positions, so the two are declared together.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple, TypedDict, TypeVar

from .. import notebook
from .bag import Bag, counts_of
from .cards import CARDS, COLORS
from .effects import Effect
from .options import Rules

RULES_VERSION = 1
ACTIONS_PER_TURN = 3
MAX_PUZZLES = 4

MAIN = "main"
LAST_ROUNDS = "last_rounds"
FINISHING_TOUCHES = "finishing_touches"
OVER = "over"

_BLACKS_KEPT = {2: 12, 3: 14, 4: 16, 5: 20, 6: 24}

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
    """An unfinished puzzle: the mask of its `free` cells, and each placed piece with its mask.

    A mask is an integer in which the cell at `row` and `column` is the bit `5 * row + column`. So
    `free.bit_count()` is the number of empty cells, and `placement.mask & free == placement.mask` if a piece fits.
    """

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

    def __repr__(self) -> str:
        """Short, and without the unseen cards."""
        points = [sum(CARDS[card].points for card in player.completed) for player in self.players]
        moment = "over" if self.is_over else f"{self.phase}, to act {list(self.to_act)}"
        return f"<State: {self.setup.mode.name}, round {self.turn.round}, {moment}, points {points}>"

    def _repr_svg_(self) -> str:
        return notebook.draw(self)


def require_state(state: object) -> None:
    """Say so when a caller gives a view where the unseen cards are needed too."""
    if not isinstance(state, State):
        raise TypeError(f"This needs a State, not {type(state).__name__}. sample_state(view) makes one from a view.")


class Draft:
    """The next state while an action is being worked out, and the effects so far."""

    __slots__ = ("effects", "market", "players", "setup", "stock", "turn")

    def __init__(self, state: State) -> None:
        self.setup, self.market, self.stock, players, self.turn = state
        self.players = list(players)
        self.effects: list[Effect] = []

    @property
    def rounds_to_limit(self) -> int:
        """How many more rounds may follow this one."""
        return self.setup.rules.max_rounds - self.turn.round

    def freeze(self) -> State:
        return build(State, (self.setup, self.market, self.stock, tuple(self.players), self.turn))


class OpponentView(TypedDict):
    locks: Annotated[list[int], "Above each column of the grid."]
    supply: Annotated[int, "Locks in the opponent's hand."]
    completed: Annotated[list[str], "The puzzles that it has scored."]
    points: Annotated[int, "Their sum."]


class MarkersView(TypedDict):
    white: Annotated[int, "The seat that takes from the left rows."]
    black: Annotated[int, "The seat that takes from the right rows."]


class ModeFields(TypedDict, total=False):
    """The fields of the public view that only solo or only Line Clear has."""

    opponent: OpponentView
    whites_on_top: Annotated[int, "Solo only: white cards left on top of the deck's black ones."]
    markers: MarkersView
    turns_left: Annotated[int | None, "Line Clear only: turns after this one, once the end is triggered."]


class RowLayout(NamedTuple):
    name: str
    deck: int
    slots: int


class Access(NamedTuple):
    """What a seat may use now: the `rows` to take from, and the colours of `blind` takes and `recycle`s."""

    rows: tuple[int, ...]
    blind: tuple[str | None, ...]
    recycle: tuple[str, ...]


class Mode(ABC):
    """A way to play, with the defaults of plain turns. It holds no state: that goes in `Turn.extra`."""

    name: ClassVar[str]
    description: ClassVar[str]
    seats: ClassVar[range]
    rows: ClassVar[tuple[RowLayout, ...]]
    decks: ClassVar[tuple[str, ...]] = COLORS
    difficulties: ClassVar[tuple[str, ...]] = ()
    limits_blacks: ClassVar[bool] = True
    fewest_seats_in_play: ClassVar[int] = 2

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<mode {self.name}>"

    def cards_kept(self, players: int) -> tuple[int, int]:
        """The usual number of white and of black cards."""
        return 32, _BLACKS_KEPT[players]

    def stack(self, white: tuple[str, ...], black: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
        """The decks, from the cards of each colour in draw order."""
        return white, black

    def unseen_counts(self, view: Mapping[str, Any]) -> tuple[int, int]:
        """How many unseen white and black cards the decks of a view hold."""
        white, black = (view["decks"][color] - len(view["recycled"][color]) for color in COLORS)
        return white, black

    @abstractmethod
    def first_turn(self, setup: Setup) -> Turn: ...

    @abstractmethod
    def access(self, turn: Turn, seat: int) -> Access: ...

    @abstractmethod
    def next_turn(self, draft: Draft) -> tuple[int, ...] | None:
        """Move on once every seat in the turn is done: the seats that act next, or None after the last."""

    def note_take(self, draft: Draft, slot: int) -> None:
        """React to a face-up puzzle being taken."""
        return

    def schedule_end(self, draft: Draft, final_round: bool) -> Turn:
        """The turn with its `last_round` set, now that the deck is empty."""
        last_round = draft.turn.round + min(final_round, draft.rounds_to_limit)
        return draft.turn._replace(last_round=last_round)

    def cards_held(self, turn: Turn) -> tuple[str, ...]:
        """Cards that the mode itself has taken from the rows."""
        return ()

    def rival_score(self, state: State) -> int | None:
        """The score to beat, where the mode itself is the opponent."""
        return None

    def show(self, state: State) -> ModeFields:
        """The mode's own fields of the public view."""
        return {}

    def extra_from(self, view: Mapping[str, Any]) -> Any:
        """`Turn.extra`, from the fields that `show` wrote."""
        return None
