"""Seeded damage to records, for the test that looks for crashes and the benchmark that looks for slow inputs."""

import re
from typing import NamedTuple

from tests.support.shared import REPO

_FIXTURES = REPO / "tests/fixtures/records"
_EVERY_FIELD = r"""Seats: "Zoë, A.", Deep (bot expert), -
[date: May 1] ['the place' "A \"club\" \u00e9"]
Mode: turns
Rules: first edition, upgrade=any-lower, recycle=yes, black_cards=9, max_rounds: 1
Version: 1
Decks: 20 white, 9 black
Deal: W11 W03 W22 W08, B13 B02 B17 B09
1. "Zoë, A.": take W11 +W30, 1 on W11 d3 {One\n} {two\}}; pass  # A remark.
1) deep: recycle black B9 B13 B2 B17 +B1 +B3 +B4 +B5, swap 2 -> 1, get 1
seat 2: resign
Undrawn: W07 W? W19
"""
_SOLO = """Players: Ann
Difficulty: hard
Rules: max_rounds=1, may_pass=on
Deal: W1 W2 W3 W4 W5 W6 W7 W8 W9
blind W10, master 1 on W10 c3, resign
Result: -1
"""
SAMPLES = [_EVERY_FIELD, _SOLO, *((_FIXTURES / name).read_text() for name in ("v1-typed.plg", "v1-running.json"))]

_WORD = re.compile(r"\w+|\W")
_WORDS = sorted({word for sample in SAMPLES for word in _WORD.findall(sample)})
_MARKS = [*" \t\r\n\"'\\{}[]()#:,;.-_+&=?0a", '\\"', "\\u", "\\ud800", "{}", "[]", "1,", "null", "1e999"]
_COMBINING = "\u0301\u0316\u0345\u0f73\uff9e"
# Letters that expand, invisible characters, other spaces and other quotes.
_UNUSUAL = "\u1f82\ufdfa\u0130\ud55c\u034f\u200b\ufeff\u00a0\u2028\u201c\uff5b\0\ud800"
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32", "utf-32-le"]


def fragment(rng):
    pools = rng.sample([_WORDS, _MARKS, _COMBINING, _UNUSUAL], rng.choice([1, 2]))
    return "".join(rng.choice(rng.choice(pools)) for _ in range(rng.choice([1, 1, 2, 3])))


class Pump(NamedTuple):
    """A record with a stretch that can be made as long as wanted: one run of each fragment."""

    before: str
    fragments: tuple[str, ...]
    after: str

    def text(self, length):
        runs = (each * (length // len(self.fragments) // len(each)) for each in self.fragments)
        return "".join([self.before, *runs, self.after])


def pump(rng):
    words = _WORD.findall(rng.choice(SAMPLES))
    start = rng.randrange(len(words))
    end = start + rng.choice([0, 0, 1, 3])
    # Repeating what stands there already keeps more records valid, and so reaches further.
    own = "".join(words[start : start + rng.randint(1, 6)])
    fragments = rng.choice([(own,), (fragment(rng),), (fragment(rng), fragment(rng))])
    return Pump("".join(words[:start]), fragments, "".join(words[end:]))


def damaged(rng):
    """A sample with something added or replaced: as text, or as bytes of which a few may be wrong too."""
    chosen = pump(rng)
    text = rng.choice([chosen.text(rng.choice([10, 300])), chosen.before + chosen.fragments[0] + chosen.after])
    if rng.random() < 0.5:
        return text
    data = text.encode(rng.choice(_ENCODINGS), "replace")
    at = rng.randrange(len(data))
    return data[:at] + rng.randbytes(rng.choice([0, 0, 1, 4])) + data[at + rng.choice([0, 0, 0, 1, 10_000]) :]
