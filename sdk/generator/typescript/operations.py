"""`operations.js`: a method for each operation, and an `iter` method for each listing.

A method takes the path's variables, and then one object with the body's fields, the query and the call's options.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..arguments import HEADER_TEXTS, body_name
from ..document import DOWNLOADS, Schema, answer_name, content_of, listed_items, operations_of
from .types import comment, type_of

_MODULE = """import {{ segment }} from "./requests.js";

/** @import * as api from "../models.js" */
/** @import {{ CallOptions, Transport }} from "./transport.js" */

/** A method for each operation of the API. */
export class Operations {{
  #transport;

  /** @param {{Transport}} transport */
  constructor(transport) {{
    this.#transport = transport;
  }}

{methods}}}
"""
# The document cannot say what the messages or lines of a stream hold.
_STREAMS = {
    "stream_events": ("api.Event", "messages"),
    "stream_my_events": ("api.FeedEvent | api.ResetEvent", "messages"),
    **dict.fromkeys(DOWNLOADS, ("api.Record", "download")),
}


class _Method(NamedTuple):
    name: str
    answer: str
    statement: str
    overloads: tuple[tuple[str, str], ...] = ()
    """Each is a narrower type of the options, and what is returned for it."""


def option_schemas(document: Schema) -> Schema:
    """What each operation takes besides its body, by the name of that type."""
    return {
        _options_name(operation): {
            "description": f"The query and the headers of `{_camel(operation['operationId'])}`.",
            "properties": fields,
        }
        for _, _, operation in operations_of(document)
        if (fields := dict(_options(operation)))
    }


def write_operations(document: Schema) -> str:
    schemas, methods = document["components"]["schemas"], []
    for verb, path, operation in operations_of(document):
        about = [f"{operation['summary']}.", operation.get("description", "")]
        methods.append(_write(_method(operation), about, verb, path, operation, schemas))
        if listed := listed_items(operation, schemas):
            name = _camel(operation["operationId"])
            statement = f'yield* this.#transport.items(route, "{listed[0]}", options)'
            paging = _Method(name.replace("list", "iter", 1), f"AsyncGenerator<api.{listed[1]}, void, void>", statement)
            about = [f"Everything that `{name}` lists, fetching each page when it is needed."]
            methods.append(_write(paging, about, verb, path, operation, schemas))
    return _MODULE.format(methods="\n".join(methods))


def _method(operation: Schema) -> _Method:
    name, content = _camel(operation["operationId"]), content_of(operation)

    def reading(reader: str) -> str:
        return f"this.#transport.{reader}(route, options)"

    if operation["operationId"] in _STREAMS:
        item, reader = _STREAMS[operation["operationId"]]
        return _Method(name, f"AsyncGenerator<{item}, void, void>", f"yield* {reading(reader)}")
    if not content:
        return _Method(name, "Promise<void>", f"await {reading('text')}")
    if list(content) == ["text/plain"]:
        return _Method(name, "Promise<string>", f"return {reading('text')}")
    if answer_name(operation) is None:
        return _Method(name, "Promise<Blob>", f"return {reading('blob')}")
    model = type_of(content["application/json"]["schema"], "api.")
    if "304" in operation["responses"]:
        overloads = (("{ifNoneMatch?: undefined}", f"Promise<{model}>"), ("object", f"Promise<{model} | null>"))
        return _Method(name, f"Promise<{model} | null>", f"return {reading('json')}", overloads)
    if "text/plain" in content:
        overloads = (('{format?: "json"}', f"Promise<{model}>"), ('{format: "text"}', "Promise<string>"))
        statement = 'return this.#transport[options?.format === "text" ? "text" : "json"](route, options)'
        return _Method(name, f"Promise<{model} | string>", statement, overloads)
    return _Method(name, f"Promise<{model}>", f"return {reading('json')}")


def _write(method: _Method, about: list[str], verb: str, path: str, operation: Schema, schemas: Schema) -> str:
    def named(place: str) -> list[Schema]:
        return [each for each in operation["parameters"] if each["in"] == place]

    positional = {_camel(each["name"]): type_of(each["schema"]) for each in named("path")}
    filled = re.sub(r"{(\w+)}", lambda found: f"${{segment({_camel(found[1])})}}", path)
    route = [f'method: "{verb.upper()}"', f"path: `{filled}`"]
    kinds = [f"api.{_options_name(operation)}"] * any(_options(operation)) + ["CallOptions"]
    options = "[options]"
    if (body := body_name(operation)) and "text/plain" in operation["requestBody"]["content"]:
        positional["body"] = f"api.{body} | string | Blob"
        route.append("body")
    elif body:
        kinds = [f"api.{body}"] * bool(schemas[body].get("properties")) + kinds
        options = "options" if schemas[body].get("required") else options
        route += [f"query: {json.dumps([each['name'] for each in named('query')])}"] * bool(named("query"))

    def tags(answer: str, narrower: str = "") -> list[str]:
        name = "options" if "format:" in narrower else options
        given = [f"@param {{{kind}}} {key}" for key, kind in positional.items()]
        return [*given, f"@param {{{' & '.join(filter(None, [*kinds, narrower]))}}} {name}", f"@returns {{{answer}}}"]

    comments = [comment(about, ["@overload", *tags(answer, kind)], "  ") for kind, answer in method.overloads]
    comments.append(comment(about * (not comments), tags(method.answer), "  "))
    star = "*" * method.statement.startswith("yield")
    return (
        f"{''.join(comments)}  async {star}{method.name}({', '.join([*positional, 'options'])}) {{\n"
        f"    const route = {{ {', '.join(route)} }};\n    {method.statement};\n  }}\n"
    )


def _options(operation: Schema) -> Iterator[tuple[str, Schema]]:
    for parameter in operation["parameters"]:
        name, description = parameter["name"], parameter.get("description", "")
        if parameter["in"] == "query":
            yield name, parameter["schema"] | {"description": description}
        elif parameter["in"] == "header":
            kind = "string" if name == "Idempotency-Key" else ["integer", "string"]
            yield (
                _camel(name),
                {"type": kind, "description": HEADER_TEXTS.get(name, description).replace("None", "null")},
            )


def _options_name(operation: Schema) -> str:
    return f"{operation['operationId'].title().replace('_', '')}Options"


def _camel(name: str) -> str:
    first, *others = re.split("[_-]", name.lower())
    return first + "".join(map(str.title, others))
