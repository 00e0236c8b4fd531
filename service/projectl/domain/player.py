"""A player: a name and tokens, with a rating. The built-in bots appear as players too."""

import re
import unicodedata
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from ..bots import BUILT_IN
from ..records.names import check_name
from ..records.normal_forms import normalize
from .rating import Rating, bot_rating
from .stored import Stored

# Characters that show as nothing, besides those of the category Cf.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_SCRIPTS_THAT_LOOK_ALIKE = {"LATIN", "CYRILLIC", "GREEK"}
_FIRST_RELEASE = "2026-01-01T00:00:00.000Z"

MOST_NO_SHOWS = 3
_NO_SHOW_WINDOW_SECONDS = 24 * 3600
_SEEK_PAUSE_SECONDS = 30 * 60


@dataclass(frozen=True)
class Profile(Stored):
    """Of this, only the name can change, and only through the operator."""

    id: str
    name: str
    bot: bool
    created_at: str


class Player(NamedTuple):
    profile: Profile
    rating: Rating
    online_until: float = 0
    active_at: float = 0
    is_deleted: bool = False
    """The player's tokens are dead, and its games are being unlinked."""
    no_shows: tuple[float, ...] = ()
    """When it last failed to show for a game, oldest first."""
    is_banned: bool = False

    @property
    def is_gone(self) -> bool:
        return self.is_deleted or self.is_banned

    @property
    def may_seek_at(self) -> float:
        times = self.no_shows[-MOST_NO_SHOWS:]
        keeps_failing = len(times) == MOST_NO_SHOWS and times[-1] - times[0] < _NO_SHOW_WINDOW_SECONDS
        return times[-1] + _SEEK_PAUSE_SECONDS if keeps_failing else 0


def fold_name(name: str) -> str:
    """What two names share if they differ only in case, Unicode form, spacing or invisible characters."""
    folded = normalize("NFKD", normalize("NFKD", name).casefold())
    visible = "".join(char for char in _INVISIBLE.sub("", folded) if unicodedata.category(char) != "Cf")
    return " ".join(normalize("NFKC", visible).split())


def check_player_name(name: object) -> str | None:
    """What is wrong with the name, if anything."""
    if complaint := check_name(name):
        return complaint
    assert isinstance(name, str)
    folded = fold_name(name)
    if name != name.strip() or not folded.strip("."):
        return "Must have a visible character other than a dot, and no space at either end."
    if "/" in folded or "\\" in folded:
        return "Must not hold a slash, because a name is part of a path."
    if re.search("[\u202a-\u202e\u2066-\u2069]", name):
        return "Must not hold a mark that reorders text."
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in folded}
    if len(scripts & _SCRIPTS_THAT_LOOK_ALIKE) > 1:
        return "Must not mix Latin, Cyrillic and Greek letters, which could pass for another name."
    return None


def bot_id(name: str) -> str:
    return sha256(f"built-in {name}".encode()).hexdigest()[:32]


def built_in_player(name: str) -> Player | None:
    bot = fold_name(name)
    if bot not in BUILT_IN:
        return None
    return Player(Profile(bot_id(bot), bot, True, _FIRST_RELEASE), bot_rating(bot), online_until=float("inf"))


def is_reserved_name(name: str) -> bool:
    return fold_name(name) in BUILT_IN
