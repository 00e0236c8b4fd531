"""The clients of the fault test. They write down every definite answer."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from typing import NamedTuple

import requests

from tests.faults.history import Account, Answer, Told
from tests.support.retrying_client import AGAINST_A_BOT, BOTS, PEOPLE, Patient

RULES = {"max_rounds": 5}
UNDO_SHARE = 0.05
RESIGN = [{"type": "resign"}]
NAMES = ("ann", "bob", "cai", "dee")


class Pace(NamedTuple):
    pause: float
    stopping: threading.Event
    turn_seconds: int | None = None
    between_tournaments: float = 1


@contextmanager
def unawaited_threads(count):
    """Leaving the block waits for no thread, so a failure gets out though a stream never ends."""
    threads = ThreadPoolExecutor(count)
    try:
        yield threads
    finally:
        threads.shutdown(wait=False)


def register(client, history):
    for name in NAMES:
        history.accounts[name] = Account(client.post("/v1/players", {"name": name})["token"])


def read_feed(client, account, by_stream, done):
    """Resumes after the last event, with no check of its own for gaps or repeats."""
    while not done.is_set():
        after = account.followed[-1]["version"] if account.followed else 0
        with suppress(requests.RequestException):
            if by_stream:
                for event in client.stream("/v1/me", after, account.token):
                    account.followed.append(event)
            else:
                page = client.once("GET", f"/v1/me/events?after={after}&wait=5", token=account.token).json()
                account.followed += page.get("events", ())
        done.wait(0.2)


def play_games(new_client, history, seed, pace):
    """Plays one game after another, with two callers that race for each move, and a third on the stream."""
    choices = random.Random(seed)
    client, rival, watcher = new_client(), new_client(), new_client()
    with unawaited_threads(2) as helpers:
        for number in count(int(seed.rpartition("/")[2])):
            if pace.stopping.is_set():
                return
            path, tokens, most_moves = KINDS[number % len(KINDS)](client, history, choices, pace.turn_seconds)
            told = history.told[path.rpartition("/")[2]] = Told()
            streamed = helpers.submit(list, watcher.follow(path))
            for move, (seat, legal) in enumerate(_turns(client, path, tokens)):
                pace.stopping.wait(pace.pause)
                if most_moves and move >= most_moves:
                    told.answers.append(ask(client, path, tokens, seat, RESIGN))
                elif not most_moves and choices.random() < UNDO_SHARE:
                    # An undo goes alone: after a rival's last action it would reopen the game.
                    told.answers.append(ask(client, path, tokens, seat, None))
                else:
                    racing = helpers.submit(ask, rival, path, tokens, seat, [choices.choice(legal)])
                    told.answers += [ask(client, path, tokens, seat, [choices.choice(legal)]), racing.result()]
            told.streamed = streamed.result()


def _guests(seats):
    def create(client, history, choices, turn_seconds):
        seed = choices.getrandbits(32)
        return *client.create(seats, rules=RULES, undo="free", seed=seed, turn_seconds=turn_seconds), None

    return create


def _players(people, rated):
    """One player faces a bot, and two each other. A rated game has no limit of rounds, so a player soon resigns."""

    def create(client, history, choices, turn_seconds):
        names = choices.sample(NAMES, people)
        tokens = [history.accounts[name].token for name in names] + [None] * (2 - people)
        seats = [{"player": name} for name in names] + [{"bot": "greedy"}] * (2 - people)
        options = {"rated": True} if rated else {"rules": RULES, "undo": "free"}
        options["turn_seconds"] = turn_seconds
        path = "/v1/games/" + client.post("/v1/games", {"seats": seats, **options}, tokens[0])["game"]["id"]
        if tokens[1]:
            client.post(f"{path}/join", {}, tokens[1])
        return path, tokens, choices.randint(6, 9) if rated else None

    return create


def _seekers(client, history, choices, turn_seconds):
    """Two players seek at the same moment. Their clock is theirs alone, so they find each other."""
    names = choices.sample(NAMES, 2)
    body = {"rated": True, "turn_seconds": turn_seconds, "clock": {"initial_seconds": choices.randrange(10**4, 10**6)}}

    def seek(name):
        own, token = Patient(*client.urls, abandoned=client.abandoned), history.accounts[name].token
        while True:
            made = own.post("/v1/seeks", body, token)
            while made["status"] == "waiting":
                made = own.get(f"/v1/seeks/{made['id']}?wait=5", token)
            history.seeks.append(made)
            if made["status"] == "matched":
                return made["game_id"]

    with unawaited_threads(2) as threads:
        path = f"/v1/games/{min(threads.map(seek, names))}"
    tokens = [history.accounts[seat["player"]].token for seat in client.get(path)["players"]]
    return path, tokens, choices.randint(6, 9)


KINDS = [
    _seekers,
    *(_players(2, rated=True), _guests(PEOPLE), _players(1, rated=True), _guests(AGAINST_A_BOT)),
    *(_players(2, rated=True), _players(2, rated=False), _guests(BOTS), _players(1, rated=False)),
]


def _turns(client, path, tokens):
    """The seat to act and its legal actions, until the game ends or stops moving."""
    version, deadline = 0, 0
    while (game := client.get(path))["status"] != "finished":
        if game["version"] != version:
            version, deadline = game["version"], time.monotonic() + client.seconds
        elif not client.waits(deadline):
            return
        seat = game["to_act"][0]
        if not tokens[seat]:
            client.get(f"{path}/events?after={version}&wait=2")
        # There are none if a failover has just taken back a bot's turn that no replica had.
        elif legal := client.get(f"{path}/legal-actions?seat={seat}")["actions"]:
            yield seat, legal


def ask(client, path, tokens, seat, actions):
    """Posts the actions, or an undo for None."""
    route, body = ("actions", {"actions": actions}) if actions else ("undo", {})
    if actions == RESIGN:
        route, body = "resign", {}
    sent_at, response = time.monotonic(), client.send("POST", f"{path}/{route}", body, tokens[seat])
    return Answer(seat, actions, response.status_code, response.json(), sent_at, time.monotonic())


def hold_tournaments(new_client, history, seed, pace):
    choices, client = random.Random(seed), new_client()
    while not pace.stopping.is_set():
        path = client.start_tournament(12, seed=choices.getrandbits(32))
        history.tournaments[path] = None
        client.finished(path)
        pace.stopping.wait(pace.between_tournaments)


def found_leagues(new_client, history, seed, pace):
    """Their built-in bots play until they are placed."""
    client, body = new_client(), {"name": seed, "bots": ["random", "greedy"], "rules": {"max_rounds": 2}}
    while not pace.stopping.is_set():
        history.leagues[f"/v1/leagues/{client.post('/v1/leagues', body)['league']['id']}"] = None
        pace.stopping.wait(60)
