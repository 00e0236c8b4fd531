"""The I/O of `Client`, through requests."""

import os
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import requests
from requests.adapters import HTTPAdapter

from ._calls import Call
from ._decoding import BrokenOff, Download, EventStream, Page, decode, next_page
from ._failures import ProjectLError
from ._http import Request, Settings, certificate_bundle, proxy_for, refusal

T = TypeVar("T")


_IDLE_CONNECTIONS = 32


class Connections:
    """Each process has its own. After a fork, two that shared a socket would read each other's responses."""

    def __init__(self, base_url: str) -> None:
        self._base_url, self._proxy, self._bundle = base_url, proxy_for(base_url), certificate_bundle()
        self._pid, self._session = os.getpid(), self._new_session()

    def session(self) -> requests.Session:
        if self._pid != os.getpid():
            self._session, self._pid = self._new_session(), os.getpid()
        return self._session

    def _new_session(self) -> requests.Session:
        session = requests.Session()
        # Reading the variables for each call would be a quarter of its cost, and `.netrc` would replace the token.
        session.trust_env = False
        session.proxies = {"all": self._proxy} if self._proxy else {}
        session.verify = self._bundle or True
        session.mount(self._base_url, HTTPAdapter(pool_maxsize=_IDLE_CONNECTIONS))
        return session


class Transport(NamedTuple):
    settings: Settings
    connections: Connections

    def content(self, call: Call) -> bytes | None:
        response = self._send(call, stream=False)
        return None if response is None else response.content

    def text(self, call: Call) -> str:
        return (self.content(call) or b"").decode(errors="replace")

    def json(self, call: Call, kind: type[T]) -> T:
        return decode(self.content(call), kind)

    def json_if_changed(self, call: Call, kind: type[T]) -> T | None:
        content = self.content(call)
        return None if content is None else decode(content, kind)

    def pages(self, first: Call, kind: type[Page]) -> Iterator[Page]:
        call: Call | None = first
        while call:
            page = self.json(call, kind)
            yield page
            call = next_page(call, page)

    def messages(self, call: Call, read: Callable[[bytes], T]) -> Iterator[T]:
        stream = EventStream()
        for chunk in self._chunks(call):
            yield from map(read, stream.feed(chunk))

    def lines(self, call: Call, kind: type[T]) -> Iterator[T]:
        download = Download(kind, self.settings.retry_seconds)
        while True:
            try:
                for chunk in self._chunks(call):
                    yield from download.feed(chunk)
                yield from download.end()
                return
            except BrokenOff as error:
                time.sleep(download.start_again(error))

    def _chunks(self, call: Call) -> Iterator[bytes]:
        response = self._send(call, stream=True)
        if response is None:
            return
        try:
            with response:
                yield from response.iter_content(chunk_size=None)
        except requests.RequestException as error:
            raise BrokenOff(*self.settings.no_answer(error).args) from None

    def _send(self, call: Call, stream: bool) -> requests.Response | None:
        """The successful response; None for a 304, and for a DELETE that an earlier attempt carried out."""
        request = Request(self.settings, call)
        while True:
            try:
                return self._attempt(request, stream)
            except ProjectLError as error:
                if (pause := request.pause_after(error)) is None:
                    return None
            time.sleep(pause)

    def _attempt(self, request: Request, stream: bool) -> requests.Response | None:
        try:
            response = self.connections.session().request(
                request.method,
                request.url,
                headers=request.headers,
                data=request.body,
                timeout=(request.connect_seconds, request.read_seconds),
                allow_redirects=False,  # A redirect would turn a POST into a GET.
                stream=stream,
            )
            if response.status_code < 300:
                return response
            content = response.content
        except requests.RequestException as error:
            raise self.settings.no_answer(error) from None
        if response.status_code == 304:
            return None
        raise refusal(response.status_code, response.reason, response.headers, content)
