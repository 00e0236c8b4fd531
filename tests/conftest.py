import signal
from contextlib import ExitStack

import pytest

from tests.support.processes import Redis, Serve

# A shell's background job ignores Ctrl-C, and the processes that the tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """A real Redis without persistence. Tests share it, so each takes a key prefix of its own."""
    with Redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis.url


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A live `projectl serve` at `.url`, on its embedded store, with one bot worker."""
    with Serve(tmp_path_factory.mktemp("server")) as process:
        yield process


@pytest.fixture
def start(tmp_path_factory):
    """`start(Redis, durable=True)` starts a process in a new folder, and kills it after the test."""
    with ExitStack() as stack:
        yield lambda kind, *flags, **options: stack.enter_context(
            kind(tmp_path_factory.mktemp(kind.__name__.lower()), *flags, **options)
        )


@pytest.fixture
def serve(start):
    """`serve(*flags, env={...})` starts a `projectl serve` for this test alone."""
    return lambda *flags, **options: start(Serve, *flags, **options)
