"""A game on the server: its fixed settings, its secrets, and the progress that its events fold into."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypedDict

from ..bots.catalog import BOT_INFO, BotInfo
from ..engine import State
from ..engine.lowlevel import Deal, Setup, start
from .clock import Clock, TimeControl
from .errors import RequestError
from .events import revision
from .position import Position
from .progress import Progress, Status
from .seat import Seat
from .times import parse_time

Visibility = Literal["unlisted", "public", "private"]
UndoPolicy = Literal["off", "consent", "free"]
UnratedCause = Literal["no_show", "stand_in", "voided"]


class TournamentSlot(TypedDict):
    """A tournament's id, and a game's index in its schedule."""

    id: str
    index: int


class GameSettings(NamedTuple):
    """What is fixed when a game is created, besides the rules."""

    visibility: Visibility = "unlisted"
    undo: UndoPolicy = "consent"
    time_control: TimeControl = TimeControl()
    tournament: TournamentSlot | None = None
    rated: bool = False
    hints: bool = False
    tags: Mapping[str, str] = {}
    creator_id: str | None = None
    """The player who created it, and who may do what the owner may, except act."""
    client: str = ""
    """Stands for the address that it came from, so that workers can serve clients in turn."""
    league: str | None = None
    from_seeks: bool = False
    inviter_id: str | None = None
    """The player who offered it as a rematch. Otherwise its invitations come from its creator."""
    expires_at: str | None = None
    """When it is deleted, if it is still waiting."""
    challenge: bool = False

    @property
    def is_challenge(self) -> bool:
        """It is meant for the people whom it names, and ends if one of them declines or leaves."""
        return self.challenge or self.rated

    @property
    def is_automatic(self) -> bool:
        """It is one of the many games that a tournament or a league starts by itself."""
        return bool(self.tournament or self.league)

    @property
    def counts(self) -> bool:
        """For the players' ratings, or for those of a league."""
        return bool(self.rated or self.league)


class GameSecrets(NamedTuple):
    """What is fixed too, and no response shows."""

    deal: Deal
    bot_seed: str
    owner_hash: str | None = None
    invite_hash: str | None = None
    token_secret: str | None = None
    """Tokens that can be asked for again follow from it, or else from the owner's hash, which the owner knows."""


@dataclass(slots=True)
class Game:
    id: str
    settings: GameSettings
    secrets: GameSecrets
    progress: Progress
    """A `Recording` replaces it, event by event."""
    unknown: dict[str, object] = field(default_factory=dict)
    """As in `Stored`."""

    def copy(self) -> "Game":
        return Game(self.id, self.settings, self.secrets, self.progress, self.unknown)

    @property
    def version(self) -> int:
        return self.progress.version

    @property
    def revision(self) -> str:
        return revision(self.progress.version, self.progress.updated_at)

    @property
    def ply(self) -> int:
        return self.progress.ply

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.progress.seats

    @property
    def position(self) -> Position:
        return self.progress.position

    @property
    def state(self) -> State:
        return self.progress.position.state

    @property
    def clock(self) -> Clock:
        return self.progress.clock

    @property
    def status(self) -> Status:
        return self.progress.status

    @property
    def visibility(self) -> Visibility:
        return "unlisted" if self.progress.is_hidden else self.settings.visibility

    @property
    def expires_at(self) -> str | None:
        return self.settings.expires_at if self.settings.expires_at and self.status == "waiting" else None

    @property
    def due(self) -> float | None:
        """When it times out or expires, as a Unix time."""
        moment = self.clock.deadline or self.expires_at
        return parse_time(moment) if moment else None

    @property
    def unrated_because(self) -> UnratedCause | None:
        """Why a game that was to count does not."""
        if not self.settings.counts:
            return None
        if self.progress.is_voided:
            return "voided"
        return "no_show" if self.progress.no_shows else "stand_in" if self.progress.had_stand_in else None

    @property
    def moves_ratings(self) -> bool:
        return self.settings.rated and self.position.is_over and not self.unrated_because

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
    def bots(self) -> list[BotInfo]:
        """The built-in bots at its seats. One that only a later release has is left out."""
        return [BOT_INFO[seat.bot] for seat in self.seats if seat.bot in BOT_INFO]

    def is_asked_to_undo(self, seat: int) -> bool:
        return (request := self.progress.undo_request) is not None and seat in request["waiting_for"]

    def require_started(self) -> None:
        if self.status == "waiting":
            raise RequestError("game_not_started", "A seat is still open. Wait until someone has joined.")


def new_game(
    game_id: str,
    setup: Setup,
    deal: Deal,
    seats: Iterable[Seat],
    settings: GameSettings,
    *,
    owner_hash: str | None = None,
    invite_hash: str | None = None,
    token_secret: str | None = None,
    bot_seed: str | None = None,
) -> Game:
    """A game before its first event. A fork or an import then records the actions that it keeps."""
    first = start(setup, deal)
    if bot_seed is None:
        # Only face-up cards go into it, so that a game can be repeated and the bots' moves tell no secret.
        bot_seed = " ".join(card or "" for row in first.market.rows for card in row)
    progress = Progress(tuple(seats), Position(first), Clock(settings.time_control))
    return Game(game_id, settings, GameSecrets(deal, bot_seed, owner_hash, invite_hash, token_secret), progress)
