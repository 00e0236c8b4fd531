"""Logs as one JSON object a line, on standard error. JSON escapes whatever text users put in."""

import logging
import time

import orjson


def _line(level: str, logger: str, message: str, fields: dict[str, object]) -> str:
    now = time.time()
    at = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(now)) + f".{int(now % 1 * 1000):03d}Z"
    entry = {"at": at, "level": level, "logger": logger, "message": message, **fields}
    try:
        return orjson.dumps(entry, default=str).decode()
    except TypeError:  # A lone surrogate.
        return orjson.dumps({name: ascii(value) for name, value in entry.items()}).decode()


class JsonFormatter(logging.Formatter):
    """Adds the dict in `extra={"fields": ...}` to the line."""

    def format(self, record: logging.LogRecord) -> str:
        fields = dict(getattr(record, "fields", {}))
        if record.exc_info:
            fields["exception"] = self.formatException(record.exc_info)
        return _line(record.levelname.lower(), record.name, record.getMessage(), fields)


def configure_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    # No line shows the thread or the process, and looking them up would slow every request.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging.captureWarnings(True)
