"""Unicode's normal forms, for text of any length.

`unicodedata` puts a run of combining marks in order with an insertion sort, which takes a second for 30,000 of them.
Long runs are therefore sorted beforehand, which leaves the result as it is.
"""

import re
import unicodedata
from itertools import groupby
from typing import Literal

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

# No mark counts as a letter, but two half-width Japanese letters decompose into marks.
_MAY_BE_MANY_MARKS = re.compile(r"[\W\uff9e\uff9f]{32,}")


def normalize(form: Form, text: str) -> str:
    """The same as `unicodedata.normalize`."""
    if text.isascii():
        return text
    decomposed: Form = "NFKD" if "K" in form else "NFD"
    return unicodedata.normalize(form, _MAY_BE_MANY_MARKS.sub(lambda run: _in_order(decomposed, run[0]), text))


def _in_order(form: Form, text: str) -> str:
    chars = "".join([unicodedata.normalize(form, char) for char in text])
    runs = groupby(chars, lambda char: unicodedata.combining(char) > 0)
    return "".join(["".join(sorted(run, key=unicodedata.combining)) for _, run in runs])
