import sys

import pytest

from projectl.runtime.supervisor import Child, spawn
from tests.support.processes import wait_until


def test_a_child_that_keeps_dying_is_restarted_ever_more_slowly(caplog):
    child = Child("doomed", lambda: spawn([sys.executable, "-S", "-c", "raise SystemExit(3)"]))
    child.start()
    wait_until(lambda: child.keep_alive() or len(caplog.records) == 3)
    assert [record.fields["restart_in"] for record in caplog.records] == pytest.approx([0.1, 0.2, 0.4])
    assert caplog.records[0].fields["cause"] == "exit status 3"


def test_a_child_that_cannot_be_started_again_does_not_end_the_supervisor(caplog, tmp_path):
    Child("missing", lambda: spawn([str(tmp_path / "gone")])).keep_alive()
    assert "No such file" in caplog.records[0].fields["cause"]
