"""The TypeScript client behind the face of the Python one, so that one set of tests runs against both."""

import inspect
import itertools
import json
import re
import subprocess
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path
from types import UnionType
from typing import get_args, get_origin, get_type_hints

import msgspec

import projectl_sdk
from projectl_sdk import Client, errors, models
from projectl_sdk._decoding import decode, decode_feed_message
from tests.support.processes import need

_POSITIONAL = re.compile(r"\w+_id|ply|choose|record|redirect_uri|sign_in|returned_to")
_CAMEL = {"if_match", "if_none_match", "last_event_id", "idempotency_key", "accept_undo", "on_finished"}


class Node:
    def __init__(self):
        script = Path(__file__).with_suffix(".mjs")
        self._process = subprocess.Popen([need("node"), script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids, self._calls, self._kept, self._lock = itertools.count(1), {}, {}, threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    def close(self):
        self._process.stdin.close()
        self._process.wait()

    def call(self, **message):
        answer = self._calls[number := next(self._ids)] = Future()
        self._send(id=number, **message)
        reply = answer.result()
        if (error := reply.get("error")) is None:
            return reply.get("value")
        if error["name"] == "Callback":
            raise self._kept[error["message"]]
        if error["refusal"]:
            raise getattr(errors, error["name"])(*error["refusal"])
        if error["name"] in ("TypeError", "RangeError"):
            raise ValueError(error["message"])
        raise getattr(projectl_sdk, error["name"])(error["message"])

    def _keep(self, value):
        self._kept[number := next(self._ids)] = value
        return number

    def _send(self, **message):
        def plain(value):
            return {"$function": self._keep(value)} if callable(value) else msgspec.to_builtins(value)

        line = json.dumps(message, default=plain).encode()
        with self._lock:
            self._process.stdin.write(line + b"\n")
            self._process.stdin.flush()

    def _read(self):
        for message in map(msgspec.json.decode, self._process.stdout):
            if "callback" in message:
                threading.Thread(target=self._call_back, kwargs=message, daemon=True).start()
            else:
                self._calls.pop(message["id"]).set_result(message)

    def _call_back(self, callback, functionId, args):
        first = _as(list[models.Game] if isinstance(args[0], list) else models.Game, args[0])
        try:
            self._send(callback=callback, value=self._kept[functionId](first, *args[1:]))
        except Exception as error:
            self._send(callback=callback, failure=self._keep(error))


class TypeScriptClient:
    def __init__(self, node, url, token=None, timeout=30, retry_seconds=20):
        self._node, self._url = node, url
        self._options = {"token": token, "timeoutSeconds": timeout, "retrySeconds": retry_seconds}
        node.call(url=url, options=self._options)

    def close(self):
        pass

    def with_token(self, token):
        options = self._options
        return TypeScriptClient(self._node, self._url, token, options["timeoutSeconds"], options["retrySeconds"])

    def __getattr__(self, name):
        return lambda *args, **kwargs: self._call(name, *args, **kwargs)

    def _call(self, method, /, *args, **kwargs):
        _, *given = inspect.signature(getattr(Client, method)).bind(None, *args, **kwargs).arguments.items()
        positional, options = [], {}
        for name, value in given:
            is_in_path = name == "name" and method.endswith(("get_player", "block_player"))
            if is_in_path or (_POSITIONAL.fullmatch(name) and name not in kwargs):
                positional.append(value)
            else:
                is_camel = name in _CAMEL or (name, method) == ("games_at_once", "play_tournament")
                options[_camel(name) if is_camel else name] = value
        value = self._node.call(
            url=self._url, options=self._options, method=_camel(method), args=[*positional, options]
        )
        kind = get_type_hints(getattr(Client, method))["return"]
        if get_origin(kind) is Iterator:
            return self._items(value, get_args(kind)[0])
        if kind is bytes:
            return bytes(value)
        if value is None or isinstance(value, str):
            return value
        return _as(get_args(kind)[0] if isinstance(kind, UnionType) else kind, value)

    def _items(self, iterator, kind):
        while not (step := self._node.call(iterator=iterator))["done"]:
            yield (
                decode_feed_message(msgspec.json.encode(step["value"])) if get_args(kind) else _as(kind, step["value"])
            )


def _as(kind, document):
    return decode(msgspec.json.encode(document), kind)


def _camel(name):
    return re.sub("_(.)", lambda found: found[1].upper(), name)
