"""The `random` bot."""

from ..engine import Action, View, legal_actions
from .base import Bot
from .position import position_of


class RandomBot(Bot):
    description = "Plays any listed legal action, each as likely as the next."

    def choose(self, view: View, seat: int) -> Action:
        return self.random.choice(legal_actions(position_of(view), seat))
