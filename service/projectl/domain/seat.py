"""Who sits at a game's seat."""

from dataclasses import dataclass
from typing import NamedTuple

from .stored import Stored


@dataclass(frozen=True)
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

    @property
    def holder(self) -> str:
        """Tells one player or built-in bot from another. All others are alike."""
        return self.player_id or self.bot or ""


class Holder(NamedTuple):
    """Who may act for a seat that has just been taken. Anyone may read the log, so the event leaves this out."""

    token_hash: str
    player: str | None = None
    player_id: str | None = None
    owned: bool = False
