"""What a bot is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import ClassVar, Protocol

from ..engine import Action, View

Choice = Action | Mapping[str, object] | str | tuple[Action | Mapping[str, object] | str, str]
"""An action, its JSON or its text, alone or with a comment for the record."""


class Chooser(Protocol):
    """Anything with `choose` can play, whether or not it is a `Bot`."""

    def choose(self, view: View, seat: int) -> Choice: ...


class Bot(ABC):
    """A player. Write `choose`; take any chance from `self.random`, and a seed gives the same game again."""

    description: ClassVar[str] = ""

    @cached_property
    def random(self) -> Random:
        """Seeded anew before each action by whoever runs the bot."""
        return Random(0)

    @abstractmethod
    def choose(self, view: View, seat: int) -> Choice:
        """The seat's next action. `view` is the public view, or the API's Game."""
