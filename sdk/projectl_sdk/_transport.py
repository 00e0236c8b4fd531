"""HTTP for the generated methods: tokens, timeouts, idempotency keys, retries and errors."""

import os
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import msgspec
import requests
from requests.adapters import HTTPAdapter

from ._calls import Call
from ._failures import ApiError, ConnectionFailed, ProjectLError
from ._retries import Backoff, read_retry_after
from .errors import BY_CODE, NotFound

_CONNECT_SECONDS = 5.0
_CONNECTIONS = 32
_HEADER_VALUE = re.compile(r"[ -~]*")


@dataclass(frozen=True)
class Transport:
    base_url: str
    session: requests.Session
    token: str | None = field(repr=False)
    timeout: float
    retry_seconds: float

    def send(self, call: Call, *, stream: bool = False) -> requests.Response | None:
        """The successful response; None for a 304, and for a DELETE that an earlier attempt carried out."""
        headers = self._headers(call)
        body = None if call.body is None else msgspec.json.encode(call.body, enc_hook=_as_builtin)
        backoff, may_be_done = Backoff(self.retry_seconds), False
        while True:
            try:
                return self._attempt(call, headers, body, stream)
            except ProjectLError as error:
                if may_be_done and call.method == "DELETE" and isinstance(error, NotFound):
                    return None
                may_be_done = may_be_done or not (isinstance(error, ApiError) and error.status == 429)
                backoff.pause_or_raise(error)

    @contextmanager
    def connection_faults(self) -> Iterator[None]:
        try:
            yield
        except requests.RequestException as error:
            parts = urlsplit(self.base_url)
            host = parts.netloc.rpartition("@")[2]
            raise ConnectionFailed(f"No answer from {parts.scheme}://{host}: {_root_cause(error)}") from None

    def _attempt(
        self, call: Call, headers: dict[str, str], body: bytes | None, stream: bool
    ) -> requests.Response | None:
        with self.connection_faults():
            response = self.session.request(
                call.method,
                self.base_url + call.path,
                params=call.query,
                headers=headers,
                data=body,
                timeout=(min(self.timeout, _CONNECT_SECONDS), self.timeout + (call.query.get("wait") or 0)),
                allow_redirects=False,  # A redirect would turn a POST into a GET.
                stream=stream,
            )
            if response.status_code == 304:
                return None
            if response.status_code >= 300:
                raise _refusal(response)
        return response

    def _headers(self, call: Call) -> dict[str, str]:
        headers = {name: str(value) for name, value in call.headers.items() if value is not None}
        token = self.token if call.token is None else call.token
        if token:
            headers["Authorization"] = f"Bearer {token.strip()}"
        if call.body is not None:
            headers["Content-Type"] = "application/json"
        if call.method == "POST":  # One key for all attempts is what makes them safe.
            headers.setdefault("Idempotency-Key", secrets.token_urlsafe(18))
        for name, value in headers.items():
            if not _HEADER_VALUE.fullmatch(value):
                raise ValueError(f"The value for the {name} header must be printable ASCII.")
        return headers


def check_url(base_url: str) -> str:
    parts = urlsplit(base_url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment or parts.port == 0:
        raise ValueError("The server's URL must look like http://127.0.0.1:8000 or https://example.org/projectl.")
    return parts.geturl().rstrip("/")


def new_session(base_url: str) -> requests.Session:
    """It reads the proxy and certificate variables once. For each call, that would be a quarter of its cost."""
    session = requests.Session()
    session.trust_env = False
    session.proxies = requests.utils.get_environ_proxies(base_url)
    session.verify = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE") or True
    session.headers["User-Agent"] = "projectl-sdk"
    session.mount(base_url, HTTPAdapter(pool_maxsize=_CONNECTIONS))
    return session


def _as_builtin(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"Pass a model of projectl_sdk.models or plain JSON data, not {type(value).__name__}.")


def _refusal(response: requests.Response) -> ApiError:
    try:
        problem = msgspec.json.decode(response.content)
    except (msgspec.DecodeError, UnicodeError):
        problem = None
    if not isinstance(problem, dict) or not isinstance(problem.get("code"), str):  # A proxy's page, or another server.
        moved = f" It points to {response.headers['Location']!r}." if response.is_redirect else ""
        problem = {"detail": f"The answer {response.reason!r} did not come from a Project L server.{moved}"}
    kind = BY_CODE.get(problem.get("code", ""), ApiError)
    return kind(response.status_code, problem, read_retry_after(response.headers.get("Retry-After")))


def _root_cause(error: BaseException) -> str:
    while (cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__)) is not None:
        error = cause
    return str(error) or type(error).__name__
