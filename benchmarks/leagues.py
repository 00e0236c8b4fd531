"""What a league costs the server as its games pile up."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from random import Random
from time import perf_counter, time

from projectl.services.leagues import progress
from projectl.settings import Settings
from projectl.store import Store
from projectl.store.keys import new_id

from .figures import Failed, Figure, Size
from .ratings import simulated_ranks
from .rounds import Load, median_ratio, ratio, take_turns, typical
from .servers import Servers
from .wire import Connection, request

_ENTRIES = 50
_FEW_GAMES = 100
_GAMES_A_WRITE = 500


def add_results(store: Store, league_id: str, games: int) -> None:
    """The store's own script counts made-up results. Playing the games would take hours."""
    chance = Random(0)
    for start in range(0, games, _GAMES_A_WRITE):
        league = store.leagues.get(league_id)
        for _ in range(min(_GAMES_A_WRITE, games - start)):
            table = chance.sample([entry["number"] for entry in league.entries], league.spec.players)
            ranks = simulated_ranks([20 * number for number in table], chance)
            league.count({"id": new_id(), "entries": table, "started_at": time()}, ranks, time())
        league.is_changed = True
        if not store.leagues.save(league, time()):
            raise Failed("The league changed while its results were being added.")
        if (start // _GAMES_A_WRITE).bit_count() <= 1:  # So that the entries have histories.
            progress.fit_ratings(store, league_id)
    progress.fit_ratings(store, league_id)


def leagues(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        redis = servers.redis()
        api = servers.api(redis)
        connection, store = servers.connect(api), Store(Settings(redis.url))
        entries = max(6, round(_ENTRIES * size.scale))
        tokens = [connection.call("POST", "/v1/players", {"name": f"bot {each}"})["token"] for each in range(entries)]
        ids = [_league(connection, store, tokens, games) for games in (size.stored, _FEW_GAMES)]
        against = f"with {size.stored:,} games played, against {_FEW_GAMES}"

        connection = servers.connect(api)
        lanes = [repeat(request("GET", f"/v1/leagues/{each}")) for each in ids]
        pages = [Load(api, redis, [connection], [lane], max(8, size.actions // 10)) for lane in lanes]
        many, few = take_turns(pages, size.rounds, size.seconds / 3)
        yield Figure(f"A page of standings {against}", ratio("seconds", many, few), "x", at_most=1.1)
        yield Figure(f"A page of standings with {entries} entries", 1000 * typical("seconds", many), "ms")

        for name, work, target in (
            ("Pairing", _pair_everyone, 1.1),
            ("Fitting the ratings", progress.fit_ratings, None),
        ):
            sides = [partial(_seconds, work, store, each) for each in ids]
            long, short = take_turns(sides, size.rounds, size.seconds / 3)
            yield Figure(f"{name} {against}", median_ratio(long, short), "x", at_most=target)
            yield Figure(f"{name} with {entries} entries", 1000 * min(long), "ms")


def _league(connection: Connection, store: Store, tokens: list[str], games: int) -> str:
    league_id = str(connection.call("POST", "/v1/leagues", {"name": "ladder"})["league"]["id"])
    for token in tokens:
        connection.call("POST", f"/v1/leagues/{league_id}/entries", {}, token)
    add_results(store, league_id, games)
    return league_id


def _pair_everyone(store: Store, league_id: str) -> None:
    """All that a look at the league does for it, but with everyone online, and without starting the games."""
    league = store.leagues.get(league_id)
    if not league.pair(dict.fromkeys(progress.players_of(store, league), float("inf")), time() + 3600, new_id):
        raise Failed("Nobody was paired.")


def _seconds(work: Callable[[Store, str], None], store: Store, league_id: str) -> float:
    began = perf_counter()
    work(store, league_id)
    return perf_counter() - began


BENCHMARKS = {"leagues": leagues}
