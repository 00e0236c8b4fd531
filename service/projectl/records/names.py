"""The one rule for a seat's name."""

import re

MAX_NAME_LENGTH = 64

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def check_name(text: object) -> str | None:
    """What is wrong with a name, or None. A name that passes is kept as it is."""
    if not isinstance(text, str):
        return "Must be a string."
    if not 0 < len(text) <= MAX_NAME_LENGTH:
        return f"Must have 1 to {MAX_NAME_LENGTH} characters, not {len(text)}."
    if found := _NOT_TEXT.search(text):
        return f"Must not hold a control character or a lone surrogate. Remove U+{ord(found[0]):04X}."
    if text.isspace():
        return "Must hold more than white space."
    return None
