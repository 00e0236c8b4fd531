"""The bots that come with the package. All that the server knows of one stands here."""

from typing import NamedTuple

from .base import Bot
from .champion import ChampionBot
from .expert import ExpertBot
from .greedy import GreedyBot
from .novice import NoviceBot
from .random_bot import RandomBot


class BotInfo(NamedTuple):
    bot_class: type[Bot]
    rating: int
    """It never changes, so that a number means the same on every server. docs/players.md has the measured matches."""
    is_slow: bool = False
    """Its games queue apart from a client's others, and `greedy` stands in if it fails."""
    is_compiled: bool = False
    """It needs the extra `sim`, and a worker loads that only on demand."""


BOT_INFO = {
    "random": BotInfo(RandomBot, 200),
    "novice": BotInfo(NoviceBot, 1500),
    "greedy": BotInfo(GreedyBot, 2150),
    "expert": BotInfo(ExpertBot, 3100, is_slow=True),
    "champion": BotInfo(ChampionBot, 3600, is_slow=True, is_compiled=True),
}

BUILT_IN: dict[str, type[Bot]] = {name: info.bot_class for name, info in BOT_INFO.items()}
