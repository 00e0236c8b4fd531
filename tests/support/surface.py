"""Every name that a program can rely on. `python -m tests.support.surface` adds new ones to the released list."""

import inspect
from importlib import import_module
from pathlib import Path

import click

from projectl.cli import main
from tests.support.api import DOCUMENT

RELEASED = Path(__file__).parents[1] / "fixtures" / "released-names.txt"

_MODULES = ("projectl.engine", "projectl.bots", "projectl.records", "projectl.arena", "projectl_sdk")


def surface():
    return {*_of_the_api(), *_of_python(), *_of_the_command_line()}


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
    client = import_module("projectl_sdk").Client
    methods = inspect.getmembers(client, inspect.isfunction)
    yield from (_signature(f"projectl_sdk.Client.{name}", method) for name, method in methods if name[0] != "_")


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


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | surface())))
