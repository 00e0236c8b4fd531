"""A plain HTTP client for tests, which holds every answer to the OpenAPI document."""

import json
import re
from functools import cache
from pathlib import Path

import requests
from jsonschema_rs import Draft202012Validator

from projectl import engine
from tests.support.processes import wait_until

DOCUMENT = json.loads((Path(__file__).parents[2] / "openapi" / "openapi.json").read_text())

# The document leaves responses open for later releases. This release must send only what it describes.
_CLOSED = json.loads(
    json.dumps(DOCUMENT["components"]).replace('"additionalProperties": true', '"additionalProperties": false')
)
for _union in _CLOSED["schemas"].values():
    if _unknown := _union.get("discriminator", {}).get("mapping", {}).pop("(other)", None):
        _union["oneOf"].remove({"$ref": _unknown})
_ROUTES = {re.compile(re.sub(r"{\w+}", "[^/]+", path)): item for path, item in DOCUMENT["paths"].items()}

TAKE_A_1 = {"type": "upgrade", "take": "1"}
TABLE_FIELDS = (
    "id",
    "version",
    "ply",
    "status",
    "visibility",
    "undo",
    "undo_request",
    "turn_seconds",
    "deadline",
    "deal_known",
    "revision",
    "rated",
    "hints",
    "tags",
    "rematch",
    "clock",
    "expires_at",
    "unrated_because",
    "challenge",
    "league",
    "created_at",
)


@cache
def validator(reference):
    """The validator in Rust. The one in Python would take more time than the server does."""
    return Draft202012Validator({"$ref": reference, "components": _CLOSED})


def position_of(game):
    """A Game without the fields of its table: the engine's public view."""
    players = [
        {k: v for k, v in each.items() if k not in ("name", "bot", "open", "reserved", "player", "time_left")}
        for each in game["players"]
    ]
    return {name: value for name, value in game.items() if name not in TABLE_FIELDS} | {"players": players}


def code_of(response):
    assert response.headers["Content-Type"] == "application/problem+json", response.text
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def body_of(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def read_stream(response):
    """Each event of a Server-Sent Events response, checked against its id."""
    fields = {}
    for line in response.iter_lines(chunk_size=None):
        if line:
            name, _, value = line.decode().partition(": ")
            fields[name] = value
        elif "data" in fields:
            event = json.loads(fields.pop("data"))
            assert event["version"] == int(fields["id"].partition(".")[0])
            yield event


class Api:
    def __init__(self, url):
        self.url = url
        self.session = requests.Session()
        self.session.trust_env = False

    def request(self, method, path, token=None, key=None, headers=None, **options):
        sent = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key, **(headers or {})}
        response = self.session.request(method, self.url + path, headers=sent, timeout=70, **options)
        if not options.get("stream"):
            _check_against_document(method, path.partition("?")[0], response)
        return response

    def get(self, path, token=None, headers=None, **params):
        return self.request("GET", path, token, headers=headers, params=params)

    def post(self, path, body=None, token=None, **options):
        return self.request("POST", path, token, json={} if body is None else body, **options)

    def create(self, seats=2, **choices):
        seats = [{"name": f"player {seat}"} for seat in range(seats)] if isinstance(seats, int) else seats
        return Table(self, self.post("/v1/games", {"seats": seats, **choices}))

    def create_like(self, game, **choices):
        """A table with the set-up and the deal of a `games.Game`."""
        setup = game.first.setup
        fixed = {"mode": setup.mode.name, "difficulty": setup.difficulty, "rules": setup.rules._asdict()}
        return self.create(setup.players, **{"deal": game.deal, **fixed, **choices})


class Table:
    """A created game. `seat` picks whose token goes with a request."""

    def __init__(self, api, response):
        self.api, self.created = api, body_of(response, 201)
        self.id = self.created["game"]["id"]
        self.path = f"/v1/games/{self.id}"
        self.owner, self.invite = self.created["owner_token"], self.created["invite_token"]
        self.tokens = list(self.created["seat_tokens"])

    def read(self, part="", **params):
        return body_of(self.api.get(self.path + part, self.owner, **params))

    def events(self):
        return self.read("/events", limit=1000)["events"]

    def send(self, part, seat, key=None, headers=None, **body):
        return self.api.post(f"{self.path}/{part}", body, self.tokens[seat], key=key, headers=headers)

    def act(self, seat, *actions, **options):
        return self.send("actions", seat, actions=actions, **options)

    def play(self, seat, *actions):
        return body_of(self.act(seat, *actions))["game"]

    def end_turn(self, seat):
        return self.play(seat, *[TAKE_A_1] * self.read()["players"][seat]["actions_left"])

    def play_steps(self, steps):
        for step in steps:
            if step.action.type == "resign":
                body_of(self.send("resign", step.seat))
            else:
                self.play(step.seat, engine.action_to_json(step.action))

    def fork(self, **choices):
        return Table(self.api, self.api.post(f"{self.path}/fork", choices, self.owner))

    def stream(self, query="", **options):
        return self.api.request("GET", f"{self.path}/stream{query}", self.owner, stream=True, **options)

    def wait_until(self, condition):
        return wait_until(lambda: condition(game := self.read()) and game, "the game to get there")

    def wait_until_over(self):
        return self.wait_until(lambda game: game["status"] == "finished")


def _check_against_document(method, path, response):
    item = next((item for route, item in _ROUTES.items() if route.fullmatch(path)), {})
    if operation := item.get(method.lower()):
        described = operation["responses"][str(response.status_code)]
        if "content" not in described:
            assert not response.content
            return
        schema = described["content"][response.headers["Content-Type"].partition(";")[0]]["schema"]
        if "$ref" in schema:
            validator(schema["$ref"]).validate(response.json())
        assert response.ok or response.json()["code"] in operation["x-error-codes"], response.text
