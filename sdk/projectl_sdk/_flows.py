"""Logic that takes many requests, written once for both clients.

A flow is a generator that does no I/O. It yields each step that it needs done, and is sent the result or thrown the
error. Each client has a short loop that carries out the steps.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeAlias, TypeVar

from ._operations import Operations

T = TypeVar("T")
Arguments = ParamSpec("Arguments")


class Operation(NamedTuple):
    """Call the client's method of this name."""

    name: str
    args: Sequence[object]
    kwargs: Mapping[str, object]


class Callback(NamedTuple):
    """Call a function of the user's. `AsyncClient` awaits what it returns, if that can be awaited."""

    function: Callable[[], object]


class Together(NamedTuple):
    """Run these flows to their ends, at the same time if the client can."""

    flows: "Sequence[Flow[None]]"


class Emit(NamedTuple):
    """Hand this to whoever iterates."""

    item: Any


class HoldOn:
    """The server has been reached, so its URL is right: from now on, wait out a long outage."""


Step = Operation | Callback | Together | Emit | HoldOn
Flow: TypeAlias = Generator[Step, Any, T]


def request(
    method: Callable[Concatenate[Operations, Arguments], T], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Flow[T]:
    result: T = yield Operation(method.__name__, args, kwargs)
    return result


def callback(function: Callable[..., object], *args: object) -> Flow[Any]:
    return (yield Callback(partial(function, *args)))


class Run(Generic[T]):
    """A flow's steps, to iterate over. After each, set `reply` or `error`. At the end, `result` is the flow's."""

    result: T

    def __init__(self, flow: Flow[T]) -> None:
        self._flow = flow
        self.reply: object = None
        self.error: Exception | None = None

    def __iter__(self) -> "Run[T]":
        return self

    def __next__(self) -> Step:
        reply, error, self.reply, self.error = self.reply, self.error, None, None
        try:
            return self._flow.send(reply) if error is None else self._flow.throw(error)
        except StopIteration as end:
            self.result = end.value
            raise
