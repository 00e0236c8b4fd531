"""Every name that a program can rely on. `python -m tests.support.surface` adds new ones to the released list."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import click

from projectl.api import prometheus
from projectl.cli import main
from projectl.domain.clock import TimeControl
from projectl.domain.player import Profile
from projectl.domain.token import PlayerToken
from projectl.domain.tournament import Entrant, TournamentSpec
from projectl.engine.state import Player, Puzzle, State
from projectl.settings import Settings
from projectl.store import Store, codec
from projectl.store.idempotency import Creation
from tests.support.api import DOCUMENT

RELEASED = Path(__file__).parents[1] / "fixtures" / "released-names.txt"

_PACKAGES = ("engine", "bots", "records", "arena", "api", "worker", "store", "pictures", "analysis", "sim", "env")
_PACKAGES += ("search", "search.compiled")
_MODULES = (*(f"projectl.{name}" for name in _PACKAGES), "projectl_sdk")
_SOURCE = Path(__file__).parents[2] / "service" / "projectl"


def surface():
    return {*_of_the_api(), *_of_python(), *_of_the_command_line(), *_of_stored_data(), *_of_operation()}


def released():
    return set(RELEASED.read_text().splitlines())


def _of_the_api():
    for path, item in DOCUMENT["paths"].items():
        for method, operation in item.items():
            yield f"route {method.upper()} {path} {operation['operationId']}"
            yield from (f"parameter {operation['operationId']} {each['name']}" for each in operation["parameters"])
    for name, schema in DOCUMENT["components"]["schemas"].items():
        yield from (f"field {name}.{field}" for field in schema.get("properties", ()))
    yield from (f"error {code['status']} {name}" for name, code in DOCUMENT["x-error-codes"].items())


def _of_python():
    for module in map(import_module, _MODULES):
        yield from (_signature(f"{module.__name__}.{name}", getattr(module, name)) for name in module.__all__)
    for client in ("Client", "AsyncClient"):
        methods = inspect.getmembers(getattr(import_module("projectl_sdk"), client), inspect.isfunction)
        yield from (_signature(f"projectl_sdk.{client}.{name}", method) for name, method in methods if name[0] != "_")
    for kind in (State, Player, Puzzle):
        yield from (f"attribute {kind.__name__}.{name}" for name in vars(kind) if name[0] != "_")


def _signature(name, value):
    """With the arguments that may be given by position, whose order is promised too."""
    parameters = inspect.signature(value).parameters.values() if inspect.isfunction(value) else ()
    positional = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    return " ".join(["python", name, *positional])


def _of_the_command_line():
    context = click.Context(main)
    for name in main.list_commands(context):
        options = main.get_command(context, name).params
        yield from (f"flag {name} {flag}" for option in options for flag in option.opts if flag.startswith("-"))
        yield from (f"variable {name} {option.envvar}" for option in options if option.envvar)


def _of_stored_data():
    spec = TournamentSpec("0", "", "", [Entrant("a", None, None)], 1, 1, "solo", None, {}, 1, TimeControl(), "", "")
    models = {
        "game": spec.game(0),
        "tournament": spec,
        "creation": Creation("", "", "", 0, ""),
        "player": Profile("", "", False, ""),
        "token": PlayerToken("", None, ""),
    }
    stored = {name: json.loads(codec.encode(model)) for name, model in models.items()}
    stored |= {"seat": stored["game"]["seats"][0], "entrant": stored["tournament"]["entrants"][0]}
    for name, document in stored.items():
        yield from (f"stored {name}.{field}" for field in document if field != "format")


def _of_operation():
    """What queued jobs, dashboards and log filters name."""
    jobs = import_module("projectl.worker.jobs")
    yield from (f"job {job.__module__}.{job.__name__}" for job in (jobs.advance_game, jobs.review_game))
    yield from (f"queue {queue.name}" for queue in Store(Settings("unix:///dev/null")).queues.queues_for_worker())
    yield from (" ".join(["metric", name, *labels]) for name, labels in prometheus.families())
    for path in _SOURCE.rglob("*.py"):
        yield from (f"logger {name}" for name in re.findall(r'getLogger\("(projectl[\w.]*)"\)', path.read_text()))


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | surface())))
