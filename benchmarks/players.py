"""What players cost: their actions against guests', and their listings as they grow."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from time import time

from projectl.domain.feed import deliveries_for_commit
from projectl.domain.player import Player, Profile
from projectl.domain.rating import Rating
from projectl.domain.times import format_time
from projectl.settings import Settings
from projectl.store import Store, codec
from projectl.store.games import Change
from projectl.store.keys import new_id, tag_of
from projectl.store.players import LEADERBOARD, rank_entry

from .figures import Failed, Figure, Size
from .games import action_requests, seeds
from .rounds import Load, ratio, real_games, take_turns, typical
from .servers import Servers
from .wire import Connection, request

_PAGE = 10


def players(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        redis = servers.redis()
        api = servers.api(redis)
        connection, store = servers.connect(api), Store(Settings(redis.url))

        def compare(*lanes: Iterator[bytes]) -> list[Load]:
            return [Load(api, redis, [connection], [lane], max(8, size.actions // 10)) for lane in lanes]

        among_players = Load(api, redis, [connection], [_play_as_players(connection, size.games)], size.actions)
        ours, guests = take_turns(
            [among_players, real_games(api, redis, [connection], size)], size.rounds, size.seconds
        )
        yield Figure(
            "An action between players, against guests: CPU, Redis included",
            ratio("all_cpu", ours, guests),
            "x",
            at_most=1.15,
        )
        yield Figure("An action between players, against guests: time", ratio("seconds", ours, guests), "x")

        games = max(size.stored // 10, _PAGE), _PAGE
        tokens = [_veteran(servers.connect(api), store, f"veteran {index}", each) for index, each in enumerate(games)]
        connection = servers.connect(api)
        lanes = [repeat(request("GET", f"/v1/me/games?limit={_PAGE}", token=token)) for token in tokens]
        many, few = take_turns(compare(*lanes), size.rounds, size.seconds / 3)
        yield Figure(
            f"My games with {games[0]:,} finished, against {games[1]}", ratio("seconds", many, few), "x", at_most=1.1
        )

        # There is one leaderboard, so the sizes come in turn. A page of my games shows how the machine drifts.
        pages = []
        for added in (100, size.stored - 100):
            _add_rated_players(store, added)
            connection = servers.connect(api)
            board, yardstick = take_turns(
                compare(repeat(request("GET", "/v1/leaderboard")), lanes[1]), size.rounds, size.seconds / 3
            )
            pages.append(ratio("seconds", board, yardstick))
        yield Figure(
            f"A leaderboard page with {size.stored:,} players, against 100", pages[1] / pages[0], "x", at_most=1.1
        )
        yield Figure("A leaderboard page", 1000 * typical("seconds", board), "ms")


def _sign_up(connection: Connection, name: str) -> str:
    return str(connection.call("POST", "/v1/players", {"name": name})["token"])


def _play_as_players(connection: Connection, games: int) -> Iterator[bytes]:
    names = ["left", "right"]
    tokens, seats = [_sign_up(connection, name) for name in names], [{"player": name} for name in names]
    for seed in seeds(0, games):
        game_id = connection.call("POST", "/v1/games", {"seats": seats, "seed": seed}, tokens[0])["game"]["id"]
        connection.call("POST", f"/v1/games/{game_id}/join", {}, tokens[1])
        yield from action_requests(game_id, tokens, seed)


def _veteran(connection: Connection, store: Store, name: str, games: int) -> str:
    """The token of a player with so many finished games. All but the first are copies, through the store's commit."""
    token = _sign_up(connection, name)
    game_id = connection.call("POST", "/v1/games", {"seats": [{"player": name}, {}]}, token)["game"]["id"]
    connection.call("POST", f"/v1/games/{game_id}/resign", {}, token)
    game = store.games.get(game_id)
    events = store.logs.history(game).events()
    for age in range(1, games):
        copy = replace(game, id=new_id(), progress=game.progress._replace(created_at=format_time(time() - age)))
        if not store.games.commit(copy, Change(events, deliveries=deliveries_for_commit(copy, {}, events, {}))):
            raise Failed("A game could not be stored.")
        if age % 100 == 0:
            store.outbox.remove_delivered()
    store.outbox.remove_delivered()
    return token


def _add_rated_players(store: Store, players: int) -> None:
    """Written directly, in pipelines. Playing a rated game for each would take minutes."""
    commands: list[tuple[str | bytes | float, ...]] = []
    for number in range(players):
        profile = Profile(new_id(), f"player {number}", False, format_time(time()))
        rating = Rating(1000 + number * 7919 % 1000)
        fields = (
            "profile",
            codec.encode(profile),
            "mean",
            rating.mean,
            "deviation",
            rating.deviation,
            "rated_games",
            1,
        )
        commands.append(("HSET", store.keys.of("player", profile.id), *fields))
        commands.append(
            ("ZADD", store.keys.per_tag(LEADERBOARD, tag_of(profile.id)), 0, rank_entry(Player(profile, rating)))
        )
    for start in range(0, len(commands), 2_000):
        store.redis.call_many(commands[start : start + 2_000])


BENCHMARKS = {"players": players}
