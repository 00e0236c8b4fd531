"""Checks through the API that a restored server agrees with itself, whenever its backup was taken."""

import time
from collections import Counter, defaultdict

STATUSES = ("waiting", "active", "finished")


def inconsistencies(client, tokens, game_ids=(), tournaments=()):
    """A sentence for each thing that is out of step. Its first word names the kind.

    `client` is a `Patient` of the restored server, which has a worker. `tokens` has each player's token by name,
    `game_ids` the games to look for besides those that players know of, and `tournaments` the paths of tournaments of
    built-in bots. Any of these may be too new for the backup, so the caller checks that older ones are there.

    The players then resign their running games, to show that each of those counts once too. No rated game may have
    been deleted by retention, since a rating goes on counting it, and no feed may have dropped its oldest events.
    """

    def check():
        return [*_check_players(client, tokens, game_ids), *_check_tournaments(client, tournaments)]

    if found := _once_settled(check, client.seconds):
        return found
    for token in tokens.values():
        if _find(client, "/v1/me", token):
            for game in _listed(client, "/v1/me/games?status=active&", token):
                client.send("POST", f"/v1/games/{game['id']}/resign", {}, token)
    return _once_settled(check, client.seconds)


def moves_ratings(game):
    return game["rated"] and game["status"] == "finished" and not game["unrated_because"]


def _once_settled(check, seconds):
    """Bots play on and clocks run out while this looks, so only what lasts is a fault.

    The last look begins after the deadline, because on a busy machine one look can outlast it.
    """
    deadline = time.monotonic() + seconds
    while True:
        is_last = time.monotonic() >= deadline
        if not (found := check()) or is_last:
            return found
        time.sleep(0.5)


def _find(client, path, token=None):
    response = client.send("GET", path, token=token)
    assert response.status_code in (200, 401, 403, 404), f"GET {path}: {response.status_code} {response.text}"
    return response.json() if response.ok else None


def _listed(client, path, token=None, field="games"):
    found, cursor = [], ""
    while cursor is not None:
        page = client.get(f"{path}limit=100" + (cursor and f"&cursor={cursor}"), token)
        found, cursor = found + page[field], page["next_cursor"]
    return found


def _seat_of(name, game):
    return next((seat for seat in game["players"] if seat["player"] == name), None)


def _check_players(client, tokens, game_ids):
    profiles = {name: profile for name, token in tokens.items() if (profile := _find(client, "/v1/me", token))}
    feeds = {name: client.log("/v1/me", tokens[name]) for name in profiles}
    games = {game["id"]: game for name in profiles for game in _listed(client, "/v1/me/games?", tokens[name])}
    for game_id in {*game_ids, *(event["game_id"] for feed in feeds.values() for event in feed)} - games.keys():
        readers = (None, *(tokens[name] for name in profiles))  # It may be private.
        if game := next(filter(None, (_find(client, f"/v1/games/{game_id}", token) for token in readers)), None):
            games[game_id] = game

    board = _listed(client, "/v1/leaderboard?", field="players")
    for name, profile in profiles.items():
        own = {game_id: game for game_id, game in games.items() if _seat_of(name, game)}
        checks = [
            _check_lists(client, name, tokens[name], own),
            _check_rating(client, profile, own, board),
            _check_feed(name, feeds[name], own),
        ]
        yield from (f"{sentence} (player {name})" for check in checks for sentence in check)
    for game_id, game in games.items():
        for name in {seat["player"] for seat in game["players"]} - profiles.keys() - {None}:
            if name in tokens or not _find(client, f"/v1/players/{name}"):
                yield f"seat: game {game_id} seats {name}, who does not exist"
        if game["status"] == "active" and any(game["players"][seat]["bot"] for seat in game["to_act"]):
            yield f"stuck: game {game_id} waits for a bot"


