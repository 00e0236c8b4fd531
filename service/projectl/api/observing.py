"""The request id, the access log and the request metrics."""

import logging
import random
import re
import time
from typing import Any

from flask import request

from ..logs import log_fast
from ..store.keys import is_id
from ..store.metrics import Metrics

Environ = dict[str, Any]

# Tokens hold an underscore, so none passes for a request id and reaches the log that way.
_GIVEN_ID = re.compile(r"[A-Za-z0-9.-]{1,64}")

_log = logging.getLogger("projectl.access")


def begin(environ: Environ) -> str:
    """Give the request its id."""
    given = environ.get("HTTP_X_REQUEST_ID")
    chosen: str = given if given and _GIVEN_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"
    environ["projectl.request_id"] = chosen
    environ["projectl.began"] = time.perf_counter()
    return chosen


def request_id() -> str:
    return str(request.environ["projectl.request_id"])


def finish(environ: Environ, status: int, metrics: Metrics) -> None:
    """Logs the operation and ids only. The URL and the headers are the caller's text, and may hold a token."""
    seconds = time.perf_counter() - environ["projectl.began"]
    routed = environ["werkzeug.request"]
    operation = routed.url_rule.endpoint.rpartition(".")[2] if routed.url_rule else "unknown"
    metrics.count("requests", operation, status)
    metrics.observe("request", operation, seconds)
    fields = {
        "request_id": environ["projectl.request_id"],
        "operation": operation,
        "status": status,
        "ms": round(seconds * 1000, 2),
    }
    for name, value in (routed.view_args or {}).items():
        if name.endswith("_id") and is_id(value):
            fields[name[:-3]] = value
    log_fast(_log, "request", fields)
