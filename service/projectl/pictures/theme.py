"""The colours of the pictures, which are also those of the browser client's light theme.

`api/pages.py` serves them as CSS variables. The dark theme, and what only the browser draws, are in `web/styles`.
"""

from typing import NamedTuple

PAGE = "#f3efe6"
PANEL = "#fffdf8"
SUNK = "#ebe5d8"
LINE = "#d9d1c0"
INK = "#1d2b33"
MUTED = "#5a6870"
FELT = "#1c666b"
ON_FELT = "#f4fbf9"
GOLD = "#ffc23d"
SEATS = ("#0f7f8a", "#ca442a", "#7651d1", "#9a6c00", "#c2387f", "#3f7d20")


class PieceColors(NamedTuple):
    face: str
    side: str


class CardColors(NamedTuple):
    stock: str
    edge: str
    print: str
    hollow: str
    well: str
    stud: str


PIECES = {
    "1": PieceColors("#ffd23f", "#c4940a"),
    "2": PieceColors("#5bcf7a", "#2b9249"),
    "3I": PieceColors("#58a8ff", "#2a6fc2"),
    "3L": PieceColors("#ff9a45", "#c4620f"),
    "4I": PieceColors("#b18cff", "#7650cc"),
    "4O": PieceColors("#ff6b63", "#c1352f"),
    "4L": PieceColors("#3fd6d0", "#159490"),
    "4S": PieceColors("#c3dc45", "#859c16"),
    "4T": PieceColors("#ff8ccb", "#c64c91"),
}
CARD_STOCKS = {
    "white": CardColors("#fbf6ea", "#c4b99f", "#27343c", "#948a74", "#b5ab94", "#d9d0bb"),
    "black": CardColors("#191c26", "#5d667e", "#f7f2e6", "#67718a", "#8792ad", "#414859"),
}


def mixed(color: str, other: str, share: float) -> str:
    """The colour with that share of the other. It stands in for transparency, which a GIF lacks."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def darker(color: str, share: float) -> str:
    return mixed(color, "#000000", share)
