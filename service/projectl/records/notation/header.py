"""The lines of a record that are not turns: its seats, options, first cards, tags and result."""

import re
from dataclasses import replace
from difflib import get_close_matches

from ...engine import Malformed
from ...engine.lowlevel import (
    COLORS,
    MAX_PLAYERS,
    MODES,
    OPTIONS,
    PRESETS,
    Setup,
    cards_kept,
    make_deal,
    make_setup,
    one_of,
)
from ..annotations import MAX_TAG_VALUE_LENGTH, check_tags
from ..format import RecordSeat
from ..names import check_name
from ..validation import check_version
from .lines import FIELD, FIELDS
from .scanner import Scanner

FIRST_RULES_VERSION = 1
"""What a record without a Version line was played under."""

_NUMBER = r"[0-9]{1,9}(?![0-9])"
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Header:
    """The tags, and each field's line with its scanner at the value, since fields may come in any order."""

    def __init__(self) -> None:
        self.fields: dict[str, Scanner] = {}
        self.tags: dict[str, str] = {}
        self.titles: list[Scanner] = []
        """The lines of free text above the header."""

    def add(self, line: Scanner) -> None:
        at = line.at
        if field := line.accept(FIELD):
            name = field[1].replace("players", "seats")
            if name in self.fields:
                raise line.error(f"Line {self.fields[name].number} gives the {name.title()} already. Keep one.", at)
            self.fields[name] = line
            return
        while not line.is_done:
            self._add_tag(line)

    def _add_tag(self, line: Scanner) -> None:
        at = line.at
        line.expect(r"\[", 'a tag, like [event "Club night"]')
        name = line.text(r"[^\s\]\"':]+", "the name of a tag")
        line.accept(":")
        value = line.text(r"[^\]]+", "the value of the tag")
        line.expect(r"\]", "a ] to close the tag")
        with line.checking(at):
            tags = check_tags(self.tags | {name: value})
        if name in self.tags:
            raise line.error("A tag of this name is given already. Keep one.", at)
        self.tags = tags

    def all_tags(self) -> dict[str, str]:
        """A title is kept as a tag."""
        if not self.titles or "title" in self.tags:
            return self.tags
        title = " ".join(line.rest() for line in self.titles)
        with self.titles[0].checking(0):
            return check_tags({"title": title[:MAX_TAG_VALUE_LENGTH]} | self.tags)

    def seats(self) -> list[RecordSeat]:
        line, seats = self.fields["seats"], list[RecordSeat]()
        while not seats or (line.accept("[,;]") and not line.is_done):
            if len(seats) == MAX_PLAYERS:
                raise line.error(f"A game has at most {MAX_PLAYERS} seats.")
            seats.append(_seat(line))
        line.expect_end("a comma between two names")
        return seats

    def setup(self, players: int) -> Setup:
        difficulties = tuple(name for mode in MODES.values() for name in mode.difficulties)
        mode, difficulty = self._choice("mode", tuple(MODES)), self._choice("difficulty", difficulties)
        preset, rules, places = self._rules()
        try:
            setup = make_setup(players, mode=mode, difficulty=difficulty, preset=preset, rules=rules)
        except Malformed as fault:
            field, _, option = fault.path.partition(".")
            line = self.fields.get(field, self.fields["seats"])
            raise line.error(f"{option or field}: {fault.detail}", places.get(option, 0)) from None
        return replace(setup, rules_version=self._version())

    def deck_sizes(self, setup: Setup) -> dict[str, int]:
        """Every deck is whole unless the record says otherwise, however few of its cards were seen."""
        sizes = dict(zip(COLORS, cards_kept(setup), strict=True))
        if line := self.fields.get("decks"):
            at = line.at
            for _ in line.parts():
                count, color = line.expect(r"([0-9]{1,3})\s*(white|black)[\s,;]*", "a size, like 20 white").groups()
                sizes[color] = int(count)
            with line.checking(at):
                make_deal(setup, 0, {color: [None] * count for color, count in sizes.items()})
        return sizes

    def _choice(self, field: str, choices: tuple[str, ...]) -> str | None:
        if not (line := self.fields.get(field)):
            return None
        choice = _read_choice(line, choices)
        line.expect_end()
        return choice

    def _rules(self) -> tuple[str, dict[str, object], dict[str, int]]:
        """The preset, the options that change it, and where in the line each of those stands."""
        preset, rules, places = "standard", dict[str, object](), dict[str, int]()
        line = self.fields.get("rules")
        while line and not line.is_done:
            at = line.at
            name = _read_choice(line, tuple(OPTIONS) if places else (*PRESETS, *OPTIONS))
            if name in places:
                raise line.error(f"{name} is given twice. Keep one.", at)
            places[name] = at
            if name in PRESETS:
                preset = name
            else:
                line.expect("[=:]", f"an = and the value of {name}")
                rules[name] = _option_value(line, name)
            line.accept("[,;]")
        return preset, rules, places

    def _version(self) -> int:
        if not (line := self.fields.get("version")):
            return FIRST_RULES_VERSION
        at, version = line.at, int(line.expect(_NUMBER, "a whole number")[0])
        line.expect_end()
        with line.checking(at):
            check_version("rules_version", version)
        return version


def refuse_misspelt_field(line: Scanner) -> None:
    if (word := line.peek(r"([a-z]{3,12})\s*:")) and (
        close := get_close_matches(word[1], ("players", *FIELDS), 1, 0.7)
    ):
        raise line.error(f"The header has no such line. Did you mean {close[0].title()}?")


def _seat(line: Scanner) -> RecordSeat:
    if line.accept(r"-\s*(?=[,;#]|$)"):
        return RecordSeat(None)
    name, bot = _name(line), None
    if line.accept(r"\("):
        line.expect(r"bot\b", "a bot, like (bot greedy), or quotes around the whole name")
        bot = name if line.peek(r"\)") else _name(line)
        line.expect(r"\)", "a ) after the name of the bot")
    return RecordSeat(name, bot)


def _name(line: Scanner) -> str:
    at, name = line.at, line.text(r"[^,;()#]+", "a name")
    if complaint := check_name(name):
        raise line.error(f"This is no name. {complaint}", at)
    return name


def _read_choice(line: Scanner, choices: tuple[str, ...]) -> str:
    """One of the `choices`, with a space or a hyphen allowed for each underscore."""
    words = "|".join(choice.replace("_", r"[\s_-]+") for choice in choices)
    return re.sub(r"[\s_-]+", "_", line.expect(rf"[\"']?({words})\b[\"']?", one_of(choices))[1])


def _option_value(line: Scanner, name: str) -> object:
    option = OPTIONS[name]
    if option.type == "choice":
        return _read_choice(line, option.choices)
    if option.type == "boolean":
        return _BOOLEANS[line.expect(r"(true|yes|on|false|no|off)\b", "true or false")[0]]
    return None if line.accept(r"null\b") else int(line.expect(_NUMBER, "a whole number")[0])
