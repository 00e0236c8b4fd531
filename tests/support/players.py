"""A player on a live server."""

import secrets

from tests.support.api import Table, body_of
from tests.support.processes import wait_until


class Person:
    def __init__(self, api, name, unique=True, **fields):
        self.api, self.name = api, f"{name}-{secrets.token_hex(4)}" if unique else name
        self.token = body_of(api.post("/v1/players", {"name": self.name, **fields}), 201)["token"]

    @classmethod
    def named(cls, api, name):
        """Waits for the name of a player who is being deleted."""

        def attempt():
            try:
                return cls(api, name, unique=False)
            except AssertionError:
                return None

        return wait_until(attempt, "the name to be free")

    def me(self):
        return body_of(self.api.get("/v1/me", self.token))

    def new_token(self, parent=None):
        return body_of(self.api.post("/v1/me/tokens", {}, parent["token"] if parent else self.token), 201)

    def revoke(self, token, by=None):
        return self.api.request("DELETE", f"/v1/me/tokens/{token['id']}", by["token"] if by else self.token)

    def create(self, seats, **choices):
        """A table on which this player's token acts for seat 0."""
        table = Table(self.api, self.api.post("/v1/games", {"seats": seats, **choices}, self.token))
        table.tokens[0] = self.token
        return table

    def challenge(self, other, **choices):
        table = self.create([{"player": self.name}, {"player": other.name}], **choices)
        table.tokens[1] = other.token
        return table

    def send(self, table, route, **body):
        return self.api.post(f"{table.path}/{route}", body, self.token)

    def games(self, **query):
        return [game["id"] for game in body_of(self.api.get("/v1/me/games", self.token, **query))["games"]]

    def feed(self):
        return [event["type"] for event in body_of(self.api.get("/v1/me/events", self.token))["events"]]
