"""What a bot is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Protocol

from ..engine import Action, View


class Chooser(Protocol):
    """Anything with `choose` can play, whether or not it is a `Bot`."""

    def choose(self, view: View, seat: int) -> Action | Mapping[str, Any]: ...


class Bot(ABC):
    """A player. Write `choose`; take any chance from `self.random`, and a seed gives the same game again."""

    description: ClassVar[str] = ""

    @cached_property
    def random(self) -> Random:
        """Seeded anew before each action by whoever runs the bot."""
        return Random(0)

    @abstractmethod
    def choose(self, view: View, seat: int) -> Action | Mapping[str, Any]:
        """The seat's next action, as an `Action` or as its JSON. `view` is the public view, or the API's Game."""
