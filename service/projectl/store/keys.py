"""The names of keys and channels.

All keys that one script touches share a hash tag, which is what Redis Cluster needs. The tag is a few
bits of the id, and each tag has its own schedule and listings.
"""

import re
import secrets

TAGS = 64

REVIEW = "analysis"
"""The kind of a review's key, which is part of the stored format."""

_ID = re.compile(r"[0-9a-f]{32}")


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def tag_of(hex_text: str) -> int:
    return int(hex_text[:2], 16) % TAGS


def new_id(beside: str | None = None) -> str:
    """An unguessable id, under the same tag as the hexadecimal text `beside`."""
    drawn = secrets.token_hex(16)
    return drawn if beside is None else beside[:2] + drawn[2:]


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self._tagged = [f"{prefix}:{{{tag}}}:" for tag in range(TAGS)]

    def of(self, kind: str, hex_id: str) -> str:
        """A key that belongs to one game, tournament, player or request."""
        return f"{self._tagged[tag_of(hex_id)]}{kind}:{hex_id}"

    def pattern(self, kind: str) -> str:
        return f"{self.prefix}:{{*}}:{kind}:*"

    def due(self, tag: int) -> str:
        return self._tagged[tag] + "due"

    def per_tag(self, name: str, tag: int) -> str:
        """A key that each tag has one of, such as a listing."""
        return self._tagged[tag] + name

    def channel(self, hex_id: str) -> str:
        return f"{self.prefix}:wake:{hex_id}"

    def plain(self, name: str) -> str:
        return f"{self.prefix}:{name}"
