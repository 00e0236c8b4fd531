"""One game of a match, between bots that may fail."""

import json
import os
import random
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..bots import BUILT_IN, Chooser, play_turn
from ..engine import Action, Malformed, Refusal, Resign, State, action_to_json, apply, result
from ..engine.lowlevel import Setup, make_deal, printable, start
from ..records import RecordSeat, write_record
from ..records.names import MAX_NAME_LENGTH
from .schedule import Pairing, Schedule
from .tally import Outcome

# Files that are not a bot's own: this package, the standard library and generated code.
_NOT_A_BOT = (f"{Path(__file__).parents[1]}{os.sep}", f"{Path(os.__file__).parent}{os.sep}", "<")
_LONGEST_CAUSE = 300


class Match(NamedTuple):
    """What is to be played. `bots` holds what `load_bot` takes, and `names` what people read."""

    bots: Sequence[str]
    names: Sequence[str]
    setup: Setup
    schedule: Schedule
    keeps_records: bool = False


class Forfeit(NamedTuple):
    """Why a seat left, and at which turn of the game, counting every seat's."""

    turn: int
    cause: str


class Played(NamedTuple):
    """A finished game. `turns`, CPU `seconds` and `forfeits` go by seat."""

    number: int
    outcome: Outcome
    turns: list[int]
    seconds: list[float]
    forfeits: dict[int, Forfeit]
    record: str | None


def play_game(
    match: Match,
    kinds: Sequence[type[Chooser]],
    number: int,
    doomed: Mapping[int, Forfeit],
    on_turn: Callable[[int, int], None],
) -> Played:
    """`doomed` seats took an earlier attempt's process down, and forfeit where they did so."""
    pairing = match.schedule.pairing(number)
    random.seed(pairing.bot_seed)  # For bots that use the global generator.
    deal = make_deal(match.setup, pairing.deal_seed)
    state = start(match.setup, deal)
    seats = [_Seat(kinds[entrant], seat, pairing, doomed.get(seat)) for seat, entrant in enumerate(pairing.seats)]
    actions: list[tuple[int, Action]] = []
    turn = 0
    while not state.is_over:
        seat = state.to_act[0]
        on_turn(turn, seat)
        taken, state = seats[seat].take_turn(state, turn)
        actions += [(seat, action) for action in taken]
        turn += 1
    forfeits = {seat.seat: seat.forfeit for seat in seats if seat.forfeit}
    if any(seat not in forfeits and forfeit.turn for seat, forfeit in doomed.items()):
        # The bots played differently this time, and the game ended before the fatal turn.
        return play_game(match, kinds, number, {seat: Forfeit(0, it.cause) for seat, it in doomed.items()}, on_turn)
    final = result(state)
    assert final is not None
    record = None
    if match.keeps_records:
        players = [_record_seat(match, entrant) for entrant in pairing.seats]
        plies = ((seat, action_to_json(action)) for seat, action in actions)
        record = json.dumps(write_record(players, deal, plies, state), separators=(",", ":"))
    outcome = Outcome(pairing.deal, pairing.seats, final["scores"], final["ranks"], final["winners"])
    return Played(number, outcome, [seat.turns for seat in seats], [seat.seconds for seat in seats], forfeits, record)


def describe_fault(error: BaseException) -> str:
    """One printable line on what a bot did wrong, with the place in its own code."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_NOT_A_BOT)]
    message = " ".join(traceback.format_exception_only(error))
    if not own and isinstance(error, Refusal | Malformed):
        message = f"illegal action: {error}"
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return printable(" ".join(message.split())[:_LONGEST_CAUSE] + place)


def seat_name(bot: str) -> str:
    """The end of a long path says the most."""
    return printable(bot)[-MAX_NAME_LENGTH:]


class _Seat:
    """A bot in its seat for one game."""

    def __init__(self, kind: type[Chooser], seat: int, pairing: Pairing, doom: Forfeit | None) -> None:
        self.seat, self.turns, self.seconds = seat, 0, 0.0
        self.forfeit: Forfeit | None = None
        self._kind, self._seed, self._doom = kind, pairing.bot_seed, doom
        self._bot: Chooser | None = None

    def take_turn(self, state: State, turn: int) -> tuple[list[Action], State]:
        if self._doom and turn >= self._doom.turn:
            return self._give_up(state, self._doom)
        began = time.process_time()
        try:
            if self._bot is None:
                self._bot = self._kind()
            steps = play_turn(self._bot, state, self.seat, self._seed)
        except BaseException as error:  # sys.exit() too. This process ignores Ctrl-C, so none comes from outside.
            return self._give_up(state, Forfeit(turn, describe_fault(error)))
        self.turns += 1
        self.seconds += time.process_time() - began
        return [action for action, _, _ in steps], steps[-1][1]

    def _give_up(self, state: State, forfeit: Forfeit) -> tuple[list[Action], State]:
        self.forfeit = forfeit
        return [Resign()], apply(state, self.seat, Resign())[0]


def _record_seat(match: Match, entrant: int) -> RecordSeat:
    bot = match.bots[entrant]
    return RecordSeat(seat_name(match.names[entrant]), bot if bot in BUILT_IN else None)
