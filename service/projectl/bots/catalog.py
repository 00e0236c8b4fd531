"""The bots that come with the package."""

from .base import Bot
from .champion import ChampionBot
from .expert import ExpertBot
from .greedy import GreedyBot
from .novice import NoviceBot
from .random_bot import RandomBot

BUILT_IN: dict[str, type[Bot]] = {
    "random": RandomBot,
    "novice": NoviceBot,
    "greedy": GreedyBot,
    "expert": ExpertBot,
    "champion": ChampionBot,
}
