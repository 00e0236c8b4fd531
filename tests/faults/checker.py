"""Holds a history against the promise: nothing acknowledged is lost or applied twice, and nothing stays stuck."""

from collections import Counter, defaultdict
from contextlib import suppress

from projectl.domain.league import PLACEMENT_GAMES
from projectl.engine import Refusal, action_from_json, apply, new_game, public_view, to_snapshot
from tests.faults.history import as_json, seat_of
from tests.support.restores import moves_ratings


def violations(history):
    """A sentence for each broken promise. Its first word names the kind."""
    found = [*_check_existence(history), *_check_tournaments(history), *_check_leagues(history), *_check_seeks(history)]
    for game_id, held in history.held.items():
        told = history.told.get(game_id)
        checks = [_check_log(held), _check_replay(held, told), _check_answers(held, told) if told else ()]
        found += [f"{sentence} (game {game_id})" for check in checks for sentence in check]
    for name, account in history.accounts.items():
        found += [f"{sentence} (player {name})" for sentence in _check_account(name, account, history.held)]
    return found + [f"restore: {sentence}" for sentences in history.restores for sentence in sentences]


def _check_existence(history):
    expected = set(history.told).union(*(ids for _, ids in history.tournaments.values()))
    expected |= {
        game_id for game_id, held in history.held.items() if f"/v1/leagues/{held.game['league']}" in history.leagues
    }
    for game_id in expected - set(history.held):
        yield f"lost: game {game_id} was created, and is gone"
    for game_id in set(history.held) - expected:
        yield f"unacknowledged: nobody was told of game {game_id}"


def _check_log(held):
    if [event["version"] for event in held.log] != list(range(1, held.game["version"] + 1)):
        yield f"gap: the log does not count from 1 to {held.game['version']}"
    if any(player["out"] == "timeout" for player in held.game["players"]):
        yield "clock: a seat lost on time, though its client never rested that long"
    if [event["at"] for event in held.log] != sorted(event["at"] for event in held.log):
        yield "clock: the log's times go back"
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


def _positions(held):
    """Each event with the state and the ply after it, as the engine replays them. An illegal action ends it."""
    states = [new_game(len(held.game["players"]), deal=held.deal, rules=held.game["rules"])]
    with suppress(Refusal):
        for event in held.log:
            if event["type"] == "undone":
                del states[event["ply"] + 1 :]
            elif event["type"] == "action":
                states.append(apply(states[-1], event["seat"], action_from_json(event["action"]))[0])
            yield event, states[-1], len(states) - 1


def _check_replay(held, told):
    """The snapshot and each acknowledged Game must be what the engine finds."""
    game, positions = held.game, list(_positions(held))
    if len(positions) < len(held.log):
        yield f"replay: version {held.log[len(positions)]['version']} is illegal"
        return
    at_version = {event["version"]: state for event, state, _ in positions}
    for event, _, ply in positions:
        if event["type"] == "action" and event["ply"] != ply:
            yield f"gap: version {event['version']} has ply {event['ply']}"
    if as_json(to_snapshot(positions[-1][1])) != held.snapshot:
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


def _check_account(name, account, held):
    games = {game_id: each for game_id, each in held.items() if seat_of(name, each.game) is not None}
    if [event["version"] for event in account.feed] != list(range(1, len(account.feed) + 1)):
        yield "feed: its versions have a gap or a repeat"
    if account.followed != account.feed:
        yield f"feed: its reader got {len(account.followed)} events, which differ from the {len(account.feed)} it holds"
    told = defaultdict(list)
    for event in account.feed:
        told[event["game_id"]].append(event["type"])
    for game_id in told.keys() | games.keys():
        due = list(_news(games[game_id], seat_of(name, games[game_id].game))) if game_id in games else []
        if told[game_id] != due:
            yield f"feed: it says {told[game_id]} of game {game_id}, and the log says {due}"
    if sorted(account.game_ids) != sorted(games):
        yield f"list: it has {len(account.game_ids)} games, which differ from the {len(games)} that were played"
    rated = sum(moves_ratings(each.game) for each in games.values())
    if account.profile["rated_games"] != rated:
        yield f"rating: it counts {account.profile['rated_games']} rated games, and {rated} were finished"
    if account.places != bool(rated):
        yield f"rating: after {rated} rated games, it has {account.places} places on the leaderboard"


def _news(held, seat):
    """The feed events that a log calls for. Only the second seat is ever invited here."""
    for event, state, _ in _positions(held):
        kind = event["type"]
        if kind in ("started", "finished") or (kind == "created" and seat == 1 and held.log[1]["type"] == "joined"):
            yield "invited" if kind == "created" else kind
        is_new_turn = any(effect["type"] == "turn_started" for effect in event.get("effects", ()))
        if (kind in ("started", "undone") or (kind == "action" and is_new_turn)) and seat in state.to_act:
            yield "your_turn"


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


def _check_leagues(history):
    for path, (league, game_ids) in history.leagues.items():
        own = [held.game for held in history.held.values() if held.game["league"] == league["id"]]
        games = [game for game in own if not game["unrated_because"]]
        if len(own) != PLACEMENT_GAMES:
            yield f"stuck: {path} has started {len(own)} games, and not {PLACEMENT_GAMES}"
        if league["played"] != len(games) or sorted(game_ids) != sorted(game["id"] for game in games):
            yield f"count: {path} says {league['played']} and lists {len(game_ids)}, and {len(games)} games were played"
        for row in league["standings"]:
            if (row["games"], row["wins"]) != (counted := _games_and_wins(row["bot"], games)):
                yield f"count: {path} gives {row['bot']} {row['games']} games, {row['wins']} wins, not {counted}"


def _check_seeks(history):
    """A game that a seek became a second time is one that nobody was told of."""
    seekers = defaultdict(list)
    for seek in history.seeks:
        if seek["status"] == "matched":
            seekers[seek["game_id"]].append(seek["player"])
    for game_id, names in seekers.items():
        seated = [seat["player"] for seat in history.held[game_id].game["players"]] if game_id in history.held else []
        if sorted(names) != sorted(set(seated)) or len(names) != len(seated):
            yield f"seek: those of {names} became game {game_id}, which seats {seated}"


def _games_and_wins(name, games):
    results = [
        (player["seat"], game["result"]["winners"])
        for game in games
        for player in game["players"]
        if player["name"] == name and game["result"]
    ]
    return len(results), sum(1 / len(winners) for seat, winners in results if seat in winners)
