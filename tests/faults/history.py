"""What the clients were told, and what the server holds afterwards."""

import json
from dataclasses import dataclass, field

from projectl.engine import to_snapshot
from projectl.store import Store


@dataclass
class Answer:
    """The definite answer to one action or undo of a client."""

    seat: int
    actions: list | None
    status: int
    body: dict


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


@dataclass
class History:
    told: dict = field(default_factory=dict)
    held: dict = field(default_factory=dict)
    tournaments: dict = field(default_factory=dict)
    """For each path, the tournament and the ids of its games."""

    def gather(self, client, settings, only=None):
        store = Store(settings)
        for game_id in only or set(store.scan("game")):
            game, path = store.games.find(game_id), f"/v1/games/{game_id}"
            snapshot = as_json(to_snapshot(game.state))
            self.held[game_id] = Held(client.get(path), client.log(path), as_json(game.deal), snapshot)
        for path in self.tournaments:
            self.tournaments[path] = client.get(path), [game["id"] for game in client.listing(f"{path}/games")]
        return self


def as_json(value):
    return json.loads(json.dumps(value))
