"""The blueprint of every route. flask-smorest describes the route, and `parsing` reads its request."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import wraps
from inspect import unwrap
from itertools import groupby
from typing import Any, NamedTuple, get_args, get_origin, is_typeddict

import flask
import flask_smorest
from marshmallow import Schema

from ..domain import limits
from ..domain.errors import RequestError
from ..domain.token import Scope
from ..engine import Refusal
from .context import RequestContext
from .errors import CODES, PROBLEM_JSON, ProblemJson
from .middleware import current_request
from .parsing import one_large_body_at_a_time, read_body, read_query
from .schemas.records import Record, RecordFile
from .schemas.responses import schema_of

View = Callable[..., flask.Response]
Decorator = Callable[[View], View]


class Token(NamedTuple):
    """How an operation uses a token. A player's must have the `scope`, and so must one that obtained a game's token."""

    scope: Scope | None
    is_optional: bool = False


READ, PLAY, ACCOUNT, ANY_SCOPE = Token("read"), Token("play"), Token("account"), Token(None)
MAY_READ, MAY_PLAY = Token("read", is_optional=True), Token("play", is_optional=True)

ETAG = {"ETag": {"description": "The game's version, in quotes.", "schema": {"type": "string"}}}
IF_MATCH = {"If-Match": 'Refuse with 412 unless the game is at this version or revision. For example `"9"`.'}

_NO_WAIT = nullcontext()
_PROBLEM = schema_of(ProblemJson)()
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}}
_API_ERRORS = ("invalid_request", "rate_limited", "internal_error", "unavailable")
_BODY_ERRORS = ("malformed_json", "too_large", "unsupported_media_type", "idempotency_key_reused")


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    def operation(
        self,
        method: str,
        path: str,
        *,
        query: type[Schema] | None = None,
        body: type[Schema] | None = None,
        token: Token | None = None,
        headers: Mapping[str, str] = {},
        errors: Sequence[str] = (),
        gives_token: bool = False,
        view_authenticates: bool = False,
        is_play: bool = False,
    ) -> Decorator:
        """Add a route. Its view gets a `RequestContext`, then the path's variables and the checked fields as keywords.

        `headers` describes the request headers that it reads. `errors` names the codes that are particular to it.
        With `view_authenticates` the view checks a player's token itself, as a stream does to wait out an outage.
        `is_play` marks what cannot wait, such as a seat's moves. It must be cheap, since fewer limits hold for it.
        """
        codes = set(errors)
        if token:
            codes.update(["unauthorized", "banned"], ["forbidden"] * (not token.is_optional))
            codes.update(["insufficient_scope"] if token.scope else ())
        codes.update(_API_ERRORS if path.startswith("/v1/") else ())
        codes.update(_BODY_ERRORS if body else ())
        codes.update(["not_found"] if "<" in path else ())
        codes.update(["stale_version"] if "If-Match" in headers else ())
        listed = sorted(codes, key=list(CODES).index)
        parameters: list[object] = [{"in": "query", "schema": query}] if query else []
        parameters += [_header(name, description) for name, description in headers.items()]
        parameters += [_idempotency_key(gives_token)] if body else []

        def register(view: View) -> View:
            described = self._describe_errors(listed, view)
            doc: dict[str, object] = {
                "operationId": view.__name__,
                "security": _security(token),
                "parameters": parameters,
            }
            if body:
                content = {"schema": body, "examples": _example(f"{view.__name__}_request")}
                doc["requestBody"] = {"required": True, "content": {"application/json": content}}
            described = self.doc(**doc, **{"x-error-codes": listed})(described)
            authenticates = token is not None and not view_authenticates
            handler = _handler(
                view,
                path,
                token and token.scope,
                authenticates,
                query() if query else None,
                body() if body else None,
                gives_token,
                is_play,
            )
            self.add_url_rule(path, view_func=wraps(described)(handler), methods=[method])
            return view

        return register

    def response(self, status: int, shape: Any = None, *, example: str | None = None, **options: Any) -> Decorator:
        """As in flask-smorest, but `shape` may be a TypedDict or a list of one.

        `example` names one of `openapi.examples`. By default it is the schema's name.
        """
        schema = schema_of(shape) if is_typeddict(shape) else shape
        if get_origin(shape) is list:
            schema = schema_of(get_args(shape)[0])(many=True)
        name = example or getattr(schema, "__name__", None)
        if name:
            options |= {"schema": schema or {"type": "string"}, "examples": _example(name)}
        options.setdefault("description", "The response.")
        decorator: Decorator = super().response(status, **options)
        return decorator

    def _describe_errors(self, codes: list[str], view: View) -> View:
        for status, group in groupby(codes, key=lambda code: CODES[code].status):
            names = list(group)
            view = self.alt_response(
                status,
                schema=_PROBLEM,
                content_type=PROBLEM_JSON,
                description="\n".join(f"- `{name}`: {CODES[name].meaning}" for name in names),
                examples=_example(names[0]),
                headers=_RETRY_AFTER if status in (429, 503) else None,
            )(view)
        return view


def _handler(
    view: View,
    path: str,
    scope: Scope | None,
    authenticates: bool,
    query: Schema | None,
    body: Schema | None,
    gives_token: bool,
    is_play: bool,
) -> View:
    is_api = path.startswith("/v1/")
    bare_view: View = unwrap(view)  # flask-smorest's wrapper would only pass the ready response on.
    default_query = query.load({}) if query else {}

    def handle(**arguments: object) -> flask.Response:
        request = current_request()
        context = RequestContext(flask.current_app.extensions["projectl"], request)
        context.caller.scope = scope
        if is_api:
            context.admit(is_play)
            arguments |= read_query(request, query) if request.query_string else default_query
        with one_large_body_at_a_time(context) if isinstance(body, Record | RecordFile) else _NO_WAIT:
            if body:
                document, fields = read_body(request, body)
                context.read_idempotency_key(document, gives_token)
                arguments |= fields
            try:
                if authenticates:
                    context.caller.authenticate(context.store)
                return bare_view(context, **arguments)
            except (RequestError, Refusal) as refusal:
                if CODES[refusal.code].status < 429:  # A primary that has been replaced may have told an old state.
                    context.store.redis.confirm_last_read()
                raise

    return handle


def _security(token: Token | None) -> list[dict[str, list[Scope]]]:
    if token is None:
        return []
    return [*[{}] * token.is_optional, {"token": [token.scope] if token.scope else []}]


def _idempotency_key(is_secret: bool) -> object:
    text = "The same key, caller and request give the first response again, and apply nothing."
    text += " The response holds a token, so the key is a secret: draw it at random." * is_secret
    shortest = limits.SECRET_KEY_LENGTH if is_secret else 1
    return _header("Idempotency-Key", text, minLength=shortest, maxLength=limits.KEY_LENGTH)


def _header(name: str, description: str, **constraints: int) -> object:
    return {"in": "header", "name": name, "description": description, "schema": {"type": "string", **constraints}}


def _example(name: str) -> object:
    return {"example": {"$ref": f"#/components/examples/{name}"}}
