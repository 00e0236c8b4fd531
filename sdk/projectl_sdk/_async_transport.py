"""The I/O of `AsyncClient`, through httpx. That package is optional, so it is imported only where it is used."""

from __future__ import annotations

import asyncio
import os
import ssl
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ._calls import Call
from ._decoding import BrokenOff, Download, EventStream, Page, decode, next_page
from ._failures import ProjectLError
from ._http import Request, Settings, certificate_bundle, proxy_for, refusal

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")


class AsyncConnections:
    """Each event loop has its own, which close with it."""

    def __init__(self, base_url: str) -> None:
        try:
            import httpx
        except ImportError:
            advice = "Install the extra `async` of projectl-sdk or projectl, or run: pip install httpx"
            raise ImportError(f"AsyncClient needs httpx. {advice}", name="httpx") from None
        if (bundle := certificate_bundle()) is None:
            self._verify = httpx.create_ssl_context()
        elif os.path.isdir(bundle):
            self._verify = ssl.create_default_context(capath=bundle)
        else:
            self._verify = ssl.create_default_context(cafile=bundle)
        self._proxy = proxy_for(base_url)
        self._open: dict[asyncio.AbstractEventLoop, tuple[httpx.AsyncClient, AsyncGenerator[None, None]]] = {}

    async def session(self) -> httpx.AsyncClient:
        import httpx

        if (loop := asyncio.get_running_loop()) not in self._open:
            # With a limit on connections, long polls would take them all. httpcore's limit on idle ones counts all too.
            limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
            session = httpx.AsyncClient(verify=self._verify, limits=limits, proxy=self._proxy, trust_env=False)
            self._open[loop] = session, self._lifetime(loop)
            await anext(self._open[loop][1])
        return self._open[loop][0]

    async def close(self) -> None:
        if opened := self._open.get(asyncio.get_running_loop()):
            await opened[1].aclose()

    async def _lifetime(self, loop: asyncio.AbstractEventLoop) -> AsyncGenerator[None, None]:
        """Before a loop ends, it closes the generators that it has started."""
        try:
            yield
        finally:
            await self._open.pop(loop)[0].aclose()


class AsyncTransport(NamedTuple):
    settings: Settings
    connections: AsyncConnections

    async def content(self, call: Call) -> bytes | None:
        response = await self._send(call, stream=False)
        return None if response is None else response.content

    async def text(self, call: Call) -> str:
        return (await self.content(call) or b"").decode(errors="replace")

    async def json(self, call: Call, kind: type[T]) -> T:
        return decode(await self.content(call), kind)

    async def json_if_changed(self, call: Call, kind: type[T]) -> T | None:
        content = await self.content(call)
        return None if content is None else decode(content, kind)

    async def pages(self, first: Call, kind: type[Page]) -> AsyncIterator[Page]:
        call: Call | None = first
        while call:
            page = await self.json(call, kind)
            yield page
            call = next_page(call, page)

    async def messages(self, call: Call, read: Callable[[bytes], T]) -> AsyncIterator[T]:
        stream = EventStream()
        async with aclosing(self._chunks(call)) as chunks:
            async for chunk in chunks:
                for data in stream.feed(chunk):
                    yield read(data)

    async def lines(self, call: Call, kind: type[T]) -> AsyncIterator[T]:
        download = Download(kind, self.settings.retry_seconds)
        while True:
            try:
                async with aclosing(self._chunks(call)) as chunks:
                    async for chunk in chunks:
                        for item in download.feed(chunk):
                            yield item
                for item in download.end():
                    yield item
                return
            except BrokenOff as error:
                await asyncio.sleep(download.start_again(error))

    async def _chunks(self, call: Call) -> AsyncGenerator[bytes, None]:
        import httpx

        response = await self._send(call, stream=True)
        if response is None:
            return
        try:
            async with aclosing(response):
                async for chunk in response.aiter_bytes():
                    yield chunk
        except httpx.RequestError as error:
            raise BrokenOff(*self.settings.no_answer(error).args) from None

    async def _send(self, call: Call, stream: bool) -> httpx.Response | None:
        """The successful response; None for a 304, and for a DELETE that an earlier attempt carried out."""
        request = Request(self.settings, call)
        while True:
            try:
                return await self._attempt(request, stream)
            except ProjectLError as error:
                if (pause := request.pause_after(error)) is None:
                    return None
            await asyncio.sleep(pause)

    async def _attempt(self, request: Request, stream: bool) -> httpx.Response | None:
        import httpx

        timeout = httpx.Timeout(request.read_seconds, connect=request.connect_seconds)
        session = await self.connections.session()
        built = session.build_request(
            request.method, request.url, headers=request.headers, content=request.body, timeout=timeout
        )
        try:
            response = await session.send(built, stream=stream)
            if response.status_code < 300:
                return response
            async with aclosing(response):
                content = await response.aread()
        except httpx.TimeoutException:
            raise self.settings.no_answer(TimeoutError("timed out")) from None
        except httpx.RequestError as error:
            raise self.settings.no_answer(error) from None
        if response.status_code == 304:
            return None
        raise refusal(response.status_code, response.reason_phrase, response.headers, content)
