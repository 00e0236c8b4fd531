"""`_operations.py`: a method for each operation, and an `iter_` method for each listing."""

import textwrap
from collections.abc import Iterator

from .arguments import Argument, arguments_of, body_name, name_of
from .models import Schema

_MODULE = '''"""A method for each operation of the API."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, overload

from msgspec import UNSET, UnsetType

from . import models
from ._calls import Call, etag, given, null_or, segment
from ._reading import read_bytes, read_events, read_json, read_json_if_changed, read_lines, read_pages, read_text
from ._transport import Transport


class Operations:
    _transport: Transport

'''
_METHOD = '''
def {name}({signature}) -> {answer}:
    """{docstring}"""
    call = Call({call})
    {reading}
'''
_OVERLOAD = """
@overload
def {name}({signature}) -> {answer}: ...
"""
# By media type: what the method returns, and how it gets it.
_NOT_JSON = {
    None: ("None", "self._transport.send(call)"),
    "text/plain": ("str", "return read_text(self._transport, call)"),
    "text/event-stream": ("Iterator[models.Event]", "return read_events(self._transport, call, models.Event)"),
    "image/svg+xml": ("bytes", "return read_bytes(self._transport, call)"),
    "application/x-ndjson": ("Iterator[models.Record]", "return read_lines(self._transport, call, models.Record)"),
}


def spread_bodies(document: Schema) -> set[str]:
    """The request bodies whose fields become arguments: all but those that the server also sends."""
    operations = [operation for _, _, operation in _operations(document)]
    answers = {_answer_name(operation) for operation in operations}
    return {name for name in map(body_name, operations) if name and name not in answers}


def write_operations(document: Schema) -> str:
    schemas, spread = document["components"]["schemas"], spread_bodies(document)
    methods = []
    for verb, path, operation in _operations(document):
        arguments = arguments_of(operation, schemas, spread)
        methods += _methods(verb, path, operation, arguments)
        if any(argument.key == "cursor" for argument in arguments):
            methods.append(_paging_method(verb, path, operation, arguments, schemas))
    return _MODULE + textwrap.indent("".join(methods), "    ")


def _operations(document: Schema) -> Iterator[tuple[str, str, Schema]]:
    return ((verb, path, operation) for path, verbs in document["paths"].items() for verb, operation in verbs.items())


def _content(operation: Schema) -> Schema:
    content: Schema = operation["responses"][min(operation["responses"])].get("content", {})
    return content


def _answer_name(operation: Schema) -> str | None:
    json = _content(operation).get("application/json")
    return name_of(json["schema"].get("items", json["schema"])) if json else None


def _methods(verb: str, path: str, operation: Schema, arguments: list[Argument]) -> list[str]:
    name, model, overloads = operation["operationId"], _answer_name(operation), []
    if model is None:
        answer, reading = _NOT_JSON[next(iter(_content(operation)), None)]
        if name == "stream_my_events":
            answer, reading = (text.replace("models.Event", "models.FeedEvent") for text in (answer, reading))
    elif "304" in operation["responses"]:
        answer = f"models.{model} | None"
        reading = f"return read_json_if_changed(self._transport, call, models.{model})"
        signature = _signature(arguments)
        always = signature.replace("if_none_match: int | None = None", "if_none_match: None = None")
        maybe = signature.replace("if_none_match: int | None = None", "if_none_match: int")
        overloads.append(_OVERLOAD.format(name=name, signature=always, answer=f"models.{model}"))
        overloads.append(_OVERLOAD.format(name=name, signature=maybe, answer=answer))
    else:
        is_list = "items" in _content(operation)["application/json"]["schema"]
        answer = f"list[models.{model}]" if is_list else f"models.{model}"
        reading = f"return read_json(self._transport, call, {answer})"
    docstring = _docstring([f"{operation['summary']}.", operation.get("description", "")], arguments)
    call, signature = _call(verb, path, operation, arguments), _signature(arguments)
    method = _METHOD.format(
        name=name, signature=signature, answer=answer, docstring=docstring, call=call, reading=reading
    )
    return [*overloads, method]


def _paging_method(verb: str, path: str, operation: Schema, arguments: list[Argument], schemas: Schema) -> str:
    name, page = operation["operationId"], _answer_name(operation)
    assert page is not None
    ((items, field),) = (each for each in schemas[page]["properties"].items() if each[1]["type"] == "array")
    arguments = [argument for argument in arguments if argument.key != "cursor"]
    return _METHOD.format(
        name=name.replace("list_", "iter_"),
        signature=_signature(arguments),
        answer=f"Iterator[models.{name_of(field['items'])}]",
        docstring=_docstring([f"Everything that `{name}` lists, fetching each page when it is needed."], arguments),
        call=_call(verb, path, operation, arguments),
        reading=f"return (item for page in read_pages(self._transport, call, models.{page}) for item in page.{items})",
    )


def _signature(arguments: list[Argument]) -> str:
    required = [argument.declaration for argument in arguments if argument.default is None or argument.is_positional]
    optional = [argument.declaration for argument in arguments if argument.declaration not in required]
    return ", ".join(["self", *required, *(["*", *optional] if optional else [])])


def _call(verb: str, path: str, operation: Schema, arguments: list[Argument]) -> str:
    def at(place: str) -> list[Argument]:
        return [argument for argument in arguments if argument.place == place]

    template = path.replace("{", "{segment(").replace("}", ")}")
    parts = [repr(verb.upper()), f"f{template!r}" if at("path") else repr(path)]
    for place, keyword in (("query", "query"), ("header", "headers")):
        if at(place):
            parts.append(f"{keyword}={{{', '.join(f'{each.key!r}: {each.value}' for each in at(place))}}}")
    if at("document"):
        parts.append(f"body={at('document')[0].name}")
    elif "requestBody" in operation:
        parts.append(f"body=given({', '.join(f'{each.key}={each.value}' for each in at('body'))})")
    return ", ".join(parts + ["token=token"] * len(at("token")))


def _docstring(paragraphs: list[str], arguments: list[Argument]) -> str:
    blocks = [textwrap.fill(" ".join(paragraph.split()), 108) for paragraph in paragraphs if paragraph]
    described = [
        textwrap.fill(f"{each.name}: {each.description}", 108, initial_indent=" " * 4, subsequent_indent=" " * 8)
        for each in arguments
        if each.description
    ]
    if described:
        blocks.append("\n".join(["Args:", *described]))
    text = textwrap.indent("\n\n".join(blocks), "    ").lstrip()
    return text + "\n    " if "\n" in text else text
