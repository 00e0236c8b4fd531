"""Pictures, the text notation and hints, made in a child process.

Each takes as long as dozens of actions, in calls that cannot pause. Slow tasks have children of their own, so that
quick ones do not wait for them.
"""

from typing import Literal

import orjson

from ..compute.children import Child, ChildIsBusy, serve
from ..domain.errors import RequestError

Task = Literal["svg", "png", "gif", "text", "hint"]

_LONGEST_WAIT_SECONDS = 20

_children = {"gif": Child(__name__), "hint": Child(__name__)}
_for_the_rest = Child(__name__)


def run(task: Task, subject: object, number: int | None = None) -> tuple[bytes, float]:
    """The result, and the seconds that it took.

    `gif` takes a record and its last ply, `text` a record, `hint` a view and a seat, and the others a Game's JSON.
    """
    try:
        return _children.get(task, _for_the_rest).ask(orjson.dumps([task, subject, number]), _LONGEST_WAIT_SECONDS)
    except ChildIsBusy:
        raise RequestError("unavailable", "The server is busy with such requests. Try again.", 5) from None


def _do(request: bytes) -> bytes:
    from .. import analysis, pictures
    from ..records import read_record, record_to_text

    task, subject, number = orjson.loads(request)
    match task:
        case "gif":
            return pictures.gif(read_record(subject), number)
        case "hint":
            return orjson.dumps(analysis.analyse(subject, number))
        case "png":
            return pictures.png(subject)
        case "svg":
            return pictures.svg(subject).encode()
    return record_to_text(subject).encode()


if __name__ == "__main__":
    serve(_do)
