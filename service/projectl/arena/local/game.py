"""One game of a match, between bots that may fail."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from ...bots import BUILT_IN
from ...bots.runner import Answer, turn_steps
from ...bots.running.drivers import Driver
from ...bots.running.faults import BotFault, fault_from
from ...bots.spec import parse_spec
from ...engine import Malformed, Refusal, Resign, State, action_to_json, apply, result
from ...engine.lowlevel import Deal, Setup, make_deal, printable, start
from ...records import RecordSeat, Replay, check_tags, write_record
from ...records.names import MAX_NAME_LENGTH
from ..schedule import Pairing, Schedule
from ..tally import Outcome

SEED_TAG, NUMBER_TAG, BOTS_TAG = "match_seed", "match_game", "match_bots"


class Match(NamedTuple):
    """What is to be played. `bots` holds each bot as the command line spells it, and `names` what people read."""

    bots: Sequence[str]
    names: Sequence[str]
    setup: Setup
    schedule: Schedule
    keeps_records: bool = False

    @property
    def fingerprint(self) -> str:
        """Tells the bots and their parameters from others of the same names, without giving a command line away."""
        return sha256(json.dumps(list(self.bots)).encode()).hexdigest()[:12]

    def record_seats(self, pairing: Pairing) -> list[RecordSeat]:
        """A built-in bot with parameters is not the one that a server knows by that name."""
        specs = [parse_spec(self.bots[entrant]) for entrant in pairing.seats]
        bots = [spec.target if spec.target in BUILT_IN and not spec.parameters else None for spec in specs]
        return [RecordSeat(seat_name(self.names[each]), bot) for each, bot in zip(pairing.seats, bots, strict=True)]


class Forfeit(NamedTuple):
    cause: str
    traceback: str


class Played(NamedTuple):
    """A finished game, numbered from 0. `turns`, `seconds` and `forfeits` go by seat."""

    number: int
    outcome: Outcome
    turns: list[int]
    seconds: list[float]
    forfeits: dict[int, Forfeit]
    record: str | None


def play_game(match: Match, drivers: Sequence[Driver], number: int) -> Played:
    """`drivers` go by entrant. A bot that fails resigns at that very position."""
    pairing = match.schedule.pairing(number)
    deal = make_deal(match.setup, pairing.deal_seed)
    state = start(match.setup, deal)
    seated = [drivers[entrant] for entrant in pairing.seats]
    turns, seconds = [0] * len(seated), [0.0] * len(seated)
    answers: list[tuple[int, Answer]] = []
    forfeits: dict[int, Forfeit] = {}
    while not state.is_over:
        seat = state.to_act[0]
        driver = seated[seat]
        driver.start_turn()
        try:
            for answer, after, _ in turn_steps(partial(driver.choose, seat=seat, seed=pairing.bot_seed), state, seat):
                answers.append((seat, answer))
                state = after
        except (BotFault, Refusal, Malformed) as error:
            fault = error if isinstance(error, BotFault) else fault_from(error)
            forfeits[seat] = Forfeit(fault.cause, fault.traceback)
            answers.append((seat, Answer(Resign(), f"Forfeit: {fault.cause}\n{fault.traceback}".rstrip())))
            state, _ = apply(state, seat, Resign())
        else:
            turns[seat] += 1
            seconds[seat] += driver.seconds
    for driver in seated:
        driver.end_game(result(state))
    record = _write(match, number, deal, answers, state, forfeits) if match.keeps_records else None
    return Played(number, _outcome(pairing, state), turns, seconds, forfeits, record)


def restore_game(match: Match, number: int, replay: Replay) -> Played:
    """The game that a record shows, without its times. Raises `ValueError` unless it is that game of this match."""
    if not 0 <= number < match.schedule.games:
        raise ValueError(f"it is game {number + 1}, and the match has only {match.schedule.games}")
    pairing = match.schedule.pairing(number)
    if replay.first.setup != match.setup:
        raise ValueError("it has other rules or another number of players")
    if replay.deal != make_deal(match.setup, pairing.deal_seed):
        raise ValueError("it has another seed")
    if replay.seats != match.record_seats(pairing) or replay.tags.get(BOTS_TAG, match.fingerprint) != match.fingerprint:
        raise ValueError("it has other bots or parameters")
    if not replay.state.is_over:
        raise ValueError("it is not finished")
    seats = range(match.setup.players)
    last_comments = {step.seat: replay.comments.get(ply, "") for ply, step in enumerate(replay.steps, 1)}
    forfeits = {
        seat: Forfeit(cause, last_comments.get(seat, "").partition("\n")[2])
        for seat in seats
        if (cause := replay.tags.get(_forfeit_tag(seat)))
    }
    return Played(number, _outcome(pairing, replay.state), [0] * len(seats), [0.0] * len(seats), forfeits, None)


def seat_name(bot: str) -> str:
    """The end of a long path says the most."""
    return printable(bot)[-MAX_NAME_LENGTH:]


def _outcome(pairing: Pairing, state: State) -> Outcome:
    final = result(state)
    assert final is not None
    return Outcome(pairing.deal, pairing.seats, final["scores"], final["ranks"], final["winners"])


def _write(
    match: Match, number: int, deal: Deal, answers: list[tuple[int, Answer]], state: State, forfeits: dict[int, Forfeit]
) -> str:
    pairing = match.schedule.pairing(number)
    tags = {NUMBER_TAG: str(number + 1), BOTS_TAG: match.fingerprint}
    with suppress(Malformed):  # A seed may be any text, and a tag may not.
        tags |= check_tags({SEED_TAG: match.schedule.seed})
    if forfeits:
        tags["bot_seed"] = pairing.bot_seed
        tags |= {_forfeit_tag(seat): forfeit.cause for seat, forfeit in forfeits.items()}
    actions = ((seat, action_to_json(answer.action)) for seat, answer in answers)
    comments = {ply: answer.comment for ply, (_, answer) in enumerate(answers, 1) if answer.comment}
    record = write_record(match.record_seats(pairing), deal, actions, state, tags, comments)
    return json.dumps(record, separators=(",", ":"), default=int)


def _forfeit_tag(seat: int) -> str:
    return f"forfeit_seat_{seat}"
