"""What a mode decides. The defaults are those of plain turns."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from ..cards import COLORS
from ..market import refill
from ..state import Draft, Setup, State, Turn, build

_BLACKS_KEPT = {2: 12, 3: 14, 4: 16, 5: 20, 6: 24}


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
    """A way to play. Modes hold no state: what one needs to remember goes in `Turn.extra`."""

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
        last_round = draft.turn.round + min(final_round, rounds_to_limit(draft))
        return draft.turn._replace(last_round=last_round)

    def cards_held(self, turn: Turn) -> tuple[str, ...]:
        """Cards that the mode itself has taken from the rows."""
        return ()

    def rival_score(self, state: State) -> int | None:
        """The score to beat, where the mode itself is the opponent."""
        return None

    def show(self, state: State) -> dict[str, Any]:
        """The mode's own fields of the public view."""
        return {}

    def extra_from(self, view: Mapping[str, Any]) -> Any:
        """`Turn.extra`, from the fields that `show` wrote."""
        return None


def rounds_to_limit(draft: Draft) -> int:
    """How many more rounds may follow this one."""
    return draft.setup.rules.max_rounds - draft.turn.round


def next_round(draft: Draft) -> bool:
    """Close the round, and open another unless it was the last."""
    refill(draft, "end_of_round")
    phase, played, last_round, to_act, extra = draft.turn
    if played == last_round or not rounds_to_limit(draft):
        return False
    draft.turn = build(Turn, (phase, played + 1, last_round, to_act, extra))
    return True
