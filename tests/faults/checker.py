"""Holds a history against the promise: nothing acknowledged is lost or applied twice, and nothing stays stuck."""

from collections import Counter

from projectl.engine import Refusal, action_from_json, apply, new_game, public_view, to_snapshot
from tests.faults.history import as_json


def violations(history):
    """A sentence for each broken promise. Its first word names the kind."""
    found = [*_check_existence(history), *_check_tournaments(history)]
    for game_id, held in history.held.items():
        told = history.told.get(game_id)
        checks = [_check_log(held), _check_replay(held, told), _check_answers(held, told) if told else ()]
        found += [f"{sentence} (game {game_id})" for check in checks for sentence in check]
    return found


def _check_existence(history):
    expected = set(history.told).union(*(ids for _, ids in history.tournaments.values()))
    for game_id in expected - set(history.held):
        yield f"lost: game {game_id} was created, and is gone"
    for game_id in set(history.held) - expected:
        yield f"unacknowledged: nobody was told of game {game_id}"


def _check_log(held):
    if [event["version"] for event in held.log] != list(range(1, held.game["version"] + 1)):
        yield f"gap: the log does not count from 1 to {held.game['version']}"
    if held.game["status"] != "finished":
        yield f"stuck: it waits for seats {held.game['to_act']} at version {held.game['version']}"


def _check_answers(held, told):
    claims = Counter()
    for answer in told.answers:
        if answer.status >= 500:
            yield f"failed: a request got {answer.status}"
        elif answer.status == 200:
            versions = [event["version"] for event in answer.body.get("events", ())]
            claims.update(versions or [answer.body["game"]["version"]])
            if not _stands(answer, held.log):
                yield f"lost: the log lacks what was acknowledged as version {answer.body['game']['version']}"
    for event in held.log:
        by_client = event["type"] in ("action", "undone") and not held.game["players"][event["seat"]]["bot"]
        if by_client and not claims[event["version"]]:
            yield f"unacknowledged: version {event['version']} was refused, or is a request applied twice"
        if claims[event["version"]] > 1:
            yield f"lost: {claims[event['version']]} requests were each told that they made version {event['version']}"
    if told.streamed is not None and told.streamed != held.log:
        yield f"stream: it gave {len(told.streamed)} events, which differ from the log's {len(held.log)}"


def _stands(answer, log):
    game = answer.body["game"]
    if answer.actions is None:
        event = log[game["version"] - 1] if game["version"] <= len(log) else {}
        return (event.get("type"), event.get("seat"), event.get("ply")) == ("undone", answer.seat, game["ply"])
    events = answer.body["events"]
    made = [(event["seat"], action_from_json(event["action"])) for event in events if event["type"] == "action"]
    asked = [(answer.seat, action_from_json(action)) for action in answer.actions]
    return made == asked and log[game["version"] - len(events) : game["version"]] == events


def _check_replay(held, told):
    """The engine plays the log again. The snapshot and each acknowledged Game must be what it finds."""
    game = held.game
    states = [new_game(len(game["players"]), deal=held.deal, rules=game["rules"])]
    at_version = {}
    for event in held.log:
        if event["type"] == "undone":
            del states[event["ply"] + 1 :]
        elif event["type"] == "action":
            try:
                states.append(apply(states[-1], event["seat"], action_from_json(event["action"]))[0])
            except Refusal as refusal:
                yield f"replay: version {event['version']} is illegal: {refusal.code}"
                return
            if event["ply"] != len(states) - 1:
                yield f"gap: version {event['version']} has ply {event['ply']}"
        at_version[event["version"]] = states[-1]
    if as_json(to_snapshot(states[-1])) != held.snapshot:
        yield "replay: the snapshot differs from the replay of the log"
    answered = [answer.body["game"] for answer in (told.answers if told else ()) if answer.status == 200]
    for shown in [game, *answered]:
        if shown["version"] in at_version and not _shows(shown, at_version[shown["version"]]):
            yield f"replay: the Game of version {shown['version']} differs from the replay of the log"


def _shows(game, state):
    view = as_json(public_view(state))
    players = zip(view["players"], game["players"], strict=True)
    table_matches = all(view[part] == game[part] for part in ("rows", "decks", "reserve", "to_act", "round", "phase"))
    return table_matches and all(ours.items() <= theirs.items() for ours, theirs in players)


def _check_tournaments(history):
    for path, (tournament, game_ids) in history.tournaments.items():
        if tournament["status"] != "finished":
            yield f"stuck: {path} has played {tournament['played']} of {tournament['games']} games"
            continue
        games = [history.held[game_id].game for game_id in set(game_ids) if game_id in history.held]
        if not tournament["games"] == tournament["played"] == len(game_ids) == len(games):
            yield f"count: {path} lists {len(games)} games, and says {tournament['played']} of {tournament['games']}"
        for row in tournament["standings"]:
            if (row["games"], row["wins"]) != (counted := _games_and_wins(row["name"], games)):
                yield f"count: {path} gives {row['name']} {row['games']} games, {row['wins']} wins, not {counted}"


def _games_and_wins(name, games):
    results = [
        (player["seat"], game["result"]["winners"])
        for game in games
        for player in game["players"]
        if player["name"] == name and game["result"]
    ]
    return len(results), sum(1 / len(winners) for seat, winners in results if seat in winners)
