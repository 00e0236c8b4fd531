"""The position that the built-in bots think about."""

from ..engine import State, View, from_view

_FACE_DOWN = "?"


def position_of(view: View) -> State:
    """The view as a `State` whose unseen cards are blanks: quick to build, and good for anything but drawing one."""
    recycled = view["recycled"]
    return from_view(view, {deck: (_FACE_DOWN,) * (size - len(recycled[deck])) for deck, size in view["decks"].items()})
