"""The lines of the notation: joining those of a wrapped comment, and telling their kinds apart."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Literal

from .moves import starts_as_an_action
from .scanner import Scanner

MAX_LINE_LENGTH = 20_000

FIELDS = ("seats", "mode", "difficulty", "rules", "version", "decks", "deal", "undrawn", "result")
FIELD = rf"(players|{'|'.join(FIELDS)})\s*:"
ROUND = r"[0-9]+\s*[.)]"
LABEL = r"""("([^"\\]|\\.)*+"\s*|[^:{#]++):"""

LineKind = Literal["blank", "seats", "deal", "opening", "closing", "turn"]
Lines = Iterable[tuple[int, str]]
"""Each has its number, and no line break at its end."""

_KINDS: dict[str, LineKind] = {
    "seats": "seats",
    "players": "seats",
    "deal": "deal",
    "undrawn": "closing",
    "result": "closing",
}
_NO_TITLE = "|".join(
    [
        r".*?(\{|\b[wb][0-9]{2}\b|\b(on|takes?)\s*[wb][0-9]|\b(get|swap)s?\s*[1-4]|\b(recycle|blind)s?\s+(white|black))",
        r"(.*?[:,.)])?\s*(pass|resign|timeout|finish)(e?s|ed)?\s*([,;.#]|$)",
        r"(seats|mode|difficulty|rules|version|decks)\s+\S+\s*([,=]|$)",
    ]
)
_OPENS_A_COMMENT = r"(?:[^{#]++|\{(?:[^\\}]|\\.)*+\})*+\{"


def kind_of(line: Scanner) -> LineKind:
    """The `seats`, the `deal` and other `opening` lines stand before the turns. `closing` lines may follow them."""
    if line.is_done:
        return "blank"
    if field := line.peek(FIELD):
        return _KINDS.get(field[1], "opening")
    return "opening" if line.peek(r"\[") else "turn"


def is_plainly_no_turn(line: Scanner) -> bool:
    """For a line of the kind `turn`. One with a round, a name or an action may be a mistyped one."""
    return not (line.peek(ROUND) or line.peek(LABEL) or line.peek("{") or starts_as_an_action(line))


def may_be_a_title(line: Scanner) -> bool:
    """For a line of the kind `turn`. No title looks like a mistyped turn or field, which would then be lost."""
    return not line.peek(_NO_TITLE)


def joined(lines: Lines) -> Lines:
    """With each wrapped comment in the line that opens it. One that is not closed before the next is left as it is."""
    source, put_back = iter(lines), deque[tuple[int, str]]()

    def following() -> Iterator[tuple[int, str]]:
        while line := put_back.popleft() if put_back else next(source, None):
            yield line

    for number, text in following():
        is_open = _leaves_a_comment_open(text, is_first=True)
        while is_open and (rest := _rest_of_comment(following(), put_back, MAX_LINE_LENGTH - len(text))):
            text, is_open = "\n".join([text, *rest]), _leaves_a_comment_open("{" + rest[-1], is_first=False)
        yield number, text


def _leaves_a_comment_open(text: str, is_first: bool) -> bool:
    if len(text) > MAX_LINE_LENGTH or (text.isascii() and "{" not in text):
        return False
    line = Scanner(text, 0)
    if is_first:
        if kind_of(line) != "turn":
            return False
        line.accept(ROUND)
        line.accept(LABEL)
    return bool(line.peek(_OPENS_A_COMMENT))


def _rest_of_comment(lines: Lines, put_back: deque[tuple[int, str]], room: int) -> list[str]:
    taken = []
    for number, text in lines:
        taken.append((number, text))
        if (room := room - len(text) - 1) < 0:
            break
        if _is_a_whole_turn(Scanner(text, number)):
            break
        if brace := Scanner(text, number).peek(r"(?:[^\\{}]|\\.)*+([{}])"):
            if brace[1] == "}":
                return [text for _, text in taken]
            break
    put_back.extendleft(reversed(taken))
    return []


def _is_a_whole_turn(line: Scanner) -> bool:
    return bool(line.accept(ROUND) and line.accept(LABEL)) and starts_as_an_action(line)
