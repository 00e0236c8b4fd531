import pytest

from projectl.domain.clock import Clock, Outage, TimeControl
from projectl.domain.times import format_time

NOW = 1_800_000_000
MINUTE = TimeControl(60)
RUNNING = Clock(MINUTE, format_time(NOW + 20))
WITHIN_A_TURN = {"type": "action", "effects": []}
ENDS_A_TURN = {"type": "action", "effects": [{"type": "turn_started"}]}


@pytest.mark.parametrize(
    ("event", "seats", "resumed", "change"),
    [
        ({"type": "started"}, [0], None, {"deadline": format_time(NOW + 60)}),
        (WITHIN_A_TURN, [0], None, {}),
        (ENDS_A_TURN, [0], None, {"deadline": format_time(NOW + 60)}),
        (ENDS_A_TURN, [], None, {"deadline": None}),
        ({"type": "undo_requested"}, [0], None, {}),
        ({"type": "undone"}, [0], None, {"deadline": format_time(NOW + 60)}),
        ({"type": "undone"}, [0], RUNNING, {}),
        ({"type": "undone"}, [0], Clock(MINUTE, format_time(NOW + 5)), {"deadline": format_time(NOW + 5)}),
    ],
)
def test_what_an_event_does_to_the_time(event, seats, resumed, change):
    assert RUNNING.change_by(event, NOW, seats, resumed) == change
    assert RUNNING.after(event | change).deadline == change.get("deadline", RUNNING.deadline)


def test_a_game_without_a_time_control_has_no_deadline():
    clock = Clock(TimeControl())
    assert clock.change_by(ENDS_A_TURN, NOW, seats=[0]) == {}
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
    assert (extended and extended.due) == (new_deadline and NOW + new_deadline)
