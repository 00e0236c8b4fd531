"""A plain HTTP client that repeats a request until it has a definite answer, and simple play on top of it."""

import json
import random
import threading
import time
import uuid

import requests

PEOPLE = [{"name": "left"}, {"name": "right"}]
AGAINST_A_BOT = [{"name": "you"}, {"bot": "greedy"}]
BOTS = [{"bot": "greedy"}, {"bot": "random"}]
SHORT = {"max_rounds": 3}
TAKE_A_PIECE = {"type": "upgrade", "take": "1"}


class Patient:
    """Spreads its requests over `urls`. A repeated POST carries the same Idempotency-Key, unless `keys` is false.

    Its patience ends after `seconds`, or once the event `abandoned` is set.
    """

    def __init__(self, *urls, keys=True, seconds=90, abandoned=None):
        self.urls, self.keys, self.seconds = urls, keys, seconds
        self.abandoned = abandoned or threading.Event()
        self.repeats = 0
        self.session = requests.Session()
        self.session.trust_env = False

    def waits(self, deadline):
        return time.monotonic() < deadline and not self.abandoned.is_set()

    def once(self, method, path, body=None, token=None, headers=None, **options):
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        url = random.choice(self.urls) + path
        return self.session.request(method, url, json=body, headers=headers, **{"timeout": 30, **options})

    def send(self, method, path, body=None, token=None):
        """The first answer that is not a 503."""
        headers = {"Idempotency-Key": uuid.uuid4().hex} if self.keys and method == "POST" else {}
        deadline = time.monotonic() + self.seconds
        while True:
            try:
                last = self.once(method, path, body, token, headers)
                if last.status_code != 503:
                    return last
            except requests.RequestException as error:
                last = error
            assert self.waits(deadline), f"{method} {path} got no answer in {self.seconds} s: {last}"
            self.repeats += 1
            time.sleep(0.1)

    def get(self, path, token=None):
        return _accepted(self.send("GET", path, token=token))

    def post(self, path, body, token=None):
        return _accepted(self.send("POST", path, body, token))

    def create(self, seats=PEOPLE, **fields):
        """The game's path, and its seat tokens."""
        created = self.post("/v1/games", {"seats": seats, **fields})
        return f"/v1/games/{created['game']['id']}", created["seat_tokens"]

    def act(self, path, token, action=TAKE_A_PIECE):
        return self.post(f"{path}/actions", {"actions": [action]}, token)

    def play_out(self, path, tokens):
        """Plays the first legal action for each seat with a token, and returns the finished game."""
        deadline = time.monotonic() + self.seconds
        while (game := self.get(path))["status"] != "finished":
            assert self.waits(deadline), f"{path} is stuck at version {game['version']}."
            seat = game["to_act"][0]
            if tokens[seat]:
                self.act(path, tokens[seat], self.get(f"{path}/legal-actions?seat={seat}")["actions"][0])
            else:
                self.get(f"{path}/events?after={game['version']}&wait=2")
        return game

    def log(self, path, token=None):
        events = []
        while True:
            page = self.get(f"{path}/events?after={len(events)}", token)
            events += page["events"]
            if not page["has_more"] or not page["events"]:
                return events

    def stream(self, path, after=0, token=None):
        """Opens one connection now. The iterator gives its events."""
        response = self.once(
            "GET", f"{path}/stream", None, token, {"Last-Event-ID": str(after)}, stream=True, timeout=60
        )
        response.raise_for_status()
        return _events_of(response, self)

    def follow(self, path):
        """Every event up to `finished`, resuming as a browser does, with no check of its own for repeats."""
        after, deadline = 0, time.monotonic() + self.seconds
        while self.waits(deadline):
            try:
                for event in self.stream(path, after):
                    after, deadline = event["version"], time.monotonic() + self.seconds
                    yield event
                    if event["type"] == "finished":
                        return
            except requests.RequestException:
                pass
            time.sleep(0.1)

    def start_tournament(self, games, **fields):
        body = {"bots": ["greedy", "random"], "games": games, "players": 2, "rules": {"max_rounds": 6}, **fields}
        return f"/v1/tournaments/{self.post('/v1/tournaments', body)['tournament']['id']}"

    def finished(self, path):
        """A game or tournament once it has finished, or as it stands when patience ends."""
        deadline = time.monotonic() + self.seconds
        while (found := self.get(path))["status"] != "finished" and self.waits(deadline):
            time.sleep(0.2)
        return found

    def listing(self, path, limit=50, token=None):
        games, cursor = [], ""
        while cursor is not None:
            page = self.get(f"{path}?limit={limit}" + (cursor and f"&cursor={cursor}"), token)
            games, cursor = games + page["games"], page["next_cursor"]
        return games


def _accepted(response):
    assert response.ok, f"{response.request.method} {response.url}: {response.status_code} {response.text}"
    return response.json()


def _events_of(response, client):
    deadline = time.monotonic() + client.seconds
    with response:
        for line in response.iter_lines(chunk_size=None):
            if line.startswith(b"data:"):
                yield json.loads(line.removeprefix(b"data:"))
                deadline = time.monotonic() + client.seconds
            elif not client.waits(deadline):  # Heartbeats alone would hold the stream open for ever.
                raise requests.Timeout(f"{response.url} has no more events.")
