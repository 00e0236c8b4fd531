"""Turns, shares, pacing, meters and caches. Clocks are made up, so nothing here depends on the machine's speed."""

import threading
from contextvars import copy_context
from types import SimpleNamespace

import greenlet
import pytest

from projectl.compute import metering, pacing
from projectl.compute.cache import SizedCache
from projectl.compute.turnstile import TurnMissed, Turnstile
from tests.support.meters import Tally
from tests.support.processes import wait_until


@pytest.fixture
def clock(monkeypatch):
    """Sleeping moves it on, and so does `work`."""
    clock = SimpleNamespace(now=1000.0, sleeps=0)

    def work(seconds):
        clock.now += seconds

    def sleep(seconds):
        clock.sleeps += 1
        work(max(seconds, 1e-6))

    clock.work, clock.sleep = work, sleep
    clock.monotonic = clock.perf_counter = clock.thread_time = lambda: clock.now
    for module in (pacing, metering):
        monkeypatch.setattr(module, "time", clock)
    return clock


def test_a_turnstile_goes_round_the_clients():
    turnstile, served, threads = Turnstile(), [], []

    def ask(name):
        with turnstile.turn(name[0]):
            served.append(name)

    with turnstile.turn("a"):
        for name in ("a1", "a2", "a3", "b1", "b2", "c1"):
            threads.append(threading.Thread(target=ask, args=(name,)))
            threads[-1].start()
            wait_until(lambda: sum(map(len, list(turnstile._waiting.values()))) == 1 + len(threads))
    for thread in threads:
        thread.join()
    assert served == ["b1", "c1", "a1", "b2", "a2", "a3"]


@pytest.mark.parametrize("late", ["a", "b"])
def test_a_request_that_gives_up_leaves_the_turnstile_as_it_was(late):
    turnstile = Turnstile()
    with turnstile.turn("a"):
        for _ in range(2):
            with pytest.raises(TurnMissed), turnstile.turn(late, 0):
                pass
    with turnstile.turn("c", 0):
        assert list(turnstile._waiting) == ["c"]


def test_long_work_pauses_only_where_it_is_paced(clock):
    def run():
        pacing.Pacer()
        for _ in pacing.paced(range(100)):
            clock.work(pacing._SLICE_SECONDS / 4.5)

    copy_context().run(run)
    items = range(3)
    assert clock.sleeps == 20 and pacing.paced(items) is items


@pytest.mark.parametrize("piece", [0.0001, 0.01, 1])
def test_a_client_gets_its_share_whatever_its_requests_cost(clock, piece):
    share, began, pieces = pacing.Share(0.25), clock.now, round(5 / piece)
    for _ in range(pieces):
        clock.work(piece)
        share.use(piece)
        share.wait()
    assert clock.now - began == pytest.approx(20, abs=0.25)


def test_a_client_that_has_rested_does_not_wait_for_a_short_burst(clock):
    share = pacing.Share(0.25)
    for _ in range(40):
        clock.work(0.001)
        share.use(0.001)
        share.wait()
    assert clock.sleeps == 0


def test_a_meter_counts_its_own_greenlet_alone(clock):
    main, meters = greenlet.getcurrent(), []

    def request(seconds):
        meters.append(meter := Tally())
        for _ in range(2):
            clock.work(seconds)
            main.switch()
        meter.close()

    requests = {greenlet.greenlet(request): seconds for seconds in (1, 10)}
    for _ in range(3):
        for each, seconds in requests.items():
            each.switch(seconds)
            clock.work(100)
    assert [meter.seconds for meter in meters] == [2, 20]


def test_a_cache_holds_no_more_than_its_bytes():
    cache = SizedCache(35_000)
    for key in "abc":
        cache.put(key, key.upper(), 10_000)
    cache.get("a")
    cache.put("d", "D", 10_000)
    cache.put("too large", "X", 40_000)
    assert [cache.get(key) for key in ("b", "c", "a", "d", "too large")] == [None, "C", "A", "D", None]
    cache.put("d", "grown", 30_000)
    assert [cache.get(key) for key in "acd"] == [None, None, "grown"] and cache.held_bytes <= 35_000
