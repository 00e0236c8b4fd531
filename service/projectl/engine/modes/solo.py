"""Solo: one player, one deck, a 3x3 grid and the rulebook's opponent."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..cards import CARDS
from ..market import put, refill
from ..state import MAIN, Access, Draft, Mode, ModeFields, RowLayout, Setup, State, Turn, with_item
from .rounds import next_round

_COLUMNS = 3
_FIRST_LOCKS = (1, 2, 1)
_FIRST_SUPPLY = {"normal": 6, "hard": 3, "unbeatable": 0}
_GRID_AND_DECK = Access((0,), (None,), ())


class Opponent(NamedTuple):
    locks: tuple[int, ...]
    supply: int
    completed: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        return sum(CARDS[card].points for card in self.completed)


class Solo(Mode):
    name = "solo"
    description = "One player against the rulebook's opponent."
    seats = range(1, 2)
    rows = (RowLayout("grid", 0, 9),)
    decks = ("solo",)
    difficulties = tuple(_FIRST_SUPPLY)
    limits_blacks = False
    fewest_seats_in_play = 1

    def cards_kept(self, players: int) -> tuple[int, int]:
        return 15, 10

    def stack(self, white: tuple[str, ...], black: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
        return (white + black,)

    def unseen_counts(self, view: Mapping[str, Any]) -> tuple[int, int]:
        return view["whites_on_top"], view["decks"]["solo"] - view["whites_on_top"]

    def first_turn(self, setup: Setup) -> Turn:
        assert setup.difficulty is not None
        return Turn(MAIN, 1, None, (0,), Opponent(_FIRST_LOCKS, _FIRST_SUPPLY[setup.difficulty]))

    def access(self, turn: Turn, seat: int) -> Access:
        return _GRID_AND_DECK

    def note_take(self, draft: Draft, slot: int) -> None:
        locks, supply, completed = draft.turn.extra
        column = slot % _COLUMNS
        if locks[column]:
            opponent = Opponent(with_item(locks, column, locks[column] - 1), supply + 1, completed)
            draft.turn = draft.turn._replace(extra=opponent)

    def next_turn(self, draft: Draft) -> tuple[int, ...] | None:
        _move_opponent(draft)
        return (0,) if next_round(draft) else None

    def cards_held(self, turn: Turn) -> tuple[str, ...]:
        opponent: Opponent = turn.extra
        return opponent.completed

    def rival_score(self, state: State) -> int:
        opponent: Opponent = state.turn.extra
        return opponent.points

    def show(self, state: State) -> ModeFields:
        opponent: Opponent = state.turn.extra
        return {
            "opponent": {
                "locks": list(opponent.locks),
                "supply": opponent.supply,
                "completed": list(opponent.completed),
                "points": opponent.points,
            },
            "whites_on_top": sum(CARDS[card].color == "white" for card in state.market.decks[0].unseen),
        }

    def extra_from(self, view: Mapping[str, Any]) -> Opponent:
        shown = view["opponent"]
        return Opponent(tuple(shown["locks"]), shown["supply"], tuple(shown["completed"]))


def _move_opponent(draft: Draft) -> None:
    locks, supply, completed = draft.turn.extra
    unlocked = [(slot, card) for slot, card in enumerate(draft.market.rows[0]) if card and not locks[slot % _COLUMNS]]
    loosened = tuple(max(count - 1, 0) for count in locks)
    card = None
    if unlocked:
        slot, card = max(unlocked, key=lambda held: CARDS[held[1]].points)
        gathered = supply + sum(locks) - sum(loosened)
        opponent = Opponent(with_item(loosened, slot % _COLUMNS, gathered), 0, (*completed, card))
        put(draft, 0, slot, None)
    else:
        opponent = Opponent(loosened, supply, completed)
    draft.turn = draft.turn._replace(extra=opponent)
    draft.effects.append(
        {"type": "opponent_moved", "puzzle": card, "locks": list(opponent.locks), "supply": opponent.supply}
    )
    # The take is the opponent's whole turn, so both moments have come.
    refill(draft, "immediate")
    refill(draft, "end_of_turn")
