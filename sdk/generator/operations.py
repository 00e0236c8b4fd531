"""The operations of each client: a method for each operation, and an `iter_` method for each listing."""

import textwrap
from typing import NamedTuple

from .arguments import Argument, arguments_of, body_name
from .document import DOWNLOADS, Schema, answer_name, content_of, listed_items, operations_of


class Flavor(NamedTuple):
    """All that differs between the two clients."""

    prefix: str
    module: str
    define: str
    wait: str
    loop: str


SYNC = Flavor("", "_transport", "def", "", "for")
ASYNC = Flavor("Async", "_async_transport", "async def", "await ", "async for")

_MODULE = '''"""A method for each operation of the API."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from typing import Any, Literal, overload

from msgspec import UNSET, UnsetType

from . import models
from ._calls import Call, etag, given, null_or, segment
from ._decoding import decode_event, decode_feed_message
from .{flavor.module} import {flavor.prefix}Transport


class {flavor.prefix}Operations:
    _transport: {flavor.prefix}Transport

'''
_METHOD = '''
{define} {name}({signature}) -> {answer}:
    """{docstring}"""
    call = Call({call})
    {reading}
'''
_OVERLOAD = """
@overload
{define} {name}({signature}) -> {answer}: ...
"""
# The document cannot say what the messages or lines of a stream hold. By operation: their type, and how to read them.
_STREAMS = {
    "stream_events": ("models.AnyEvent", "messages(call, decode_event)"),
    "stream_my_events": ("models.AnyFeedEvent | models.ResetEvent", "messages(call, decode_feed_message)"),
    **dict.fromkeys(DOWNLOADS, ("models.Record", "lines(call, models.Record)")),
}


class _Reading(NamedTuple):
    """What a method returns and how. An overload is an argument's name, its declaration, and what is returned then."""

    answer: str
    statement: str
    overloads: tuple[tuple[str, str, str], ...] = ()


def spread_bodies(document: Schema) -> set[str]:
    """The request bodies whose fields become arguments: all but those that the server also sends."""
    operations = [operation for _, _, operation in operations_of(document)]
    answers = {answer_name(operation) for operation in operations}
    return {name for name in map(body_name, operations) if name and name not in answers}


def write_operations(document: Schema, flavor: Flavor) -> str:
    schemas, spread = document["components"]["schemas"], spread_bodies(document)
    methods = []
    for verb, path, operation in operations_of(document):
        arguments = arguments_of(operation, schemas, spread)
        methods += _methods(verb, path, operation, arguments, flavor)
        if listed := listed_items(operation, schemas):
            methods.append(_paging_method(verb, path, operation, arguments, listed, flavor))
    return _MODULE.format(flavor=flavor) + textwrap.indent("".join(methods), "    ")


def _reading(operation: Schema, flavor: Flavor) -> _Reading:
    content, transport = content_of(operation), f"{flavor.wait}self._transport"
    if operation["operationId"] in _STREAMS:
        item, reader = _STREAMS[operation["operationId"]]
        return _Reading(f"{flavor.prefix}Iterator[{item}]", f"return self._transport.{reader}")
    if not content:
        return _Reading("None", f"{transport}.content(call)")
    if list(content) == ["text/plain"]:
        return _Reading("str", f"return {transport}.text(call)")
    if all(media_type.startswith("image/") for media_type in content):
        return _Reading("bytes", f'return {transport}.content(call) or b""')
    model = f"models.{answer_name(operation)}"
    if "items" in content["application/json"]["schema"]:
        model = f"list[{model}]"
    as_json = f"{transport}.json(call, {model})"
    if "304" in operation["responses"]:
        answer = f"{model} | None"
        overloads = (("if_none_match", "None = None", model), ("if_none_match", "int | str", answer))
        return _Reading(answer, f"return {transport}.json_if_changed(call, {model})", overloads)
    if "text/plain" in content:
        overloads = (("format", 'Literal["json"] | None = None', model), ("format", 'Literal["text"]', "str"))
        statement = f'return {transport}.text(call) if format == "text" else {as_json}'
        return _Reading(f"{model} | str", statement, overloads)
    return _Reading(model, f"return {as_json}")


def _methods(verb: str, path: str, operation: Schema, arguments: list[Argument], flavor: Flavor) -> list[str]:
    name, reading, signature = operation["operationId"], _reading(operation, flavor), _signature(arguments)
    define = "def" if name in _STREAMS else flavor.define
    declared = {argument.name: argument.declaration for argument in arguments}
    overloads = [
        _OVERLOAD.format(
            define=define, name=name, signature=signature.replace(declared[key], f"{key}: {kind}"), answer=answer
        )
        for key, kind, answer in reading.overloads
    ]
    method = _METHOD.format(
        define=define,
        name=name,
        signature=signature,
        answer=reading.answer,
        docstring=_docstring([f"{operation['summary']}.", operation.get("description", "")], arguments),
        call=_call(verb, path, operation, arguments),
        reading=reading.statement,
    )
    return [*overloads, method]


def _paging_method(
    verb: str, path: str, operation: Schema, arguments: list[Argument], listed: tuple[str, str], flavor: Flavor
) -> str:
    name, page = operation["operationId"], answer_name(operation)
    items, item = listed
    arguments = [argument for argument in arguments if argument.key != "cursor"]
    pages = f"self._transport.pages(call, models.{page})"
    return _METHOD.format(
        define="def",
        name=name.replace("list_", "iter_"),
        signature=_signature(arguments),
        answer=f"{flavor.prefix}Iterator[models.{item}]",
        docstring=_docstring([f"Everything that `{name}` lists, fetching each page when it is needed."], arguments),
        call=_call(verb, path, operation, arguments),
        reading=f"return (item {flavor.loop} page in {pages} for item in page.{items})",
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
