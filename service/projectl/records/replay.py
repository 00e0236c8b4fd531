"""A verified game, with every position that it went through."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from .. import notebook
from ..compute.pacing import paced
from ..engine import Action, Effect, State, action_to_json, public_view, result
from ..engine.lowlevel import COLORS, Deal, cards_kept, seen_cards
from .format import Record, RecordSeat
from .writer import write_record


class Step(NamedTuple):
    """One ply: who did what, the position after it, and what followed from it."""

    seat: int
    action: Action
    state: State
    effects: list[Effect]


def turned_up(effects: Iterable[Effect]) -> list[str]:
    """The cards that came off a deck, in their order."""
    return [effect["puzzle"] for effect in effects if effect["type"] == "dealt" or effect["type"] == "drawn"]


class _Game(NamedTuple):
    seats: list[RecordSeat]
    deal: Deal
    deal_known: bool
    first: State
    steps: list[Step]


class Replay(_Game):
    """A verified game. `deal` is complete; `deal_known` says that the record gave away cards still to come.

    `comments` maps a ply, which is 1 for the first action, to its text. `guessed` has the cards of the deal that the
    record left unknown and the seed chose. These and `tags` are attributes and not fields of the tuple, so that a
    Replay still unpacks into five values.
    """

    tags: dict[str, str]
    comments: dict[int, str]
    guessed: frozenset[str]

    def __new__(
        cls,
        seats: list[RecordSeat],
        deal: Deal,
        deal_known: bool,
        first: State,
        steps: list[Step],
        tags: Mapping[str, str] | None = None,
        comments: Mapping[int, str] | None = None,
        guessed: Iterable[str] = (),
    ) -> Self:
        replay = tuple.__new__(cls, (seats, deal, deal_known, first, steps))
        replay.tags, replay.comments, replay.guessed = dict(tags or {}), dict(comments or {}), frozenset(guessed)
        return replay

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**self._asdict() | vars(self) | changes)

    @property
    def state(self) -> State:
        """The last position."""
        return self.at(len(self.steps))

    def at(self, ply: int) -> State:
        """The position after that many actions."""
        if not 0 <= ply <= len(self.steps):
            raise IndexError(f"The plies of this game go from 0 to {len(self.steps)}, not {ply}.")
        return self.steps[ply - 1].state if ply else self.first

    def view(self, ply: int | None = None) -> dict[str, object]:
        """The public view at a ply, by default the last, with `ply` and each seat's `name`, `bot` and `open`."""
        ply = len(self.steps) if ply is None else ply
        view = public_view(self.at(ply))
        players = [
            {**player, "name": name, "bot": bot, "open": name is None}
            for player, (name, bot) in zip(view["players"], self.seats, strict=True)
        ]
        return {"ply": ply, **view, "players": players}

    def record(self) -> Record:
        """The record with every field written out. Its deal names exactly the cards that were not guessed."""
        actions = ((step.seat, action_to_json(step.action)) for step in paced(self.steps))
        record = write_record(self.seats, self.deal, actions, self.state, self.tags, self.comments)
        record["deal"] = {
            color: [None if card in self.guessed else card for card in cards] for color, cards in self.deal.items()
        }
        return record

    def warnings(self) -> list[str]:
        """What is valid, but probably not what the record's writer meant."""
        found, seen = [], seen_cards(self.state)
        for color, usual in zip(COLORS, cards_kept(self.first.setup), strict=True):
            cards = self.deal[color]
            # Few whites change nothing until they run out, but the number of blacks decides when the game ends.
            if len(cards) < usual and (color == "black" or seen.issuperset(cards)):
                found.append(
                    f"The deal lists {len(cards)} {color} cards where this game has {usual}, so that deck runs out "
                    f"early{' and ends the game' * (color == 'black')}. If these are only the cards that were seen, "
                    "add a null for each of the others."
                )
        return found

    def __repr__(self) -> str:
        names = " vs ".join(repr(name[:20]) if name else "open" for name, _ in self.seats)
        outcome = result(self.state)
        standing = f"scores {outcome['scores']}" if outcome else f"in round {self.state.turn.round}"
        return f"<Replay {names}: {self.first.setup.mode.name}, {len(self.steps)} plies, {standing}>"

    def _repr_svg_(self) -> str:
        return notebook.draw(self.view())
