"""The most costly legal use of each operation.

Each function prepares its data, and gives the load. A heavy client calls that again and again, with the call's number.
An operation that uses something up is sent with the requests that make it anew.
"""

from collections.abc import Callable
from itertools import count, cycle
from typing import Any

import orjson

from projectl.domain import limits

from .heavy_client import HeavyClient
from .large_data import OUTSIDE_BOTS, SIX_SEATS, TAGS, LargeData, Table

Load = Callable[[HeavyClient, int], object]

LOADS: dict[str, Callable[[LargeData], Load]] = {}

_PAGE = limits.GAMES_PER_PAGE
_LEGAL = "legal_actions"
_OPEN_SEATS = [SIX_SEATS[0], *[{"open": True}] * 5]


def load_of(*operations: str) -> Callable[[Callable[[LargeData], Load]], None]:
    return lambda prepare: LOADS.update(dict.fromkeys(operations, prepare))


def _repeated(operation: str, *path: object, **options: Any) -> Load:
    return lambda client, _: client.send(operation, *path, **options)


def _in_rotation(*loads: Load) -> Load:
    return lambda client, number: loads[number % len(loads)](client, number)


def _on_the_longest_games(data: LargeData, operation: str, *path: object, **options: Any) -> Load:
    return _in_rotation(*(_repeated(operation, table.id, *path, **options) for table in data.longest_games))


def _largest_table(client: HeavyClient, seats: list[object] = SIX_SEATS, token: str | None = None) -> Table:
    body = {"seats": seats, "tags": TAGS, "visibility": "public"}
    return Table.of(client.call("create_game", token=token, body=body))


for _name in ("get_catalog", "get_health", "get_readiness", "get_metrics"):
    LOADS[_name] = lambda _, name=_name: _repeated(name)  # type: ignore[misc]


@load_of("create_game")
def _(data: LargeData) -> Load:
    return lambda client, _: _largest_table(client)


@load_of("delete_game")
def _(data: LargeData) -> Load:
    def load(client: HeavyClient, number: int) -> None:
        table = _largest_table(client)
        client.send("delete_game", table.id, token=table.owner)

    return load


@load_of("list_games")
def _(data: LargeData) -> Load:
    _ = data.busy_person
    none_match = _repeated("list_games", limit=_PAGE, tag=min(TAGS), bot="greedy")
    return _in_rotation(_repeated("list_games", limit=_PAGE), none_match)


@load_of("get_game")
def _(data: LargeData) -> Load:
    return _repeated("get_game", data.richest_position.id, include=_LEGAL)


@load_of("get_legal_actions")
def _(data: LargeData) -> Load:
    return _repeated("get_legal_actions", data.richest_position.id)


@load_of("get_text")
def _(data: LargeData) -> Load:
    return _repeated("get_text", data.richest_position.id)


@load_of("get_hint")
def _(data: LargeData) -> Load:
    load = _repeated("get_hint", data.richest_position.id, token=data.richest_position.seats[0])
    data.once(load)  # It may have to compile.
    return load


@load_of("get_watch_token")
def _(data: LargeData) -> Load:
    table = _largest_table(data.client)
    return _repeated("get_watch_token", table.id, token=table.owner)


@load_of("get_game_tokens")
def _(data: LargeData) -> Load:
    token = data.new_person().token
    return _repeated("get_game_tokens", _largest_table(data.client, token=token).id, token=token)


@load_of("join_game", "leave_game")
def _(data: LargeData) -> Load:
    def load(client: HeavyClient, number: int) -> None:
        table = _largest_table(client, _OPEN_SEATS)
        for _ in range(100):
            client.send("leave_game", table.id, token=client.call("join_game", table.id, body={"name": "x"})["token"])

    return load


@load_of("decline_invitation")
def _(data: LargeData) -> Load:
    host, *guests = (data.new_person() for _ in range(6))

    def load(client: HeavyClient, number: int) -> None:
        table = _largest_table(client, [{"player": each.name} for each in (host, *guests)], host.token)
        for guest in guests:
            client.send("decline_invitation", table.id, token=guest.token)

    return load


