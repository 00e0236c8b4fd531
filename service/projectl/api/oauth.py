"""Sign-in for apps: OAuth 2's authorization code flow with PKCE, for apps that have not registered.

Authlib has the protocol. This tells it what an app, a code and a token are here.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, cast
from urllib.parse import urlsplit

from authlib.common.security import is_secure_transport
from authlib.oauth2 import OAuth2Error, rfc6749, rfc7636, rfc9207
from flask import Flask, Response, current_app
from marshmallow import Schema
from werkzeug.datastructures import MultiDict

from ..domain.errors import RequestError
from ..domain.times import parse_time
from ..domain.token import SCOPES, Consent, Scope
from ..services.auth import require_player
from ..services.players import tokens
from ..store import server_time
from .context import RequestContext
from .middleware import current_request
from .pages import consent_page
from .parsing import read_body, read_form
from .responses import json_response
from .schemas.fields import RequestSchema, StrictBool

_CLIENT_ID = re.compile("[ -~]{1,255}")
# Nothing that a browser and `urlsplit` could read differently, such as a backslash. A fragment is forbidden.
_REDIRECT_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]{0,63}:/[A-Za-z0-9._~:/?\[\]@!$&'()*+,;=%-]{0,2000}")
_HOST = re.compile(r"([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:]+\])(:[0-9]{1,5})?")
# A browser handles these itself, so none belongs to an app.
_BROWSER_SCHEMES = {
    *("about", "blob", "chrome", "content", "data", "file", "filesystem", "ftp", "ftps", "intent", "jar"),
    *("javascript", "mailto", "resource", "sftp", "sms", "tel", "vbscript", "view-source", "ws", "wss"),
}
# With these, a site's own handler or a browser on a phone would get the code, and the person would not see the site.
_OPENS_A_SITE = re.compile(r"http|^web\+|^(googlechrome|firefox|opera|brave|microsoft-edge|x-safari|x-web-search)")
_ADVICE = {
    "insecure_transport": "Signing in needs HTTPS, unless the server is on this machine. Behind a proxy, the operator "
    "must set --trusted-proxies, and the proxy must send X-Forwarded-Proto.",
    "invalid_scope": f"The scopes are {', '.join(SCOPES)}, with spaces between them.",
    "invalid_client": "Send a client_id of 1 to 255 printable ASCII characters, and no secret.",
}


def app_of(redirect_uri: str) -> str | None:
    """What the person is shown: the address's host, or an app's own scheme. None if no code may be sent there."""
    if not _REDIRECT_URI.fullmatch(redirect_uri):
        return None
    scheme = redirect_uri.partition(":")[0].lower()
    if scheme not in ("http", "https"):
        return None if scheme in _BROWSER_SCHEMES or _OPENS_A_SITE.search(scheme) else f"{scheme}:"
    host = redirect_uri.partition("://")[2].partition("/")[0].partition("?")[0]
    return (
        urlsplit(redirect_uri).netloc.lower() if _HOST.fullmatch(host) and is_secure_transport(redirect_uri) else None
    )


class _App(rfc6749.ClientMixin):
    """Any id is an app's. It has no secret, so the person is shown where the code will go, and not this id."""

    def __init__(self, client_id: str) -> None:
        self.client_id = client_id

    def get_client_id(self) -> str:
        return self.client_id

    def get_default_redirect_uri(self) -> None:
        return None

    def get_allowed_scope(self, scope: str | None) -> str:
        return " ".join(dict.fromkeys((scope or "").split())) or "read"

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        if app_of(redirect_uri) is None:
            raise rfc6749.InvalidRequestError(
                "The redirect_uri must use HTTPS, HTTP on loopback or an app's own scheme, with no user or fragment."
            )
        return True

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type == "authorization_code"


class _Code(rfc6749.AuthorizationCodeMixin):
    code_challenge_method = "S256"

    def __init__(self, code: str, consent: Consent) -> None:
        self.code, self.consent, self.code_challenge = code, consent, consent.code_challenge

    def get_redirect_uri(self) -> str:
        return self.consent.redirect_uri

    def get_scope(self) -> str:
        return " ".join(self.consent.token.scopes)


class _Payload(rfc6749.OAuth2Payload):
    def __init__(self, values: MultiDict[str, str]) -> None:
        self._values = values

    @property
    def data(self) -> Mapping[str, str]:
        return self._values

    @property
    def datalist(self) -> Mapping[str, list[str]]:
        return self._values.to_dict(flat=False)


class _Request(rfc6749.OAuth2Request[_App, Any]):
    """Authlib's own for Flask would read a form of any size, and take a proxy's plain HTTP for the client's."""

    def __init__(self, context: RequestContext, values: MultiDict[str, str]) -> None:
        super().__init__(context.request.method, context.address())
        self.context, self.payload = context, _Payload(values)

    @property
    def form(self) -> Mapping[str, str]:
        return self.payload.data


