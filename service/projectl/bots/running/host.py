"""The process of one Python bot in a match. `drivers.HostedDriver` is the other end."""

import faulthandler
import operator
import os
import signal
import sys
from collections.abc import Mapping

import orjson

from ...engine import View, action_to_json
from ...engine.lowlevel import printable
from .. import BotNotLoaded
from ..spec import parse_spec
from .drivers import Driver, IsolatedDriver
from .faults import BotFault, fault_from


def main(bot: str) -> None:
    # The bot gets an empty input, and what it prints goes to standard error.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        del sys.argv[1:]

        def send(reply: bytes) -> None:
            sys.stderr.flush()
            replies.write(reply + b"\n")
            replies.flush()

        faulthandler.enable()
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR1, all_threads=False)
        try:
            driver = IsolatedDriver(parse_spec(bot))
        except BotNotLoaded as error:
            send(orjson.dumps({"cause": printable(str(error))}))
            return
        send(orjson.dumps({"pid": None if sys.platform == "win32" else os.getpid()}))
        for request in map(orjson.loads, requests):
            if request["type"] == "end":
                driver.end_game(request["result"])
            else:
                send(_choose(driver, request["view"], request["seat"], request["seed"]))


def _choose(driver: Driver, view: View, seat: int, seed: str) -> bytes:
    driver.start_turn()
    try:
        action, comment = driver.choose(view, seat, seed)
        reply: Mapping[str, object] = {"action": action_to_json(action), "comment": comment, "seconds": driver.seconds}
        return orjson.dumps(reply, default=operator.index)  # NumPy's integers are common in cells.
    except BotFault as fault:
        return _failure(fault)
    except Exception as error:  # The action was built from values of the wrong types.
        return _failure(BotFault(f"illegal action: {fault_from(error).cause}"))


def _failure(fault: BotFault) -> bytes:
    return orjson.dumps({"cause": fault.cause, "traceback": fault.traceback})