def _check_lists(client, name, token, own):
    wanted = {"/v1/me/games?": set(own)}
    for status in STATUSES:
        wanted[f"/v1/me/games?status={status}&"] = {each for each, game in own.items() if game["status"] == status}
    wanted[f"/v1/players/{name}/games?"] = {
        each for each, game in own.items() if game["visibility"] == "public" and not _seat_of(name, game)["open"]
    }
    for rival in {seat["player"] or seat["bot"] for game in own.values() for seat in game["players"]} - {name, None}:
        if _find(client, f"/v1/players/{rival}"):
            wanted[f"/v1/me/games?opponent={rival}&"] = {
                each
                for each, game in own.items()
                if any(rival in (seat["player"], seat["bot"]) for seat in game["players"])
            }
    for path, ids in wanted.items():
        if (listed := sorted(game["id"] for game in _listed(client, path, token))) != sorted(ids):
            yield f"list: {path} has {len(listed)} games and not {len(ids)}, and lacks {sorted(ids - set(listed))}"


def _check_rating(client, profile, own, board):
    rated = sum(moves_ratings(game) for game in own.values())
    if profile["rated_games"] != rated:
        yield f"rating: it counts {profile['rated_games']} rated games, and {rated} have finished"
    if not rated and (profile["rating"], profile["rating_deviation"]) != (1500, 300):
        yield f"rating: it is {profile['rating']} without a rated game"
    places = [index for index, each in enumerate(board) if each["id"] == profile["id"]]
    if len(places) != bool(rated):
        yield f"rating: after {rated} rated games, it has {len(places)} places on the leaderboard"
    if any(each["rating"] < profile["rating"] - 0.11 for place in places for each in board[:place]):
        yield "rating: it stands below a weaker player on the leaderboard"
    if (_find(client, f"/v1/players/{profile['name']}") or {}).get("id") != profile["id"]:
        yield "name: it leads to another player, or to none"


def _check_feed(name, feed, own):
    if [event["version"] for event in feed] != list(range(1, len(feed) + 1)):
        yield "feed: its versions have a gap or a repeat"
    told = defaultdict(list)
    for event in feed:
        told[event["game_id"]].append(event["type"])
    for game_id in told.keys() | own.keys():
        if not _is_true_to(told[game_id], name, own.get(game_id)):
            status = own[game_id]["status"] if game_id in own else "not the player's"
            yield f"feed: it says {told[game_id]} of game {game_id}, which is {status}"


def _is_true_to(told, name, game):
    if game is None:
        return told[-1] in ("deleted", "left", "declined")
    seat, count = _seat_of(name, game), Counter(told)
    if game["status"] == "waiting":
        return not count["started"] and (not seat["open"] or "invited" in told)
    endings = int(game["status"] == "finished")
    # An undo can reopen a game, which then ends again.
    has_its_endings = count["finished"] == endings if game["undo"] == "off" else count["finished"] >= endings
    return count["started"] == 1 and has_its_endings and (seat["seat"] not in game["to_act"] or "your_turn" in told)


def _check_tournaments(client, paths):
    for path in paths:
        if not (tournament := _find(client, path)):
            continue
        if tournament["status"] in ("waiting", "running"):
            yield f"stuck: {path} has played {tournament['played']} of {tournament['games']} games"
            continue
        games = [game for game in _listed(client, f"{path}/games?") if game["result"]]
        wanted = tournament["games" if tournament["status"] == "finished" else "played"]
        if not wanted == tournament["played"] == len(games):
            yield f"count: {path} lists {len(games)} results, and says {tournament['played']} of {tournament['games']}"
        for row in tournament["standings"]:
            winners = [
                (seat["seat"], game["result"]["winners"])
                for game in games
                for seat in game["players"]
                if seat["name"] == row["name"]
            ]
            wins = sum(1 / len(each) for seat, each in winners if seat in each)
            if row["games"] != len(winners) or abs(row["wins"] - wins) > 0.01:
                yield f"count: {path} gives {row['name']} {row['wins']} of {row['games']}, not {wins} of {len(winners)}"
