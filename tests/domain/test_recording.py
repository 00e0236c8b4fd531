import orjson

from projectl.domain.clock import TimeControl
from projectl.domain.game import GameSettings, new_game
from projectl.domain.history import GameLog, History
from projectl.domain.recording import Recording
from projectl.domain.seat import Holder, Seat
from projectl.engine import Resign, Upgrade
from projectl.engine.lowlevel import make_deal, make_setup

NOW = 1_800_000_000


def opened(*seats):
    setup = make_setup(len(seats))
    game = new_game("0" * 32, setup, make_deal(setup, 1), seats, GameSettings(time_control=TimeControl(60)))
    recording = Recording(game, NOW)
    recording.open(deal_known=False)
    return recording


def test_a_seat_gets_its_holder_and_the_log_does_not():
    recording = opened(Seat("ann"), Seat(None, open=True))
    before = recording.game.progress
    recording.record({"type": "joined", "seat": 1, "name": "bob"}, holder=Holder("secret", "bob", "id"))
    assert recording.game.seats[1] == Seat("bob", token_hash="secret", player="bob", player_id="id")
    assert b"secret" not in orjson.dumps(recording.events) and before.seats[1].open


def test_the_clock_runs_only_for_a_person_in_a_game_that_has_started():
    assert opened(Seat("ann"), Seat(None, open=True)).game.clock.due is None
    assert opened(Seat("greedy", "greedy"), Seat("ann")).game.clock.due is None
    assert opened(Seat("ann"), Seat("greedy", "greedy")).game.clock.due == NOW + 60


def test_the_deal_and_the_log_give_back_every_version():
    recording = opened(Seat("ann"), Seat("bob"))
    game, seen = recording.game, []
    for second in range(12):
        recording.set_time(NOW + second)
        recording.play(game.state.to_act[0], Upgrade("1") if second < 11 else Resign())
        seen.append(game.progress)
    log = GameLog()
    log.events = list(map(orjson.dumps, recording.events))
    history = History(game, log)
    for progress in seen:
        past = history.game_at(progress.version).progress
        assert past._replace(position=None) == progress._replace(position=None)
        assert past.position.snapshot == progress.position.snapshot