@load_of("resign", "rematch")
def _(data: LargeData) -> Load:
    def load(client: HeavyClient, number: int) -> None:
        table = _largest_table(client)
        for operation in ("resign", "rematch"):
            for token in table.seats[1:]:
                client.send(operation, table.id, token=token)

    return load


@load_of("decline_rematch")
def _(data: LargeData) -> Load:
    def load(client: HeavyClient, number: int) -> None:
        table = _largest_table(client)
        for token in table.seats[1:]:
            client.send("resign", table.id, token=token)
        for _ in range(100):
            offer = client.call("rematch", table.id, token=table.seats[0])["game"]["id"]
            client.send("decline_rematch", table.id, token=table.seats[1], body={"offer": offer})

    return load


@load_of("act")
def _(data: LargeData) -> Load:
    source, turn = data.richest_position, {"actions": [{"type": "pass"}] * 3}

    def load(client: HeavyClient, number: int) -> None:
        table = Table.of(client.call("fork_game", source.id))
        for token in table.seats * 400:
            client.send("act", table.id, token=token, body=turn, include=_LEGAL)

    return load


@load_of("undo", "accept_undo", "decline_undo", "redo")
def _(data: LargeData) -> Load:
    """Back to the start and forward again, in games that the process has not read yet."""
    tables = [Table.of(data.client.call("fork_game", data.longest_for_undo.id)) for _ in range(data.scaled(12, 6))]

    def load(client: HeavyClient, number: int) -> None:
        table = tables.pop() if tables else Table.of(client.call("fork_game", data.longest_for_undo.id))
        for _ in range(100):
            for answer in ("decline_undo", "accept_undo"):
                client.send("undo", table.id, token=table.seats[0], body={"to_ply": 0})
                client.send(answer, table.id, token=table.seats[1])
            client.send("accept_undo", table.id, token=table.seats[2])
            client.send("redo", table.id, token=table.seats[0])

    return load


@load_of("get_events")
def _(data: LargeData) -> Load:
    return _on_the_longest_games(data, "get_events", limit=limits.EVENTS_PER_PAGE, after=10)


@load_of("stream_events")
def _(data: LargeData) -> Load:
    game = data.longest_games[-1].id
    return lambda client, number: (
        client.stall("stream_events", game) if number < 15 else client.send("stream_events", game)
    )


@load_of("get_replay")
def _(data: LargeData) -> Load:
    return _on_the_longest_games(data, "get_replay", len(orjson.loads(data.longest_record)["actions"]) - 1)


@load_of("get_record")
def _(data: LargeData) -> Load:
    return _in_rotation(*(_on_the_longest_games(data, "get_record", format=each) for each in ("text", "json")))


@load_of("get_picture")
def _(data: LargeData) -> Load:
    return _in_rotation(*(_on_the_longest_games(data, "get_picture", format=each) for each in ("gif", "png", "svg")))


@load_of("fork_game")
def _(data: LargeData) -> Load:
    return _on_the_longest_games(data, "fork_game")


