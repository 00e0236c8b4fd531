import pytest

from projectl.domain.clock import Clock, Outage, TimeControl
from projectl.domain.times import format_time

NOW = 1_800_000_000
MINUTE = TimeControl(60)
RUNNING = Clock(MINUTE, format_time(NOW + 20))


@pytest.mark.parametrize(
    ("seats", "is_new_turn", "change"),
    [
        ([0], True, {"deadline": format_time(NOW + 60)}),
        ([0], False, {}),
        ([], True, {"deadline": None}),
    ],
)
def test_a_new_turn_gets_a_new_deadline(seats, is_new_turn, change):
    later = RUNNING.running(seats, NOW, is_new_turn)
    assert RUNNING.change_to(later) == change
    assert RUNNING.after({"type": "action"} | change) == later


def test_a_game_without_a_time_control_has_no_deadline():
    clock = Clock(TimeControl())
    assert clock.with_full_banks([True]).running([0], NOW, True) == clock
    assert clock.has_time_left(NOW) and not clock.is_overdue(NOW)


def test_the_time_is_up_at_the_deadline_itself():
    assert [RUNNING.is_overdue(NOW + seconds) for seconds in (19.999, 20)] == [False, True]


@pytest.mark.parametrize(
    ("outages", "found_at", "new_deadline"),
    [
        ([], 21, None),
        ([(0, 15)], 21, 35),
        ([(0, 15)], 36, None),
        ([(19, 50)], 50, 60),
        ([(-100, -38)], 21, 22),
        ([(20.5, 25)], 25, None),
        ([], 1000, 1060),
    ],
    ids=["none", "given back", "used up too", "grace", "before the turn", "after the deadline", "from a backup"],
)
def test_an_outage_gives_back_the_time_that_it_took(outages, found_at, new_deadline):
    extended = RUNNING.extended([Outage(NOW + start, NOW + end) for start, end in outages], NOW + found_at)
    assert (None if extended.is_overdue(NOW + found_at) else extended.due) == (new_deadline and NOW + new_deadline)
