"""Pictures, the text notation and hints, made in a child process.

Each takes as long as dozens of actions, in calls that cannot pause. Slow tasks have children of their own, so that
quick ones do not wait for them.
"""

import logging
import sys
from collections.abc import Callable
from typing import Literal, NamedTuple

import orjson

from ..compute.children import Child, ChildFailed, ChildIsBusy, serve
from ..domain.errors import RequestError

Task = Literal["svg", "png", "gif", "text", "hint", "exploration", "verdict"]

_searching = Child(__name__, "search")
_children = {"gif": Child(__name__, "pictures"), "hint": _searching, "exploration": _searching, "verdict": _searching}
_for_the_rest = Child(__name__, "pictures")

_log = logging.getLogger("projectl.api")


class Patience(NamedTuple):
    """In seconds, as `Child.ask` takes them, and what a client that is refused is told to wait."""

    longest_wait: float = 20
    longest_in_all: float | None = None
    retry_after: int = 5


def run(task: Task, subject: object, number: int | None, client: str, patience: Patience | None = None) -> bytes:
    """`gif` takes a record and its last ply, `text` a record, and `verdict` a snapshot and the steps from it.

    The other searches take a view and a seat, and the other pictures a view with its caption.
    """
    longest_wait, longest_in_all, retry_after = patience or Patience()
    try:
        child = _children.get(task, _for_the_rest)
        return child.ask(orjson.dumps([task, subject, number]), client, longest_wait, longest_in_all)
    except ChildIsBusy:
        detail = f"The process that makes the {task} is busy, or is still starting. Try again."
    except ChildFailed as failure:
        _log.error("A child process failed", extra={"fields": {"task": task, "cause": str(failure)}})
        detail = f"The process that makes the {task} {failure}. Try again."
    raise RequestError("unavailable", detail, retry_after)


def _prepare() -> Callable[[bytes], bytes]:
    from .. import analysis, pictures
    from ..analysis.operations import lines_and_chances, verdict_on
    from ..engine import action_from_json, from_snapshot
    from ..records import read_record, record_to_text

    def do(request: bytes) -> bytes:
        task, subject, number = orjson.loads(request)
        match task:
            case "gif":
                return pictures.gif(read_record(subject), number)
            case "hint":
                return orjson.dumps(analysis.analyse(subject, number))
            case "exploration":
                return orjson.dumps(lines_and_chances(subject, number))
            case "verdict":
                snapshot, steps = subject
                line = [(each["seat"], action_from_json(each["action"])) for each in steps]
                return orjson.dumps(verdict_on(from_snapshot(snapshot), line))
            case "png":
                return pictures.png(*subject)
            case "svg":
                return pictures.svg(*subject).encode()
        return record_to_text(subject).encode()

    if sys.argv[1] == "search":
        analysis.warm_up()
    return do


if __name__ == "__main__":
    serve(_prepare)
