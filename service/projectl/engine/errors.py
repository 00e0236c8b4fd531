"""The two ways to be wrong: input that makes no sense, and an action that the rules forbid."""

from collections.abc import Iterable


class Malformed(ValueError):
    """The input is not a valid action, option or deal. `path` names the field, like `rules.refill`."""

    def __init__(self, path: str, detail: str) -> None:
        super().__init__(path, detail)
        self.path = path
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.path}: {self.detail}" if self.path else self.detail

    def under(self, parent: str) -> "Malformed":
        """The same fault, as seen from the document that holds the input at `parent`."""
        return Malformed(f"{parent}.{self.path}" if self.path else parent, self.detail)


class Refusal(Exception):
    """The rules forbid the action. `code` is stable; `detail` says what to change."""

    def __init__(self, code: str, detail: str, action_index: int | None = None) -> None:
        super().__init__(code, detail, action_index)
        self.code = code
        self.detail = detail
        self.action_index = action_index

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


def one_of(choices: Iterable[str]) -> str:
    """`a, b or c`, for messages."""
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def quoted(value: object) -> str:
    """A caller's value, short and escaped enough to go into a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    text = ascii(value)
    return text if len(text) <= 40 else text[:37] + "..."
