import gc
import os
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.processes import ForkedServe, Redis, Serve

TESTS = Path(__file__).parent
# `--quick` runs these, but not what compiles or is marked `slow`. All else is slow without a mark.
QUICK = ("api/", "compute/", "domain/", "engine/", "records/", "sdk/", "services/", "store/")
COMPILING = ("services/test_reviews.py",)
# The longest start first, so that none is left to run alone at the end. Those that wait alternate with those that work.
FIRST = ("packaging/", "faults/test_chaos.py", "api/test_openapi.py", "benchmarks/", "docs/", "faults/", "sim/", "web/")

# A shell's background job ignores Ctrl-C, and the processes that the tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported stays to the end, so the garbage collector need never look at it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def name_of(path):
    return Path(os.path.relpath(path, TESTS)).as_posix() + "/" * path.is_dir()


def is_quick(name):
    return name.startswith(QUICK) and name not in COMPILING


def pytest_ignore_collect(collection_path, config):
    """Merely to import the slow tests takes seconds."""
    if config.option.quick and TESTS in collection_path.parents and not is_quick(name_of(collection_path)):
        return True
    return None


@pytest.hookimpl(tryfirst=True)  # Before `-m` looks at the marks.
def pytest_collection_modifyitems(config, items):
    names = {path: name_of(path) for path in {item.path for item in items}}

    def place(item):
        name = names[item.path]
        return next((n for n, first in enumerate(FIRST) if name.startswith(first)), len(FIRST) + is_quick(name))

    items.sort(key=place)
    for item in items:
        if not is_quick(names[item.path]):
            item.add_marker("slow")
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """A real Redis without persistence. Tests share it, so each takes a key prefix of its own."""
    with Redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis.url


@pytest.fixture(scope="session")
def server(tmp_path_factory, pytestconfig):
    """A live `projectl serve` at `.url`, on its embedded store, with one bot worker."""
    with (ForkedServe if pytestconfig.option.quick else Serve)(tmp_path_factory.mktemp("server")) as process:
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
    return lambda *flags, **options: start(ForkedServe, *flags, **options)
