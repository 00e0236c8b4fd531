"""Games, players, tournaments and leagues as large as the limits allow. Each is made when it is first needed."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from time import time
from typing import Any, NamedTuple

import orjson

from projectl import analysis, engine
from projectl.domain import limits
from projectl.domain.tournament import GameOutcome
from projectl.records import MAX_COMMENT_LENGTH, MAX_RECORD_BYTES, MAX_TAG_VALUE_LENGTH, MAX_TAGS, read_record
from projectl.services.background.bot_turns import advance_game
from projectl.store import Store
from tests.support.games import long_record

from .heavy_client import HeavyClient, Refused
from .leagues import add_results

_WIDE = "\U00020000"  # Four bytes in UTF-8.
_MOST_ACTIONS = 18_000
_GATHERING = ("take", "upgrade", "pass")

TAGS = {f"{number:02}{_WIDE * 60}": _WIDE * MAX_TAG_VALUE_LENGTH for number in range(MAX_TAGS)}
SIX_SEATS: list[object] = [{"name": _WIDE * 64}] * 6
OUTSIDE_BOTS = [{"name": "left"}, {"name": "right"}]


class Table(NamedTuple):
    id: str
    seats: list[str]
    owner: str

    @classmethod
    def of(cls, created: Any) -> "Table":
        return cls(created["game"]["id"], created["seat_tokens"], created["owner_token"])


class Person(NamedTuple):
    name: str
    token: str


class OwnedLeague(NamedTuple):
    id: str
    owner: str


class LargeData:
    def __init__(self, port: int, store: Store, scale: float) -> None:
        self._port, self._store, self._scale = port, store, scale

    @property
    def client(self) -> HeavyClient:
        """One without limits."""
        return HeavyClient(self._port)

    def once(self, load: Callable[[HeavyClient, int], object]) -> None:
        """Send it until it gets through."""
        while True:
            with suppress(Refused):
                load(self.client, 0)
                return

    def scaled(self, amount: int, least: int = 2) -> int:
        return max(least, int(amount * self._scale))

    @cached_property
    def longest_record(self) -> bytes:
        """The most actions, with comments that fill the rest of the largest record."""
        record = long_record(self.scaled(_MOST_ACTIONS, 30) // 6 * 6, players=6)
        room = int(MAX_RECORD_BYTES * self._scale) - len(orjson.dumps(record))
        comment = "x" * min(MAX_COMMENT_LENGTH, max(1, room // len(record["actions"]) - 30))
        return orjson.dumps(record | {"actions": [each | {"comment": comment} for each in record["actions"]]})

    @cached_property
    def longest_games(self) -> list[Table]:
        """More than a process keeps. Only resignations are left to make, and the last has had them."""
        tables = [Table.of(self.client.call("import_record", body=self.longest_record)) for _ in range(5)]
        for token in tables[-1].seats[1:]:
            self.client.send("resign", tables[-1].id, token=token)
        return tables

    @cached_property
    def longest_for_undo(self) -> Table:
        """It has room for a thousand events more."""
        record = long_record(self.scaled(limits.EVENTS_FOR_UNDO - 1_000, 18) // 9 * 9, players=3)
        return Table.of(self.client.call("import_record", body=record))

    @cached_property
    def richest_position(self) -> Table:
        """Both seats have played for as many legal actions as they can get."""
        rules = {"may_pass": True, "max_rounds": 500, "black_cards": 20}
        body = {"seats": [{}, {}], "seed": 0, "rules": rules, "hints": True}
        table, state = Table.of(self.client.call("create_game", body=body)), engine.new_game(2, seed=0, rules=rules)
        for _ in range(self.scaled(90, 6) // 6 * 6):
            seat, legal = state.to_act[0], engine.legal_actions(state, state.to_act[0])
            options = [(each, engine.apply(state, seat, each)[0]) for each in legal if each.type in _GATHERING]
            action, state = max(options, key=lambda option: _richness(option[1], seat))
            self.client.send(
                "act", table.id, token=table.seats[seat], body={"actions": [engine.action_to_json(action)]}
            )
        return table

    @cached_property
    def reviewed_game(self) -> str:
        """The review is one real turn, many times over. Making it whole would take minutes."""
        record = long_record(self.scaled(limits.REVIEW_ACTIONS - 2, 12) // 6 * 6)
        table, replay = Table.of(self.client.call("import_record", body=record)), read_record(record)
        self.client.send("resign", table.id, token=table.seats[0])
        game, turns = self._store.games.get(table.id), analysis.turns_of(replay)
        self._store.reviews.request(game, "")
        self._store.reviews.save(game, 0, [analysis.review_turn(replay, turns[0])] * len(turns), len(turns))
        return table.id

    def new_person(self, client: HeavyClient | None = None) -> Person:
        name = f"{_WIDE * 50} {secrets.randbelow(10**12)}"  # Forked clients would repeat a counter.
        return Person(name, (client or self.client).call("create_player", body={"name": name, "bot": True})["token"])

    @cached_property
    def busy_person(self) -> Person:
        """With the most tokens, and more public games than a page examines, each with the most tags."""
        person, client = self.new_person(), self.client
        body = {"seats": [{"player": person.name}, *SIX_SEATS[1:]], "visibility": "public", "tags": TAGS}
        for _ in range(self.scaled(520)):
            client.send("create_game", token=person.token, body=body)
        for _ in range(limits.TOKENS_PER_PLAYER - 1):
            client.send("create_token", token=person.token, body={"name": _WIDE * 64})
        return person

    @cached_property
    def blocking_person(self) -> Person:
        """It has room for a few more blocks."""
        person, client = self.new_person(), self.client
        for _ in range(self.scaled(limits.BLOCKS_PER_PLAYER - 5)):
            client.send("block_player", self.new_person(client).name, token=person.token)
        return person

    @cached_property
    def rated_people(self) -> list[Person]:
        people, client = [self.new_person() for _ in range(self.scaled(limits.GAMES_PER_PAGE))], self.client
        for name, token in people:
            body = {"seats": [{"player": name}, {"bot": "random"}], "rated": True}
            game_id = client.call("create_game", token=token, body=body)["game"]["id"]
            client.send("act", game_id, token=token, body={"actions": [{"type": "upgrade", "take": "1"}] * 3})
            client.send("resign", game_id, token=token)
        return people

    @cached_property
    def played_tournament(self) -> str:
        """A page of games, with six seats and the most tags."""
        body = {"bots": ["random"] * 6, "players": 6, "games": self.scaled(limits.GAMES_PER_PAGE), "tags": TAGS}
        created = self.client.call("create_tournament", body=body | {"rules": {"max_rounds": self.scaled(100)}})
        while (tournament := self._store.tournaments.get(created["tournament"]["id"])).status == "running":
            advance_game(self._store, tournament.spec.game_id(tournament.open[0]))
        return tournament.spec.id

    @cached_property
    def fullest_league(self) -> OwnedLeague:
        """It has the most rows, and many made-up results."""
        league = self.new_league()
        for number in range(self.scaled(limits.LEAGUE_ROWS, 6)):
            if number < limits.LEAGUE_ENTRIES - 1:
                token = self.new_person().token
            self.client.send("enter_league", league.id, token=token, body={"version": f"{_WIDE * 60}{number}"})
        add_results(self._store, league.id, self.scaled(20_000))
        return league

    @cached_property
    def played_league(self) -> str:
        """It lists the games of a tournament, which are as large as its own can be."""
        league_id = self.new_league().id
        spec, league = self._store.tournaments.get(self.played_tournament).spec, self._store.leagues.get(league_id)
        league.counted, league.is_changed = list(map(spec.game_id, range(spec.games))), True
        league.pool["played"] = spec.games
        self._store.leagues.save(league, time())
        return league_id

    def new_league(self, client: HeavyClient | None = None) -> OwnedLeague:
        owner = self._league_owner.token
        body = {"name": _WIDE * 64, "players": 6, "tags": TAGS}
        return OwnedLeague((client or self.client).call("create_league", token=owner, body=body)["league"]["id"], owner)

    @cached_property
    def _league_owner(self) -> Person:
        return self.new_person()

    @cached_property
    def unsuited_seeks(self) -> list[str]:
        """More than are examined for a match, all for one kind of game, and each with a range that suits nobody."""
        people = [self.new_person() for _ in range(self.scaled(16))]
        return [
            self.client.call("create_seek", token=person.token, body={"rating_range": [0, 1]})["id"]
            for person in people
            for _ in range(limits.SEEKS_PER_PLAYER)
        ]

    def tournament_with_most_results(self) -> str:
        """The store's own script counts made-up results. Playing the games would take hours."""
        body = {"bots": ["random"] * 16, "players": 6, "games": self.scaled(limits.TOURNAMENT_GAMES - 4)}
        tournaments = self._store.tournaments
        spec = tournaments.get(self.client.call("create_tournament", body=body)["tournament"]["id"]).spec
        tournaments.advance(spec, spec.games, spec.games)
        for index in range(spec.games):
            pairing, ranks = spec.schedule.pairing(index), [1 + (index + seat) % 6 for seat in range(6)]
            outcome: GameOutcome = {
                "deal": pairing.deal,
                "seats": list(pairing.seats),
                "scores": [9] * 6,
                "ranks": ranks,
                "winners": [ranks.index(1)],
            }
            tournaments.advance(spec, 0, 0, (index, outcome))
        return spec.id


def _richness(state: engine.State, seat: int) -> tuple[int, int]:
    player = engine.public_view(state)["players"][seat]
    cells = sum(len(puzzle["free"]) for puzzle in player["puzzles"])
    return cells * sum(count > 0 for count in player["supply"].values()), sum(player["supply"].values())
