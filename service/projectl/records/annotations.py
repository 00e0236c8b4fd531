"""The rules for tags and comments. Each check raises `Malformed`."""

import re

from ..engine import Malformed
from ..engine.lowlevel import quoted
from .names import MAX_NAME_LENGTH, check_name

MAX_TAGS = 32
MAX_TAG_NAME_LENGTH = MAX_NAME_LENGTH
MAX_TAG_VALUE_LENGTH = 256
MAX_COMMENT_LENGTH = 2000

_NOT_IN_A_LINE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NOT_IN_A_COMMENT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def check_tags(tags: object, path: str = "tags") -> dict[str, str]:
    """The tags, once they are known to be valid. They are kept as they are, and in their order."""
    if not isinstance(tags, dict):
        raise Malformed(path, f'Must be an object of strings, like {{"event": "Club night"}}, not {quoted(tags)}.')
    if len(tags) > MAX_TAGS:
        raise Malformed(path, f"Must have at most {MAX_TAGS} tags, not {len(tags)}.")
    for name, value in tags.items():
        if complaint := check_name(name):
            raise Malformed(path, f"{quoted(name)} cannot name a tag. {complaint}")
        _check_text(value, f"{path}.{name}", MAX_TAG_VALUE_LENGTH, _NOT_IN_A_LINE)
    return dict(tags)


def check_comment(comment: object, path: str = "comment") -> str:
    """The comment, once it is known to be valid. Unlike a tag, it may hold tabs and line breaks."""
    return _check_text(comment, path, MAX_COMMENT_LENGTH, _NOT_IN_A_COMMENT)


def _check_text(text: object, path: str, longest: int, forbidden: re.Pattern[str]) -> str:
    if not isinstance(text, str):
        raise Malformed(path, f"Must be a string, not {quoted(text)}.")
    if len(text) > longest:
        raise Malformed(path, f"Must have at most {longest} characters, not {len(text)}.")
    if found := forbidden.search(text):
        raise Malformed(path, f"Must not hold a control character or a lone surrogate. Remove U+{ord(found[0]):04X}.")
    return text
