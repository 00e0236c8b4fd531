"""A tournament on the server: what is fixed when it is made, and how far it has come."""

import hmac
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal, NamedTuple, NotRequired, TypedDict

from ..arena import Schedule
from ..engine.lowlevel import RulesJson, make_deal, make_setup
from .clock import TimeControl
from .game import Game, GameSettings, new_game
from .seat import Seat
from .stored import Stored

TournamentStatus = Literal["waiting", "running", "finished", "cancelled"]

FEW_GAMES = 4


class GameOutcome(TypedDict):
    """What counts of one game. `seats` gives the entrant in each seat."""

    deal: int
    seats: list[int]
    scores: list[int]
    ranks: list[int]
    winners: list[int]
    out: NotRequired[list[str | None]]
    """Why each seat left the game, if it did. Format 1 lacks this."""


@dataclass(frozen=True)
class Entrant(Stored):
    name: str
    bot: str | None
    token_hash: str | None


@dataclass(frozen=True)
class TournamentSpec(Stored):
    """What never changes. `secret` gives the games their ids, and the games of outside bots their deals."""

    id: str
    created_at: str
    owner_hash: str
    entrants: list[Entrant]
    players: int
    games: int
    mode: str
    difficulty: str | None
    rules: RulesJson
    rules_version: int
    time_control: TimeControl
    seed: str
    secret: str
    tags: dict[str, str] = field(default_factory=dict)
    client: str = ""

    @property
    def outside_bots(self) -> int:
        return sum(entrant.bot is None for entrant in self.entrants)

    @property
    def first_status(self) -> TournamentStatus:
        return "waiting" if self.outside_bots else "running"

    @property
    def schedule(self) -> Schedule:
        return Schedule(len(self.entrants), self.players, self.games, self.seed)

    def game_id(self, index: int) -> str:
        return self._derive(f"id {index}")

    def game(self, index: int) -> Game:
        pairing = self.schedule.pairing(index)
        setup = make_setup(self.players, mode=self.mode, difficulty=self.difficulty, rules=self.rules)
        setup = replace(setup, rules_version=self.rules_version)
        # An outside bot could remember a deal from the last rotation.
        deal = make_deal(setup, self._derive(f"deal {index}") if self.outside_bots else pairing.deal_seed)
        entrants = [self.entrants[entrant] for entrant in pairing.seats]
        seats = [Seat(entrant.name, entrant.bot, token_hash=entrant.token_hash) for entrant in entrants]
        settings = GameSettings(
            undo="off",
            time_control=self.time_control,
            tournament={"id": self.id, "index": index},
            tags=self.tags,
            client=self.client,
        )
        return new_game(self.game_id(index), setup, deal, seats, settings, bot_seed=pairing.bot_seed)

    def outcome_of(self, game: Game) -> tuple[int, GameOutcome]:
        """A finished game's index, and what counts of it."""
        result = game.position.view["result"]
        assert game.settings.tournament and result
        pairing = self.schedule.pairing(game.settings.tournament["index"])
        return game.settings.tournament["index"], {
            "deal": pairing.deal,
            "seats": list(pairing.seats),
            "scores": result["scores"],
            "ranks": result["ranks"],
            "winners": result["winners"],
            "out": [player["out"] for player in game.position.view["players"]],
        }

    def _derive(self, purpose: str) -> str:
        return hmac.digest(self.secret.encode(), purpose.encode(), "sha256").hex()[:32]


class Tournament(NamedTuple):
    spec: TournamentSpec
    status: TournamentStatus
    opened: int
    """Games with a lower index have been started."""
    open: list[int]
    """The indexes of the games that have been started and not yet counted."""
    played: int
    updated: float
    games_at_once: dict[int, int]
    """For each outside bot that has said how many it plays."""

    def counted(self, index: int) -> bool:
        return index < self.opened and index not in self.open

    def room_until(self) -> int:
        """The index up to which games can be opened, in order, without giving an outside bot more than it plays."""
        spec = self.spec
        room = {index: self.games_at_once.get(index, 1) for index, each in enumerate(spec.entrants) if not each.bot}
        most = max(FEW_GAMES, sum(room.values()))
        for count, index in enumerate(chain(self.open, range(self.opened, spec.games))):
            outside = room.keys() & spec.schedule.pairing(index).seats
            if index >= self.opened and (count >= most or any(room[entrant] <= 0 for entrant in outside)):
                return index
            for entrant in outside:
                room[entrant] -= 1
        return spec.games
