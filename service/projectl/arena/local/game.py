"""One game of a match, between bots that may fail."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from ...bots import BUILT_IN
from ...bots.runner import turn_steps
from ...bots.running.drivers import START_SECONDS, Driver
from ...bots.running.faults import BotFault, fault_from
from ...bots.spec import parse_spec
from ...engine import Malformed, Refusal, Resign, State, action_to_json, apply, result
from ...engine.lowlevel import Deal, Setup, make_deal, printable, start
from ...records import RecordSeat, Replay, Step, check_tags, write_record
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
    start_seconds: float = START_SECONDS
    measures_luck: bool = False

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
    """A finished game, numbered from 0. `leads`, `luck`, `turns`, `seconds` and `forfeits` go by seat."""

    number: int
    outcome: Outcome
    digest: bytes
    """Of the actions, so it is the same for two games of a deal if one repeats the other."""
    leads: list[float]
    """The score less the mean of the rivals', or less the solo opponent's."""
    luck: list[float] | None
    turns: list[int]
    seconds: list[float]
    forfeits: dict[int, Forfeit]
    record: str | None


def play_game(match: Match, drivers: Sequence[Driver], number: int) -> Played:
    """`drivers` go by entrant. A bot that fails resigns at that very position."""
    pairing = match.schedule.pairing(number)
    deal = make_deal(match.setup, pairing.deal_seed)
    state = first = start(match.setup, deal)
    seated = [drivers[entrant] for entrant in pairing.seats]
    turns, seconds = [0] * len(seated), [0.0] * len(seated)
    steps: list[Step] = []
    comments: list[str] = []
    forfeits: dict[int, Forfeit] = {}
    while not state.is_over:
        seat = state.to_act[0]
        driver = seated[seat]
        driver.start_turn()
        choose = partial(driver.choose, seat=seat, seed=pairing.bot_seed)
        try:
            for answer, after, effects in turn_steps(choose, state, seat):
                steps.append(Step(seat, answer.action, after, effects))
                comments.append(answer.comment)
                state = after
        except (BotFault, Refusal, Malformed) as error:
            fault = error if isinstance(error, BotFault) else fault_from(error)
            forfeits[seat] = Forfeit(fault.cause, fault.traceback)
            state, effects = apply(state, seat, Resign())
            steps.append(Step(seat, Resign(), state, effects))
            comments.append(f"Forfeit: {fault.cause}\n{fault.traceback}".rstrip())
        else:
            turns[seat] += 1
            seconds[seat] += driver.seconds
    for driver in seated:
        driver.end_game(result(state))
    record = _write(match, number, deal, steps, comments, forfeits) if match.keeps_records else None
    return _played(match, number, first, steps, forfeits)._replace(turns=turns, seconds=seconds, record=record)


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
    last_comments = {step.seat: replay.comments.get(ply, "") for ply, step in enumerate(replay.steps, 1)}
    forfeits = {
        seat: Forfeit(cause, last_comments.get(seat, "").partition("\n")[2])
        for seat in range(match.setup.players)
        if (cause := replay.tags.get(_forfeit_tag(seat)))
    }
    return _played(match, number, replay.first, replay.steps, forfeits)


def seat_name(bot: str) -> str:
    """The end of a long path says the most."""
    return printable(bot)[-MAX_NAME_LENGTH:]


def _played(match: Match, number: int, first: State, steps: Sequence[Step], forfeits: dict[int, Forfeit]) -> Played:
    """All that a record shows too."""
    pairing, final = match.schedule.pairing(number), result(steps[-1].state)
    assert final is not None
    scores, seats = final["scores"], match.setup.players
    outcome = Outcome(pairing.deal, pairing.seats, scores, final["ranks"], final["winners"])
    digest = sha256(json.dumps([action_to_json(step.action) for step in steps], default=int).encode()).digest()
    everyone = sum(scores) + (final["opponent_score"] or 0)
    leads = [score - (everyone - score) / max(seats - 1, 1) for score in scores]
    luck = None
    if match.measures_luck:
        from .game_luck import game_luck

        luck = game_luck(first, steps, pairing.deal_seed)
    return Played(number, outcome, digest, leads, luck, [0] * seats, [0.0] * seats, forfeits, None)


def _write(
    match: Match, number: int, deal: Deal, steps: list[Step], comments: list[str], forfeits: dict[int, Forfeit]
) -> str:
    pairing = match.schedule.pairing(number)
    tags = {NUMBER_TAG: str(number + 1), BOTS_TAG: match.fingerprint}
    with suppress(Malformed):  # A seed may be any text, and a tag may not.
        tags |= check_tags({SEED_TAG: match.schedule.seed})
    if forfeits:
        tags["bot_seed"] = pairing.bot_seed
        tags |= {_forfeit_tag(seat): forfeit.cause for seat, forfeit in forfeits.items()}
    actions = ((step.seat, action_to_json(step.action)) for step in steps)
    by_ply = {ply: comment for ply, comment in enumerate(comments, 1) if comment}
    record = write_record(match.record_seats(pairing), deal, actions, steps[-1].state, tags, by_ply)
    return json.dumps(record, separators=(",", ":"), default=int)


def _forfeit_tag(seat: int) -> str:
    return f"forfeit_seat_{seat}"
