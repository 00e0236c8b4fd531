"""The client for asyncio: the generated operations, and the same following and playing as `Client`."""

import asyncio
import copy
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import replace
from inspect import isawaitable
from typing import Any, Self, TypeVar

from . import _sign_in
from ._async_operations import AsyncOperations
from ._async_transport import AsyncConnections, AsyncTransport
from ._failures import ProjectLError
from ._flows import Callback, Emit, Flow, HoldOn, Operation, Run, Step, Together
from ._following import follow_feed, follow_game
from ._hosting import SECONDS_AFTER_AN_ERROR, Host
from ._http import Settings
from ._playing import Move, play_game, play_tournament, play_turn
from ._sign_in import SignIn
from .models import AnyEvent, AnyFeedEvent, Game, ResetEvent, Tournament

T = TypeVar("T")

AsyncChooser = Callable[[Game, int], Move | Awaitable[Move]]
AsyncUndoPolicy = bool | Callable[[Game, int], bool | Awaitable[bool]] | None


class AsyncClient(AsyncOperations):
    """`Client` for asyncio, with the same arguments, methods and retries. It needs the extra `async`.

    Tasks and event loops may share it. A function that it is given may be a plain one or a coroutine function.
    A plain one holds up the loop while it runs.
    """

    def __init__(
        self, base_url: str, *, token: str | None = None, timeout: float = 30, retry_seconds: float = 20
    ) -> None:
        settings = Settings.checked(base_url, token, timeout, retry_seconds)
        self._transport = AsyncTransport(settings, AsyncConnections(settings.base_url))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._transport.connections.close()

    def with_token(self, token: str | None) -> Self:
        """A client that sends this token, and shares this one's connections."""
        return self._with(replace(self._transport.settings, token=token))

    def follow(self, game_id: str, *, after: int | str = 0, token: str | None = None) -> AsyncIterator[AnyEvent]:
        """Each event above the version or revision `after`, until the game's last. See `Client.follow`."""
        return self._as(token)._iterate(follow_game(game_id, after))

    def follow_feed(
        self, *, after: int | str | None = None, token: str | None = None
    ) -> "AsyncIterator[AnyFeedEvent | ResetEvent]":
        """Each event of the player's feed, without end. See `Client.follow_feed`."""
        return self._as(token)._iterate(follow_feed(after))

    async def play(
        self,
        game_id: str,
        choose: AsyncChooser,
        *,
        seat: int | None = None,
        token: str | None = None,
        accept_undo: AsyncUndoPolicy = False,
        legal_actions: bool = True,
    ) -> Game:
        """Plays the seat with `choose(game, seat)`, and gives the finished game. See `Client.play`."""
        return await self._as(token)._run(play_game(game_id, seat, choose, accept_undo, legal_actions))

    async def play_turn(
        self,
        game_id: str,
        choose: AsyncChooser,
        *,
        seat: int | None = None,
        token: str | None = None,
        accept_undo: AsyncUndoPolicy = False,
        legal_actions: bool = True,
    ) -> Game:
        """Like `play`, without waiting: it answers an undo request, plays the seat's turn if it is due, and returns."""
        return await self._as(token)._run(play_turn(game_id, seat, choose, accept_undo, legal_actions))

    async def play_tournament(
        self,
        tournament_id: str,
        choose: AsyncChooser,
        *,
        token: str | None = None,
        games_at_once: int = 1,
        legal_actions: bool = True,
    ) -> Tournament:
        """Like `play`, for every game of an entrant. The turns that are due are played at the same time."""
        return await self._as(token)._run(play_tournament(tournament_id, choose, games_at_once, legal_actions))

    async def host(
        self,
        choose: AsyncChooser,
        *,
        token: str | None = None,
        accept: bool | Callable[[Game, int], bool | Awaitable[bool | None] | None] | None = None,
        accept_undo: AsyncUndoPolicy = False,
        legal_actions: bool = True,
        on_finished: Callable[[Game], object] | None = None,
        until: Callable[[list[Game]], object] | None = None,
    ) -> None:
        """Plays all the games of the token's player, at the same time. See `Client.host`."""
        await self._as(token)._host(Host(choose, accept, accept_undo, legal_actions, on_finished, until))

    def start_sign_in(self, redirect_uri: str, scopes: Sequence[str] = ("play",), *, app: str = "An app") -> SignIn:
        """Send the person to its `url`. See `Client.start_sign_in`."""
        return _sign_in.start(self._transport.settings.base_url, redirect_uri, scopes, app)

    async def finish_sign_in(self, sign_in: SignIn, returned_to: str) -> str:
        """The player's token, from the address that the person came back to. See `Client.finish_sign_in`."""
        return (await self._transport.json(_sign_in.token_call(sign_in, returned_to), _sign_in.Grant)).access_token

    async def _host(self, host: Host) -> None:
        async def listen() -> None:
            if (news := await self._run(host.listen())) is None:
                await asyncio.sleep(SECONDS_AFTER_AN_ERROR)
            host.note(news or ())

        host.note(await self._run(host.start()))
        listening = asyncio.create_task(listen())
        tasks, wait = {listening}, 0.0
        try:
            while True:
                done, tasks = await asyncio.wait(tasks, timeout=wait, return_when=asyncio.FIRST_COMPLETED)
                await asyncio.gather(*done)
                if listening in done:
                    tasks.add(listening := asyncio.create_task(listen()))
                tasks.update(asyncio.create_task(self._run(host.visit(each))) for each in await self._run(host.plan()))
                if await self._run(host.settle()):
                    return
                wait = host.seconds_to_wait()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, flow: Flow[T]) -> T:
        client, run = self, Run(flow)
        for step in run:
            client = await client._perform(run, step)
        return run.result

    async def _iterate(self, flow: Flow[None]) -> AsyncIterator[Any]:
        client, run = self, Run(flow)
        for step in run:
            if isinstance(step, Emit):
                yield step.item
            client = await client._perform(run, step)

    async def _perform(self, run: Run[T], step: Step) -> Self:
        """Gives the client for the next step."""
        try:
            match step:
                case Operation(name, args, kwargs):
                    run.reply = await getattr(self, name)(*args, **kwargs)
                case Callback(function):
                    reply = function()
                    run.reply = await reply if isawaitable(reply) else reply
                case Together(flows):
                    await self._run_together(flows)
                case HoldOn():
                    return self._with(self._transport.settings.patient())
        except ProjectLError as error:
            run.error = error
        return self

    async def _run_together(self, flows: Sequence[Flow[None]]) -> None:
        """The first error is raised as it is, where a task group would wrap it."""
        tasks = [asyncio.create_task(self._run(flow)) for flow in flows]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    def _as(self, token: str | None) -> Self:
        return self if token is None else self.with_token(token)

    def _with(self, settings: Settings) -> Self:
        twin = copy.copy(self)
        twin._transport = self._transport._replace(settings=settings)
        return twin
