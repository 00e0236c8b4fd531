"""Positions written out by hand, for tests of single rules."""

from collections import Counter

import pytest

from projectl import engine
from projectl.engine import CARDS, SHAPES, Finish, Pass, Refusal, Upgrade
from projectl.engine.shapes import SHAPE_AT, mask_of

WHITES = [f"W{number:02}" for number in range(1, 33)]
BLACKS = [f"B{number:02}" for number in range(1, 21)]


def game(players=2, *, white=None, black=None, mode=None, difficulty=None, preset="standard", **rules):
    """A new game whose cards come in the order of their ids. `white` and `black` say how many there are."""
    white = (15 if players == 1 else 32) if white is None else white
    black = (10 if players == 1 else 12) if black is None else black
    deal = {"white": WHITES[:white], "black": BLACKS[:black]}
    return engine.new_game(players, deal=deal, mode=mode, difficulty=difficulty, preset=preset, rules=rules)


def edited(state, seat=0, *, supply=None, puzzles=None, completed=None, reserve=None, only=None, **fields):
    """The position with parts replaced.

    `supply` lists pieces, like "1 1 3L"; `reserve` changes counts, and `only` lists all that the reserve has.
    `puzzles` is a list of empty ones, or a drawing of cards under their ids, with a letter for each piece.
    """
    view = engine.public_view(state) | fields
    player = view["players"][seat]
    if supply is not None:
        player["supply"] = Counter(supply.split())
    if puzzles is not None:
        player["puzzles"] = _read(puzzles) if isinstance(puzzles, str) else [{"id": p, "placed": []} for p in puzzles]
    if completed is not None:
        player["completed"] = completed.split()
    if only is not None:
        view["reserve"] = dict.fromkeys(SHAPES, 0) | Counter(only.split())
    view["reserve"] |= reserve or {}
    return engine.from_view(view, engine.unseen_cards(state))


def play(state, *actions):
    """The position after each action is made by the first seat to act."""
    for action in actions:
        state, _ = engine.apply(state, state.to_act[0], action)
    return state


def idle(state, seat=None):
    """The position after a seat spends the rest of its turn without touching a card."""
    seat = state.to_act[0] if seat is None else seat
    for _ in range(state.players[seat].actions_left):
        legal = engine.legal_actions(state, seat)
        action = next(each for kind in (Finish, Pass, Upgrade) for each in legal if isinstance(each, kind))
        state, _ = engine.apply(state, seat, action)
    return state


def idle_until(state, phase):
    while state.phase != phase:
        state = idle(state)
    return state


def refusal(state, action, seat=None):
    """The code that refuses the action."""
    with pytest.raises(Refusal) as caught:
        engine.apply(state, state.to_act[0] if seat is None else seat, action)
    assert caught.value.detail.endswith(".")
    return caught.value.code


def _read(drawing):
    ids, *rows = (line.split() for line in drawing.strip().splitlines())
    return [_read_card(card, grid) for card, *grid in zip(ids, *rows, strict=True)]


def _read_card(card, grid):
    assert tuple("".join(mark if mark == "#" else "." for mark in row) for row in grid) == CARDS[card].grid
    pieces = {}
    for r, row in enumerate(grid):
        for c, mark in enumerate(row):
            if mark.isalpha():
                pieces.setdefault(mark, []).append((r, c))
    return {"id": card, "placed": [{"piece": SHAPE_AT[mask_of(cells)], "cells": cells} for cells in pieces.values()]}
