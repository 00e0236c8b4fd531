"""From a record back to its game, with every action refereed again."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..compute.pacing import paced
from ..engine import Malformed, Refusal, State, apply, result
from ..engine.lowlevel import Seed, make_deal, make_setup, seen_cards, start
from .annotations import check_tags
from .format import InvalidRecord
from .json_text import BadJson, parse_json
from .notation.parser import text_to_record
from .replay import Replay, Step, turned_up
from .text import decode
from .validation import Header, check_result, read_header, read_move, read_seats

# The start of an object, of a list that is no tag, or of binary data, which the JSON parser explains.
_NOT_NOTATION = re.compile(r"\s*(\{|\[\s*([\[{\]]|$)|$)|.{0,64}[\x00-\x08]", re.DOTALL)


def read_record(document: object, seed: Seed = 0, *, first_line: int = 1) -> Replay:
    """Verify a record by playing it. The `seed` deals the cards that it leaves null. Raises `InvalidRecord`.

    The record is parsed JSON, or else text or bytes that hold JSON or the notation. An error counts its
    lines from `first_line`.
    """
    if isinstance(document, str | bytes):
        text = decode(document)
        document = parse_record(text, first_line, is_notation(text))
    try:
        return _replay(read_header(document), seed)
    except Malformed as fault:
        raise InvalidRecord(f"The record is not valid at {_place(fault)}", path=fault.path) from None


def is_notation(text: str) -> bool:
    """Whether text is meant as the notation and not as JSON. Its first characters tell."""
    return not _NOT_NOTATION.match(text.lstrip(" \r\n")[:4096])


def parse_record(data: str | bytes, first_line: int, notation: bool) -> object:
    """The JSON form of a record's text."""
    try:
        return text_to_record(data, first_line) if notation else parse_json(data, first_line)
    except BadJson as error:
        raise InvalidRecord(error.detail) from None


def _replay(record: Header, seed: Seed) -> Replay:
    seats = read_seats(record["seats"])
    setup = make_setup(
        len(seats), mode=record.get("mode"), difficulty=record.get("difficulty"), rules=record.get("rules")
    )
    setup = replace(setup, rules_version=record["rules_version"])
    deal = make_deal(setup, seed, record["deal"])
    blanks = {
        card: f"deal.{color}.{index}"
        for color, cards in deal.items()
        for index, card in enumerate(cards)
        if record["deal"][color][index] is None
    }
    first = start(setup, deal)
    _check_named((card for row in first.market.rows for card in row), blanks, None)
    tags = {} if record.get("tags") is None else check_tags(record["tags"])
    steps, comments = _play(first, record["actions"], blanks)
    replay = Replay(seats, deal, False, first, steps, tags, comments, blanks)
    if record.get("result") is not None:
        if not replay.state.is_over:
            raise Malformed("result", f"The game is not over after its {len(replay.steps)} actions. Some are missing.")
        check_result(record["result"], result(replay.state))
    named = sum(map(len, deal.values())) - len(blanks)
    return replay._replace(deal_known=not blanks or named > len(seen_cards(replay.state)))


def _play(state: State, entries: list[object], blanks: dict[str, str]) -> tuple[list[Step], dict[int, str]]:
    steps, comments = [], {}
    for index, entry in paced(enumerate(entries)):
        ply, path = index + 1, f"actions.{index}"
        try:
            seat, action, comment = read_move(entry, state.setup.players)
        except Malformed as fault:
            placed = fault.under(path)
            raise InvalidRecord(f"The record's ply {ply} is not valid at {_place(placed)}", ply, placed.path) from None
        try:
            state, effects = apply(state, seat, action)
        except Refusal as refusal:
            detail = f"The record's ply {ply}, {action.type} by seat {seat}, breaks the rules ({refusal.code})."
            raise InvalidRecord(f"{detail} {refusal.detail}", ply, path) from None
        if blanks:
            _check_named(turned_up(effects), blanks, ply)
        steps.append(Step(seat, action, state, effects))
        if comment:
            comments[ply] = comment
    return steps, comments


def _check_named(cards: Iterable[str | None], blanks: dict[str, str], ply: int | None) -> None:
    """A card that the seed chose must stay unseen, or the record would be another game on each reading."""
    for card in cards:
        if card in blanks:
            moment = f"ply {ply}" if ply else "first deal"
            detail = f"The record's {moment} turns up the card at {blanks[card]}, which is null. Name that card."
            raise InvalidRecord(detail, ply, blanks[card])


def _place(fault: Malformed) -> str:
    # A path may end in a key of the writer's own.
    return f"{ascii(fault.path)[1:-1]}: {fault.detail}"