@load_of("import_record")
def _(data: LargeData) -> Load:
    text = data.client.send("get_record", data.longest_games[0].id, format="text").decode()
    bodies = [data.longest_record, text]
    return lambda client, number: client.send("import_record", body=bodies[(number + id(client) // 64) % 2])


@load_of("convert_record")
def _(data: LargeData) -> Load:
    text = data.client.send("convert_record", body=data.longest_record, format="text").decode()
    to_text = _repeated("convert_record", body=data.longest_record, format="text")
    return _in_rotation(to_text, _repeated("convert_record", body=text))


@load_of("draw_record")
def _(data: LargeData) -> Load:
    body = data.longest_record
    return _in_rotation(*(_repeated("draw_record", body=body, format=each) for each in ("gif", "png", "svg")))


@load_of("request_analysis")
def _(data: LargeData) -> Load:
    return _repeated("request_analysis", data.reviewed_game)


@load_of("get_analysis")
def _(data: LargeData) -> Load:
    return _repeated("get_analysis", data.reviewed_game)


@load_of("create_player")
def _(data: LargeData) -> Load:
    return lambda client, _: data.new_person(client)


@load_of("delete_me")
def _(data: LargeData) -> Load:
    people = [data.new_person() for _ in range(data.scaled(16))]
    for name, token in people:
        for _ in range(data.scaled(50)):
            data.client.send("create_game", token=token, body={"seats": [{"player": name}, *SIX_SEATS[1:]]})
    return lambda client, _: client.send("delete_me", token=(people.pop() if people else data.new_person(client)).token)


@load_of("get_player")
def _(data: LargeData) -> Load:
    return _repeated("get_player", data.new_person().name)


@load_of("list_player_games")
def _(data: LargeData) -> Load:
    name = data.busy_person.name
    none_match = _repeated("list_player_games", name, limit=_PAGE, status="finished")
    return _in_rotation(_repeated("list_player_games", name, limit=_PAGE), none_match)


@load_of("list_my_games")
def _(data: LargeData) -> Load:
    token = data.busy_person.token
    none_match = _repeated("list_my_games", token=token, limit=_PAGE, to_act="false")
    return _in_rotation(_repeated("list_my_games", token=token, limit=_PAGE), none_match)


@load_of("list_leaderboard")
def _(data: LargeData) -> Load:
    _ = data.rated_people
    return _in_rotation(*(_repeated("list_leaderboard", limit=_PAGE, provisional=each) for each in ("true", "false")))


@load_of("get_online_bots")
def _(data: LargeData) -> Load:
    for person in data.rated_people:
        data.client.send("get_my_events", token=person.token)
    return _repeated("get_online_bots")


for _name in ("get_me", "get_my_tokens"):
    LOADS[_name] = lambda data, name=_name: _repeated(name, token=data.busy_person.token)  # type: ignore[misc]


@load_of("create_token")
def _(data: LargeData) -> Load:
    people = [data.new_person() for _ in range(data.scaled(400, 200))]
    return lambda client, number: client.send("create_token", token=people[number % len(people)].token)


@load_of("delete_token")
def _(data: LargeData) -> Load:
    token = data.new_person().token
    return lambda client, _: client.send("delete_token", client.call("create_token", token=token)["id"], token=token)


@load_of("get_my_events")
def _(data: LargeData) -> Load:
    return _repeated("get_my_events", token=data.busy_person.token, limit=limits.EVENTS_PER_PAGE)


@load_of("stream_my_events")
def _(data: LargeData) -> Load:
    token = data.busy_person.token
    return lambda client, _: client.stall("stream_my_events", token=token)


@load_of("create_tournament", "cancel_tournament")
def _(data: LargeData) -> Load:
    """Each has another number of bots or seats than the last, so its schedule is worked out anew."""

    def load(client: HeavyClient, number: int) -> None:
        body = {"bots": ["random"] * (16 - number % 7), "players": 6 - number % 3, "games": 1, "tags": TAGS}
        created = client.call("create_tournament", body=body)
        client.send("cancel_tournament", created["tournament"]["id"], token=created["owner_token"])

    return load


@load_of("get_tournament")
def _(data: LargeData) -> Load:
    return _in_rotation(*(_repeated("get_tournament", data.tournament_with_most_results()) for _ in range(2)))


@load_of("list_tournament_games")
def _(data: LargeData) -> Load:
    return _repeated("list_tournament_games", data.played_tournament, limit=_PAGE)


@load_of("get_tournament_records")
def _(data: LargeData) -> Load:
    return _repeated("get_tournament_records", data.played_tournament)


@load_of("get_pending_games")
def _(data: LargeData) -> Load:
    body = {"bots": OUTSIDE_BOTS, "games": 100, "tags": TAGS, "turn_seconds": 3600}
    created = data.client.call("create_tournament", body=body)
    query = {"games_at_once": limits.TOURNAMENT_GAMES_AT_ONCE, "include": _LEGAL}
    polls = [
        _repeated("get_pending_games", created["tournament"]["id"], token=token, **query)
        for token in created["entrant_tokens"]
    ]
    return _in_rotation(*polls)


@load_of("create_seek", "delete_seek")
def _(data: LargeData) -> Load:
    """A refusal in between can leave a seek standing, so they are spread over many players."""
    _ = data.unsuited_seeks
    tokens = cycle([data.new_person().token for _ in range(48)])

    def load(client: HeavyClient, number: int) -> None:
        token = next(tokens)
        seek = client.call("create_seek", token=token, body={"rating_range": [2, 3]})
        client.send("delete_seek", seek["id"], token=token)

    return load


@load_of("accept_seek")
def _(data: LargeData) -> Load:
    guest, lengths = data.new_person().token, count(10_000)
    hosts = cycle([data.new_person().token for _ in range(48)])

    def load(client: HeavyClient, number: int) -> None:
        seek = client.call("create_seek", token=next(hosts), body={"turn_seconds": next(lengths)})
        client.send("accept_seek", seek["id"], token=guest)

    return load


@load_of("list_seeks")
def _(data: LargeData) -> Load:
    _ = data.unsuited_seeks
    return _repeated("list_seeks", limit=_PAGE)


@load_of("get_seek")
def _(data: LargeData) -> Load:
    return _repeated("get_seek", data.unsuited_seeks[0])


@load_of("create_league", "cancel_league")
def _(data: LargeData) -> Load:
    def load(client: HeavyClient, number: int) -> None:
        league = data.new_league(client)
        client.send("cancel_league", league.id, token=league.owner)

    return load


@load_of("list_leagues")
def _(data: LargeData) -> Load:
    _ = data.fullest_league, [data.new_league() for _ in range(data.scaled(_PAGE - 1))]
    return _repeated("list_leagues", limit=_PAGE)


for _name in ("get_league", "get_league_history", "get_league_tokens"):
    LOADS[_name] = lambda data, name=_name: _repeated(name, data.fullest_league.id, token=data.fullest_league.owner)  # type: ignore[misc]


@load_of("enter_league", "leave_league")
def _(data: LargeData) -> Load:
    league, (name, token) = data.fullest_league, data.new_person()
    data.client.send("enter_league", league.id, token=token)
    leave = _repeated("leave_league", league.id, name, token=token)
    return _in_rotation(leave, _repeated("enter_league", league.id, token=token), leave)


@load_of("list_league_games")
def _(data: LargeData) -> Load:
    return _repeated("list_league_games", data.played_league, limit=_PAGE)


@load_of("get_league_records")
def _(data: LargeData) -> Load:
    return _repeated("get_league_records", data.played_league)


@load_of("explore")
def _(data: LargeData) -> Load:
    table = Table.of(data.client.call("fork_game", data.richest_position.id))
    data.client.send("resign", table.id, token=table.seats[1])
    ply = data.client.call("get_game", table.id)["ply"] - 1
    load = _repeated("explore", table.id, body={"ply": ply, "actions": ["pass"] * limits.EXPLORED_ACTIONS})
    data.once(load)  # It may have to compile.
    return load


@load_of("split_records")
def _(data: LargeData) -> Load:
    record = "Seats: a, b\nDeal: W1\n" + "get 1 {a\nb}\n" * data.scaled(600)
    return _repeated("split_records", body=record * data.scaled(1_000))


@load_of("get_player_records", "get_my_records")
def _(data: LargeData) -> Load:
    name, token = data.new_person()
    for _ in range(data.scaled(100)):
        table = _largest_table(data.client, [{"player": name}, {"name": "x"}], token)
        data.client.send("resign", table.id, token=token)
    public = _repeated("get_player_records", name, format="text")
    return _in_rotation(public, _repeated("get_my_records", token=token))


@load_of("list_my_blocks")
def _(data: LargeData) -> Load:
    return _repeated("list_my_blocks", token=data.blocking_person.token, limit=_PAGE)


@load_of("block_player", "unblock_player")
def _(data: LargeData) -> Load:
    name, token = data.new_person().name, data.blocking_person.token
    return _in_rotation(*(_repeated(each, name, token=token) for each in ("block_player", "unblock_player")))
