"""Logs on standard error: readable lines on a terminal, and otherwise one JSON object a line.

Both escape whatever text users put in.
"""

import logging
import sys
import time

import orjson

START_CHECK_ID = "start-check"
"""The request id with which `serve` asks whether its API is up."""


class JsonFormatter(logging.Formatter):
    """Adds the dict in `extra={"fields": ...}` to the line."""

    def format(self, record: logging.LogRecord) -> str:
        at = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(record.created)) + f".{int(record.msecs):03d}Z"
        entry = {"at": at, "level": record.levelname.lower(), "logger": record.name, "message": record.getMessage()}
        entry.update(getattr(record, "fields", ()))
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        try:
            return orjson.dumps(entry, default=str).decode()
        except TypeError:  # A lone surrogate.
            return orjson.dumps({name: ascii(value) for name, value in entry.items()}).decode()


class TerminalFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields, message = dict(getattr(record, "fields", ())), record.getMessage()
        if record.name == "projectl.access" and fields.keys() >= {"operation", "status", "ms"}:
            message = f"{fields.pop('operation')} {fields.pop('status')} in {fields.pop('ms')} ms"
        at = time.strftime("%H:%M:%S", time.localtime(record.created))
        lines = ["  ".join([f"{at} {record.levelname.lower():7} {message}", *(f"{k}={v}" for k, v in fields.items())])]
        if record.exc_info:
            lines += ["    " + line for line in self.formatException(record.exc_info).split("\n")]
        return "\n".join(map(_escaped, lines))


def _escaped(text: str) -> str:
    """No text may start a line of its own, or send the terminal a command."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """The start check is answered just as `serve` prints its banner, and its line would cut into that."""
    fields = getattr(record, "fields", None)
    return not (fields and fields.get("request_id") == START_CHECK_ID and fields.get("operation") == "get_health")


def configure_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(TerminalFormatter() if sys.stderr.isatty() else JsonFormatter())
    handler.addFilter(_is_worth_logging)
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    # No line shows the thread, the process or the source file, and looking them up would slow every request.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None
    logging.captureWarnings(True)