class _Grant(rfc6749.AuthorizationCodeGrant[_App, Any, _Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]  # noqa: RUF012

    def save_authorization_code(self, code: str, request: Any) -> None:
        tokens.allow_app(
            request.context.store,
            request.context.caller,
            code,
            app=str(app_of(request.payload.redirect_uri)),
            scopes=cast(list[Scope], request.scope.split()),
            client_id=request.client.client_id,
            redirect_uri=request.payload.redirect_uri,
            code_challenge=request.payload.data["code_challenge"],
        )

    def query_authorization_code(self, code: str, client: _App) -> _Code | None:
        """The code is used up here and at once. Authlib would delete it only after the token had been saved."""
        consent = tokens.take_consent(cast(_Request, self.request).context.store, code)
        return _Code(code, consent) if consent and consent.client_id == client.client_id else None

    def delete_authorization_code(self, authorization_code: _Code) -> None:
        pass

    def authenticate_user(self, authorization_code: _Code) -> str:
        return authorization_code.consent.player_id


class _Pkce(rfc7636.CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]  # noqa: RUF012


class _Issuer(rfc9207.IssuerParameter):
    def __init__(self, address: str) -> None:
        self._address = address

    def get_issuer(self) -> str:
        return self._address


class _Answer(NamedTuple):
    status: int
    body: Any
    headers: dict[str, str]


class _Server(rfc6749.AuthorizationServer[_App, Any, _Answer]):
    """For one request."""

    # Anyone can name any address, so an error is shown and never sent there, or this would be an open redirector.
    defer_anonymous_errors = False

    def __init__(self, context: RequestContext, values: MultiDict[str, str]) -> None:
        super().__init__(SCOPES)
        self._context, self._values = context, values
        self.register_grant(_Grant, [_Pkce()])
        self.register_extension(_Issuer(context.address()))
        self.register_token_generator("default", _issue_token)

    def create_oauth2_request(self, request: Any) -> _Request:
        return _Request(self._context, self._values)

    def query_client(self, client_id: str) -> _App | None:
        return _App(client_id) if _CLIENT_ID.fullmatch(client_id) else None

    def save_token(self, token: dict[str, Any], request: Any) -> None:
        pass

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        pass

    def handle_response(self, status: int | None, body: Any, headers: list[tuple[str, str]]) -> _Answer:
        return _Answer(status or 200, body, dict(headers))


def _issue_token(request: Any, **_: Any) -> dict[str, object]:
    code: _Code = request.authorization_code
    token = tokens.issue_app_token(request.context.store, code.consent, code.code)
    if token is None:
        raise rfc6749.InvalidGrantError("The player can no longer give this token. Sign in again.")
    seconds = round(parse_time(str(code.consent.token.expires_at)) - server_time.now())
    return {"access_token": token, "token_type": "Bearer", "expires_in": seconds, "scope": code.get_scope()}


class _Decision(RequestSchema):
    allow = StrictBool(required=True)


def serve_oauth(app: Flask) -> None:
    """These follow OAuth's own conventions, so the OpenAPI document leaves them out."""
    decision: Schema = _Decision()

    @app.get("/.well-known/oauth-authorization-server")
    def get_oauth_metadata() -> Response:
        address = _admitted().address()
        return json_response(
            {
                "issuer": address,
                "authorization_endpoint": f"{address}/oauth/authorize",
                "token_endpoint": f"{address}/oauth/token",
                "scopes_supported": SCOPES,
                "response_types_supported": ["code"],
                "response_modes_supported": ["query"],
                "grant_types_supported": ["authorization_code"],
                "token_endpoint_auth_methods_supported": ["none"],
                "code_challenge_methods_supported": ["S256"],
                "authorization_response_iss_parameter_supported": True,
            }
        )

    @app.get("/oauth/authorize")
    def get_consent_page() -> Response:
        context = _admitted()
        try:
            _Server(context, context.request.args).get_consent_grant()
        except OAuth2Error as error:
            text = f"The app that sent you here asked in a way that this server refuses.\n\n{_explained(error)}\n"
            return Response(text, 400, content_type="text/plain; charset=utf-8")
        return consent_page()

    @app.post("/oauth/authorize")
    def decide_consent() -> Response:
        """For the consent page. It sends the player's token and no cookie, so no other site can send this for it."""
        context = _admitted()
        player = None
        if read_body(context.request, decision)[1]["allow"]:
            context.caller.scope = "account"
            context.caller.authenticate(context.store)
            player = require_player(context.caller)
        server = _Server(context, context.request.args)
        try:
            answer = server.create_authorization_response(grant_user=player, grant=server.get_consent_grant())
        except OAuth2Error as error:
            raise RequestError("invalid_request", _explained(error)) from None
        response = json_response({"redirect_to": answer.headers["Location"]})
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.post("/oauth/token")
    def fetch_app_token() -> Response:
        context = _admitted()
        status, body, headers = _Server(context, read_form(context.request)).create_token_response()
        response = json_response(body, status)
        response.headers.update(headers)
        return response


def _admitted() -> RequestContext:
    context = RequestContext(current_app.extensions["projectl"], current_request())
    context.admit(is_play=False)
    return context


def _explained(error: OAuth2Error) -> str:
    return f"{error.error}: {_ADVICE.get(str(error.error)) or error.description}"
