"""`@blueprint.operation(...)`: one declaration gives a route its checks and its entry in the OpenAPI document."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import flask
import flask_smorest
from marshmallow import Schema

from ..domain import limits
from ..engine import Malformed
from ..records import MAX_RECORD_BYTES
from .context import RequestContext
from .describing import Operation, describe
from .parsing import read_json
from .schemas.records import Record

View = Callable[..., flask.Response]


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    def operation(self, method: str, path: str, **details: Any) -> Callable[[View], View]:
        """The view gets a `RequestContext`, the path's parts, and the checked fields of the query and the body as keywords.

        The details are the other fields of `Operation`. smorest's own parsing, ETags and errors don't fit the
        contract, so it is given the description alone.
        """

        def register(view: View) -> View:
            operation = Operation(view.__name__, method, path, **details)
            handler = self.doc(**describe(operation))(_handler(operation, view))
            self.add_url_rule(path, view_func=handler, methods=[method])
            return view

        return register


def _handler(operation: Operation, view: View) -> View:
    query = operation.query() if operation.query else None
    read_body = _body_reader(operation)
    is_limited = operation.path.startswith("/v1/")

    @wraps(view)
    def handle(**arguments: Any) -> flask.Response:
        request = flask.request._get_current_object()  # type: ignore[attr-defined]
        context = RequestContext(flask.current_app.extensions["projectl"], request)
        if is_limited:
            context.rate_limiter.count_request(context.client)
            if query or request.query_string:
                arguments |= _read_query(request, query)
        if read_body:
            document, fields = read_body(request)
            context.note_change(document, operation.gives_token)
            arguments |= fields
        return view(context, **arguments)

    return handle


def _body_reader(operation: Operation) -> Callable[[flask.Request], tuple[Any, dict[str, Any]]] | None:
    if operation.body is None:
        return None
    schema = operation.body()
    optional = not any(field.required for field in schema.fields.values())

    def read_fields(request: flask.Request) -> tuple[Any, dict[str, Any]]:
        document = read_json(request, limits.BODY_BYTES, optional)
        return document, schema.load(document)

    def read_record(request: flask.Request) -> tuple[Any, dict[str, Any]]:
        # `records` checks it, as it does for a file.
        document = read_json(request, MAX_RECORD_BYTES)
        return document, {"record": document}

    return read_record if operation.body is Record else read_fields


def _read_query(request: flask.Request, schema: Schema | None) -> dict[str, Any]:
    known: Sequence[str] = list(schema.fields) if schema else ()
    given = {}
    for name, values in request.args.lists():
        if name not in known:
            advice = f"Use {', '.join(known)}." if known else "This route takes none."
            raise Malformed(name or "query", f"Unknown query parameter. {advice}")
        if len(values) > 1:
            raise Malformed(name, "Give this parameter once.")
        if values[0]:
            given[name] = values[0]
    return dict(schema.load(given)) if schema else {}
