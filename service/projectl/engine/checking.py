"""Checking a view that comes from outside. It refuses what no game can hold, but not all that no play leads to."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from .cards import CARDS, COLORS, box
from .errors import Malformed, one_of, quoted
from .options import Rules
from .scoring import result
from .shapes import SHAPE_AT, SHAPES, SIDE, mask_of
from .snapshot import from_view
from .start import make_setup
from .state import (
    ACTIONS_PER_TURN,
    FINISHING_TOUCHES,
    LAST_ROUNDS,
    MAIN,
    MAX_PUZZLES,
    OVER,
    Setup,
    State,
)
from .view import View, Viewable, public_view

T = TypeVar("T")

_PHASES = (MAIN, LAST_ROUNDS, FINISHING_TOUCHES, OVER)
_NOUNS: dict[type, str] = {dict: "an object", list: "a list", bool: "true or false", str: "a text"}
_ALIKE: dict[type, tuple[type, ...]] = {dict: (Mapping,), list: (list, tuple), bool: (bool,), str: (str,)}
_MOST_LOCKS = 10


def checked_view(given: Viewable) -> View:
    """Like `public_view`. It raises `Malformed`, whose path names what is wrong."""
    view = public_view(given)
    if not isinstance(given, State):
        _Check(_Part(view, "")).run()
    return view


class _Part:
    """A value in the view, with its path."""

    __slots__ = ("path", "value")

    def __init__(self, value: Any, path: str) -> None:
        self.value, self.path = value, path

    def __getitem__(self, name: str) -> "_Part":
        path = f"{self.path}.{name}" if self.path else name
        if name not in self.of(dict):
            raise Malformed(path, "It is missing.")
        return _Part(self.value[name], path)

    def require(self, condition: object, complaint: str) -> None:
        if not condition:
            raise Malformed(self.path, complaint)

    def of(self, kind: type[T]) -> T:
        if not isinstance(self.value, _ALIKE[kind]):
            raise Malformed(self.path, f"Must be {_NOUNS[kind]}, not {quoted(self.value)}.")
        return cast(T, self.value)

    def items(self, fewest: int = 0, most: int = len(CARDS)) -> Iterator["_Part"]:
        if not fewest <= len(self.of(list)) <= most:
            wanted = most if fewest == most else f"{fewest} to {most}"
            raise Malformed(self.path, f"Must have {wanted} items, not {len(self.value)}.")
        return (_Part(each, f"{self.path}.{index}") for index, each in enumerate(self.value))

    def number(self, low: int, high: int) -> int:
        if isinstance(self.value, bool) or not hasattr(self.value, "__index__") or not low <= self.value <= high:
            raise Malformed(self.path, f"Must be a whole number from {low} to {high}, not {quoted(self.value)}.")
        return int(self.value)

    def choice(self, choices: Sequence[str | None]) -> Any:
        if self.value not in choices:
            raise Malformed(
                self.path, f"Must be {one_of(each or 'null' for each in choices)}, not {quoted(self.value)}."
            )
        return self.value


class _Check:
    def __init__(self, view: _Part) -> None:
        self._view, self._setup = view, _setup_of(view)
        self._places: dict[str, str] = {}
        self._pieces = Counter[str]()

    def run(self) -> None:
        view, setup = self._view, self._setup
        view["rules_version"].number(1, 1 << 30)
        phase, round_number = view["phase"].choice(_PHASES), view["round"].number(1, setup.rules.max_rounds)
        if view["last_round"].value is not None or phase == LAST_ROUNDS:
            view["last_round"].number(round_number, setup.rules.max_rounds)
        self._count_pieces(view["reserve"])
        acting = [seat for seat, player in enumerate(view["players"].items()) if self._player(player, seat)]
        listed = [each.number(0, setup.players - 1) for each in view["to_act"].items()]
        # The API lists nobody while a seat is open.
        view["to_act"].require(sorted(listed) in ([], acting), f"The seats with actions left are {acting}.")
        view["phase"].require(
            bool(acting) != (phase == OVER), "Seats have actions left exactly until the game is over."
        )
        at_once = setup.players if phase == FINISHING_TOUCHES else 1 + (setup.mode.name == "line_clear")
        view["to_act"].require(len(acting) <= at_once, f"{len(acting)} seats cannot act at once here.")
        self._mode_fields()
        self._market()
        for shape, count in self._pieces.items():
            if count > setup.rules.pieces_per_shape:
                most = setup.rules.pieces_per_shape
                raise Malformed(
                    "reserve", f"With the seats' pieces it has {count} of {shape}, and the game has {most}."
                )
        final = result(from_view(view.value, dict.fromkeys(setup.mode.decks, ()))) if phase == OVER else None
        view["result"].require(view["result"].value == final, "It is not that of this position.")

    def _player(self, player: _Part, seat: int) -> bool:
        """True if it has actions left."""
        player["seat"].number(seat, seat)
        is_out = player["out"].choice((None, "resign", "timeout"))
        player["master_used"].of(bool), player["may_take_black"].of(bool)
        may_touch = self._view["phase"].value in (FINISHING_TOUCHES, OVER)
        player["touches"].number(0, MAX_PUZZLES * SIDE * SIDE * may_touch)
        if player.value.get("name") is not None:
            player["name"].of(str)
        self._count_pieces(player["supply"])
        points = sum(CARDS[self._card(each)].points for each in player["completed"].items())
        player["points"].require(player["points"].value == points, f"The completed puzzles are worth {points}.")
        for puzzle in player["puzzles"].items(0, MAX_PUZZLES):
            free = CARDS[self._card(puzzle["id"])].recess
            for placed in puzzle["placed"].items(0, SIDE * SIDE):
                piece, mask = placed["piece"].choice(SHAPES), _mask(placed["cells"])
                placed["cells"].require(SHAPE_AT.get(mask) == piece, f"They do not form a {piece}.")
                placed["cells"].require(mask & free == mask, "They are outside the recess, or under another piece.")
                free ^= mask
                self._pieces[piece] += 1
            puzzle.require(free, "It is full, so it belongs among the completed ones.")
        return player["actions_left"].number(0, 0 if is_out else ACTIONS_PER_TURN) > 0

    def _mode_fields(self) -> None:
        view, players = self._view, self._setup.players
        if self._setup.mode.name == "solo":
            for locks in (*view["opponent"]["locks"].items(3, 3), view["opponent"]["supply"]):
                locks.number(0, _MOST_LOCKS)
            points = sum(CARDS[self._card(each)].points for each in view["opponent"]["completed"].items())
            view["opponent"]["points"].number(points, points)
            view["whites_on_top"].number(0, view["decks"]["solo"].number(0, len(CARDS)))
        elif self._setup.mode.name == "line_clear":
            for color in COLORS:
                view["markers"][color].number(0, players - 1)
            if view.value.get("turns_left") is not None:
                view["turns_left"].number(0, players)

    def _market(self) -> None:
        view, mode = self._view, self._setup.mode
        colors = dict(enumerate(COLORS)) if len(mode.decks) > 1 else {}
        for name, deck, slots in mode.rows:
            for slot in view["rows"][name].items(slots, slots):
                if slot.value is not None:
                    self._card(slot, colors.get(deck))
        for deck, name in enumerate(mode.decks):
            known = [self._card(each, colors.get(deck)) for each in view["recycled"][name].items()]
            view["decks"][name].number(len(known), len(CARDS))
        for color, count in zip(COLORS, mode.unseen_counts(view.value), strict=True):
            unseen = sum(card not in self._places for card in box(color, self._setup.players))
            view["decks"].require(
                count <= unseen, f"They hold {count} unseen {color} cards, and only {unseen} are left."
            )

    def _card(self, part: _Part, color: str | None = None) -> str:
        card = part.value
        if not isinstance(card, str) or card not in CARDS or card not in box(CARDS[card].color, self._setup.players):
            raise Malformed(part.path, f"This game has no card {quoted(card)}.")
        if color not in (None, CARDS[card].color):
            raise Malformed(part.path, f"{card} is no {color} card.")
        if self._places.setdefault(card, part.path) != part.path:
            raise Malformed(part.path, f"{card} is at {self._places[card]} too.")
        return card

    def _count_pieces(self, counts: _Part) -> None:
        for shape in counts.of(dict):
            if shape not in SHAPES:
                raise Malformed(counts.path, f"{quoted(shape)} is no shape. Use {one_of(SHAPES)}.")
            self._pieces[shape] += counts[shape].number(0, self._setup.rules.pieces_per_shape)


def _setup_of(view: _Part) -> Setup:
    rules = {name: view["rules"][name].value for name in Rules._fields}
    players = len(view["players"].of(list))
    try:
        return make_setup(players, mode=view["mode"].value or "", difficulty=view["difficulty"].value, rules=rules)
    except Malformed as fault:
        raise Malformed("players" if fault.path == "seats" else fault.path, fault.detail) from None


def _mask(cells: _Part) -> int:
    pairs = [[each.number(0, SIDE - 1) for each in cell.items(2, 2)] for cell in cells.items(1, 4)]
    cells.require(len(set(map(tuple, pairs))) == len(pairs), "A cell is named twice.")
    return mask_of((row, column) for row, column in pairs)
