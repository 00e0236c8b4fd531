import os
import signal

import pytest

from projectl.compute import children
from projectl.compute.children import Child, ChildFailed, ChildIsBusy
from tests.support.meters import Tally

PROGRAM = """
import os, sys, time
from projectl.compute.children import serve

def reply(request):
    if request == b"crash":
        os._exit(1)
    began = time.process_time()
    while request == b"work" and time.process_time() < began + 0.05:
        pass
    return str(os.getpid()).encode()

def prepare():
    while not os.path.exists(sys.argv[1]):
        time.sleep(0.01)
    return reply

serve(prepare)
"""


@pytest.fixture
def child(tmp_path, monkeypatch):
    """It has started once the file `ready` exists."""
    (tmp_path / "echo.py").write_text(PROGRAM)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), os.pathsep)
    child = Child("echo", str(tmp_path / "ready"))
    yield child
    child._process._popen.kill()


@pytest.fixture
def ask(child, tmp_path):
    (tmp_path / "ready").touch()
    return lambda request=b"": int(child.ask(request, "one", 60))


def test_a_request_does_not_outwait_a_slow_start_and_the_start_goes_on(child, tmp_path):
    with pytest.raises(ChildIsBusy):
        child.ask(b"", "one", 0.01)
    starting = child._process._popen.pid
    (tmp_path / "ready").touch()
    assert int(child.ask(b"", "one", 60)) == starting


def test_a_crash_is_named_and_the_next_request_gets_a_new_child(ask):
    first = ask()
    with pytest.raises(ChildFailed, match="crashed"):
        ask(b"crash")
    assert ask() != first


@pytest.mark.parametrize("request_bytes", [1, 1_000_000], ids=["while it works", "while it reads"])
def test_a_child_that_hangs_is_ended_at_its_deadline(ask, monkeypatch, request_bytes):
    os.kill(first := ask(), signal.SIGSTOP)
    with monkeypatch.context() as patch, pytest.raises(ChildFailed, match="took more than"):
        patch.setattr(children, "DEADLINE_SECONDS", 0.05)
        ask(b"x" * request_bytes)
    assert ask() != first


def test_a_request_can_stop_waiting_for_slow_work_without_ending_the_child(child, ask):
    os.kill(first := ask(), signal.SIGSTOP)
    with pytest.raises(ChildIsBusy):
        child.ask(b"", "one", 60, 0.01)
    os.kill(first, signal.SIGCONT)
    assert ask() == first


def test_the_childs_processor_time_is_charged_to_the_request(ask):
    ask()
    meter = Tally()
    ask(b"work")
    meter.close()
    assert meter.seconds >= 0.05
