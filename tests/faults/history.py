"""What the clients were told, and what the server holds afterwards."""

import json
from contextlib import suppress
from dataclasses import dataclass, field

from projectl.domain.league import PLACEMENT_GAMES
from projectl.engine import to_snapshot
from projectl.store import Store
from tests.support.processes import wait_until


@dataclass
class Answer:
    """The definite answer to one action or undo of a client."""

    seat: int
    actions: list | None
    status: int
    body: dict
    sent_at: float = 0
    answered_at: float = 0


@dataclass
class Told:
    """All that clients heard about one game."""

    answers: list = field(default_factory=list)
    streamed: list | None = None


@dataclass
class Held:
    """One game as the server holds it. The deal and the snapshot come straight from Redis."""

    game: dict
    log: list
    deal: dict
    snapshot: dict
    is_packed: bool


@dataclass
class Account:
    """A player: what its client read from the feed as it came, and what the server holds afterwards."""

    token: str
    followed: list = field(default_factory=list)
    feed: list = field(default_factory=list)
    profile: dict = field(default_factory=dict)
    game_ids: list = field(default_factory=list)
    places: int = 0
    """How often the leaderboard lists the player."""


@dataclass
class History:
    accounts: dict = field(default_factory=dict, kw_only=True)
    told: dict = field(default_factory=dict)
    held: dict = field(default_factory=dict)
    tournaments: dict = field(default_factory=dict)
    """For each path, the tournament and the ids of its games."""
    leagues: dict = field(default_factory=dict)
    """For each path, the league and the ids of its games."""
    seeks: list = field(default_factory=list)
    """Each as its player last saw it."""
    backups_taken: int = 0
    restores: list = field(default_factory=list)
    """For each backup that was restored, what is wrong with it."""

    def gather(self, client, settings, only=None):
        store = Store(settings)
        for path in self.leagues:
            with suppress(AssertionError):
                wait_until(lambda: _is_at_rest(store.leagues.get(path[-32:])), seconds=120, pause=0.5)  # noqa: B023
        for game_id in only or set(store.scan("game")):
            game, path = store.games.find(game_id), f"/v1/games/{game_id}"
            snapshot = as_json(to_snapshot(game.state))
            is_packed = not store.redis.call("EXISTS", store.keys.of("log", game_id))
            self.held[game_id] = Held(
                client.get(path), client.log(path), as_json(game.secrets.deal), snapshot, is_packed
            )
        for found in (self.tournaments, self.leagues):
            for path in found:
                found[path] = client.get(path), [game["id"] for game in client.listing(f"{path}/games")]
        for name, account in self.accounts.items():
            self._gather_account(client, name, account)
        return self

    def _gather_account(self, client, name, account):
        """After a fault, the sweeper may take some seconds to deliver. What is missing then, the checker names."""
        games = {game_id for game_id, held in self.held.items() if seat_of(name, held.game) is not None}

        def is_complete():
            account.feed = client.log("/v1/me", account.token)
            finished = {event["game_id"] for event in account.feed if event["type"] == "finished"}
            return finished >= games and len(account.followed) >= len(account.feed)

        with suppress(AssertionError):
            wait_until(is_complete, seconds=30, pause=0.5)
        account.profile = client.get("/v1/me", account.token)
        account.game_ids = [game["id"] for game in client.listing("/v1/me/games", token=account.token)]
        account.places = sum(each["name"] == name for each in client.get("/v1/leaderboard")["players"])


def _is_at_rest(league):
    return not league.pool["games"] and all(entry["started"] >= PLACEMENT_GAMES for entry in league.entries)


def seat_of(name, game):
    return next((player["seat"] for player in game["players"] if player["player"] == name), None)


def as_json(value):
    return json.loads(json.dumps(value))
