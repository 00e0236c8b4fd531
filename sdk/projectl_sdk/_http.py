"""What both clients send, and what they make of a response: tokens, keys, timeouts, retries and errors. No I/O."""

import os
import re
import secrets
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self
from urllib.parse import unquote_to_bytes, urlencode, urlsplit

import msgspec
from requests.utils import get_environ_proxies, select_proxy

from ._calls import Call, Form
from ._failures import ApiError, ConnectionFailed, ProjectLError
from ._retries import Backoff, read_retry_after
from .errors import BY_CODE, NotFound, Unauthorized

_OAUTH_ERRORS = ("invalid_request", "invalid_grant", "invalid_client", "insecure_transport")
_CONNECT_SECONDS = 5.0
_OUTAGE_SECONDS = 600
_MEDIA_TYPES = (
    (str, "text/plain; charset=utf-8"),
    (Form, "application/x-www-form-urlencoded"),
    (object, "application/json"),
)
_HEADER_VALUE = re.compile(r"[ -~]*")


@dataclass(frozen=True)
class Settings:
    base_url: str
    """Without a user and password, which an HTTP library would send in place of the token."""
    basic_auth: str | None = field(repr=False)
    token: str | None = field(repr=False)
    timeout: float
    retry_seconds: float

    @classmethod
    def checked(cls, base_url: str, token: str | None, timeout: float, retry_seconds: float) -> Self:
        if not timeout > 0 or not retry_seconds >= 0:
            raise ValueError("The timeout must be above 0, and retry_seconds at least 0.")
        url = urlsplit(base_url.strip())
        if url.scheme not in ("http", "https") or not url.hostname or url.query or url.fragment or url.port == 0:
            raise ValueError("The server's URL must look like http://127.0.0.1:8000 or https://example.org/projectl.")
        login, _, host = url.netloc.rpartition("@")
        basic_auth = b64encode(unquote_to_bytes(f"{url.username}:{url.password or ''}")).decode() if login else None
        return cls(url._replace(netloc=host).geturl().rstrip("/"), basic_auth, token, timeout, retry_seconds)

    def patient(self) -> Self:
        """For calls that must outlast a restart of the server."""
        return replace(self, retry_seconds=max(self.retry_seconds, _OUTAGE_SECONDS)) if self.retry_seconds else self

    def no_answer(self, error: BaseException) -> ConnectionFailed:
        url = urlsplit(self.base_url)
        return ConnectionFailed(f"No answer from {url.scheme}://{url.netloc}: {_root_cause(error)}")


class Request:
    """One call, the same in all its attempts."""

    def __init__(self, settings: Settings, call: Call) -> None:
        query = urlencode({name: value for name, value in call.query.items() if value is not None})
        self.method = call.method
        self.url = settings.base_url + call.path + (f"?{query}" if query else "")
        self.headers = _headers(settings, call)
        self.body = _body(call.body)
        self.connect_seconds = min(settings.timeout, _CONNECT_SECONDS)
        self.read_seconds: float = settings.timeout + (call.query.get("wait") or 0)
        self._backoff, self._may_be_done = Backoff(settings.retry_seconds), False
        # A player can delete the very token that it sends.
        self._signs_of_deletion = (NotFound, Unauthorized) if call.path.startswith("/v1/me") else (NotFound,)

    def pause_after(self, error: ProjectLError) -> float | None:
        """The seconds until the next attempt; None for a DELETE that an earlier attempt carried out. Or it raises."""
        if self._may_be_done and self.method == "DELETE" and isinstance(error, self._signs_of_deletion):
            return None
        self._may_be_done |= not (isinstance(error, ApiError) and error.status == 429)
        return self._backoff.pause_after(error)


def refusal(status: int, reason: str, headers: Mapping[str, str], content: bytes) -> ApiError:
    try:
        problem = msgspec.json.decode(content)
    except (msgspec.DecodeError, UnicodeError):
        problem = None
    if isinstance(problem, dict) and problem.get("error") in _OAUTH_ERRORS:
        problem = {"code": problem["error"], "detail": problem.get("error_description", "Sign in again.")}
    if not isinstance(problem, dict) or not isinstance(problem.get("code"), str):  # A proxy's page, or another server.
        moved = f" It points to {headers['Location']!r}." if "Location" in headers else ""
        problem = {"detail": f"The answer {reason!r} did not come from a Project L server.{moved}"}
    kind = BY_CODE.get(problem.get("code", ""), ApiError)
    return kind(status, problem, read_retry_after(headers.get("Retry-After")))


def proxy_for(base_url: str) -> str | None:
    """What the proxy variables say, as requests reads them."""
    proxy = select_proxy(base_url, get_environ_proxies(base_url))
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy or None


def certificate_bundle() -> str | None:
    return os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE") or None


def _headers(settings: Settings, call: Call) -> dict[str, str]:
    headers = {name: str(value) for name, value in call.headers.items() if value is not None}
    headers["User-Agent"] = "projectl-sdk"
    token = settings.token if call.token is None else call.token
    if token:
        headers["Authorization"] = f"Bearer {token.strip()}".rstrip()
    elif settings.basic_auth and not isinstance(call.body, Form):  # OAuth would take it for the app's secret.
        headers["Authorization"] = f"Basic {settings.basic_auth}"
    if call.body is not None:
        headers["Content-Type"] = next(name for kind, name in _MEDIA_TYPES if isinstance(call.body, kind))
    if call.method == "POST":  # One key for all attempts is what makes them safe.
        headers.setdefault("Idempotency-Key", secrets.token_urlsafe(18))
    for name, value in headers.items():
        if not _HEADER_VALUE.fullmatch(value):
            raise ValueError(f"The value for the {name} header must be printable ASCII.")
    return headers


def _body(body: object) -> bytes | None:
    if body is None:
        return None
    if isinstance(body, Form):
        return urlencode(body).encode()
    return body.encode() if isinstance(body, str) else msgspec.json.encode(body, enc_hook=_as_builtin)


def _as_builtin(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"Pass a model of projectl_sdk.models or plain JSON data, not {type(value).__name__}.")


def _root_cause(error: BaseException) -> str:
    context = None if error.__suppress_context__ else error.__context__
    # httpcore cuts the chain, and keeps the cause as an argument.
    for cause in (error.__cause__, context, *error.args[:1]):
        if isinstance(cause, BaseException):
            return _root_cause(cause)
    return str(error) or type(error).__name__
