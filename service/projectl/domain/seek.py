"""A seek: a player's wish for a game against anyone who suits it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, NamedTuple, TypedDict

from ..compute.pacing import paced
from .clock import TimeControl
from .stored import Stored

SeekStatus = Literal["waiting", "matched", "ended"]


@dataclass(frozen=True)
class SeekSpec(Stored):
    """What never changes. The player's rating is as it was when the seek was made."""

    id: str
    created_at: str
    player_id: str
    player: str
    bot: bool
    rating: float
    provisional: bool
    token_id: str
    """The seek ends with the token that made it."""
    client: str
    players: int
    rated: bool
    time_control: TimeControl
    rating_range: list[int] | None = None
    accepts: str | None = None
    """The seek that this one takes up. It is offered to nobody else."""

    @property
    def pool(self) -> str:
        """Seeks for the same kind of game share it."""
        return sha256(repr((self.players, self.rated, *self.time_control)).encode()).hexdigest()[:16]

    def welcomes(self, other: "SeekSpec") -> bool:
        is_in_range = self.rating_range is None or self.rating_range[0] <= other.rating <= self.rating_range[1]
        return is_in_range and other.player_id != self.player_id

    def tables(
        self, others: Sequence["SeekSpec"], blocks: Container[tuple[str, str]] = ()
    ) -> Iterator[list["SeekSpec"]]:
        """Full tables around this seek, at which each welcomes all others. Those early in `others` are preferred.

        `blocks` are pairs of players' ids that must not meet.
        """

        def suit(one: SeekSpec, other: SeekSpec) -> bool:
            pair = one.player_id, other.player_id
            return one.welcomes(other) and other.welcomes(one) and pair not in blocks and pair[::-1] not in blocks

        suitable = [other for other in others if suit(self, other)]
        for first in paced(range(len(suitable) - self.players + 2)):
            table = [self]
            for other in suitable[first:]:
                if all(suit(other, seated) for seated in table):
                    table.append(other)
                    if len(table) == self.players:
                        yield table
                        break


class Match(TypedDict):
    """The game that some seeks have become, and those seeks by seat."""

    game_id: str
    seeks: list[str]


class Seek(NamedTuple):
    spec: SeekSpec
    status: SeekStatus = "waiting"
    match: Match | None = None
    """A seek that has one still shows as waiting until the game is stored, but nothing else can become of it."""

    @property
    def is_open(self) -> bool:
        return self.status == "waiting" and self.match is None
