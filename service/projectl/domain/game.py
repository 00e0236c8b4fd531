"""A game on the server: the engine's position, who sits where, and what the log's events add up to."""

from dataclasses import dataclass, field
from typing import Literal, TypedDict, get_args

from ..engine import Snapshot, State, View, from_snapshot, to_snapshot
from ..engine.lowlevel import Deal
from .errors import UNREADABLE, CorruptDataError, RequestError

Status = Literal["waiting", "active", "finished"]
Visibility = Literal["unlisted", "public", "private"]
UndoPolicy = Literal["off", "consent", "free"]

STATUSES: tuple[Status, ...] = get_args(Status)

_NOT_DIGITS = str.maketrans("", "", "-T:.Z")


@dataclass(kw_only=True)
class Stored:
    """A model that is stored as JSON."""

    unknown: dict[str, object] = field(default_factory=dict)
    """Fields that a later release wrote. They are written back unchanged."""


class Position:
    """A position as the engine's state and as JSON. Either is made from the other only when it is needed."""

    __slots__ = ("_snapshot", "_state")

    def __init__(self, state: State | None = None, snapshot: Snapshot | None = None) -> None:
        self._state = state
        self._snapshot = snapshot

    @property
    def state(self) -> State:
        if self._state is None:
            try:
                self._state = from_snapshot(self.snapshot)
            except UNREADABLE as fault:
                raise CorruptDataError(f"Unreadable position: {fault!r}") from fault
        return self._state

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            assert self._state is not None
            self._snapshot = to_snapshot(self._state)
        return self._snapshot

    @property
    def view(self) -> View:
        return self.snapshot["view"]

    @property
    def is_over(self) -> bool:
        return self.view["phase"] == "over" if self._state is None else self._state.is_over


@dataclass
class Seat(Stored):
    name: str | None
    bot: str | None = None
    open: bool = False
    token_hash: str | None = None
    owned: bool = False
    """The seat got its token at creation, so the owner may act for it."""
    recorded_bot: str | None = None
    """The bot that an imported record names for the seat. It does not play on."""
    reserved: bool = False
    """The seat is open to one person only: an invited player, or whoever had it in the game before a rematch."""
    player: str | None = None
    player_id: str | None = None
    """The player who sits there, or who is invited to. `player` is the name."""


class TournamentSlot(TypedDict):
    """A tournament's id, and a game's index in its schedule."""

    id: str
    index: int


class UndoRequest(TypedDict):
    seat: int
    to_ply: int
    waiting_for: list[int]


class Redo(TypedDict):
    """The seat that made the last undo, and the ply before it."""

    seat: int
    ply: int


class GameSettings(TypedDict, total=False):
    """What the creator chooses besides the rules. These are fields of `Game`."""

    visibility: Visibility
    undo: UndoPolicy
    turn_seconds: int | None
    rated: bool
    hints: bool
    tags: dict[str, str]


@dataclass
class Game(Stored):
    id: str
    seats: list[Seat]
    deal: Deal
    position: Position
    bot_seed: str
    visibility: Visibility = "unlisted"
    undo: UndoPolicy = "consent"
    turn_seconds: int | None = None
    owner_hash: str | None = None
    invite_hash: str | None = None
    tournament: TournamentSlot | None = None
    rated: bool = False
    hints: bool = False
    tags: dict[str, str] = field(default_factory=dict)
    creator_id: str | None = None
    """The player who created it, and who may do what the owner may, except act."""
    client: str = ""
    """Stands for the address that it came from, so that workers can serve clients in turn."""

    # Only `events.apply_event` changes the rest.
    version: int = 0
    ply: int = 0
    created_at: str = ""
    updated_at: str = ""
    deadline: str | None = None
    deal_known: bool = False
    undo_request: UndoRequest | None = None
    redo: Redo | None = None
    renewed_at: str | None = None
    """When a deadline was last extended for an outage."""
    rematch: str | None = None
    finished_version: int = 0
    """Tells one ending from another, where an undo has reopened the game."""

    def before_its_events(self) -> "Game":
        """A copy at version 0, apart from its seats and its position."""
        names = list(self.__dataclass_fields__)
        return Game(**{name: getattr(self, name) for name in names[: names.index("version")]})

    @property
    def revision(self) -> str:
        return revision(self.version, self.updated_at)

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def status(self) -> Status:
        if self.position.is_over:
            return "finished"
        for seat in self.seats:
            if seat.open:
                return "waiting"
        return "active"

    @property
    def bot_to_act(self) -> int | None:
        """The seat of a built-in bot that is to act."""
        for seat in self.state.to_act:
            if self.seats[seat].bot:
                return seat if self.status == "active" else None
        return None

    @property
    def only_bots_remain(self) -> bool:
        return all(seat.bot or player.out for seat, player in zip(self.seats, self.state.players, strict=True))

    @property
    def seats_on_the_clock(self) -> list[int]:
        return [seat for seat in self.state.to_act if not self.seats[seat].bot]

    def require_started(self) -> None:
        if self.status == "waiting":
            raise RequestError("game_not_started", "A seat is still open. Wait until someone has joined.")


def revision(version: int, at: str) -> str:
    """A version with the digits of its event's time. A failover that loses writes reuses versions, but not these."""
    return f"{version}.{at.translate(_NOT_DIGITS)}"


def bot_seed_of(first: State) -> str:
    """Only face-up cards go into it, so that a game can be repeated and the bots' moves tell no secret."""
    return " ".join(card or "" for row in first.market.rows for card in row)
