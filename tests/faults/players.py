"""The clients of the fault test. They write down every definite answer."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tests.faults.history import Answer, Told
from tests.support.retrying_client import AGAINST_A_BOT, BOTS, PEOPLE

RULES = {"max_rounds": 5}
UNDO_SHARE = 0.05


class Pace(NamedTuple):
    pause: float
    stopping: threading.Event


def play_games(new_client, history, seed, pace):
    """Plays one game after another, with two callers that race for each move, and a third on the stream."""
    choices = random.Random(seed)
    client, rival, watcher = new_client(), new_client(), new_client()
    with ThreadPoolExecutor(2) as helpers:
        while not pace.stopping.is_set():
            seats = choices.choice([PEOPLE, PEOPLE, AGAINST_A_BOT, AGAINST_A_BOT, BOTS])
            path, tokens = client.create(seats, rules=RULES, undo="free", seed=choices.getrandbits(32))
            told = history.told[path.rpartition("/")[2]] = Told()
            streamed = helpers.submit(list, watcher.follow(path))
            for seat, legal in _turns(client, path, tokens):
                pace.stopping.wait(pace.pause)
                # An undo goes alone: after a rival's last action it would reopen the game.
                if choices.random() < UNDO_SHARE:
                    told.answers.append(ask(client, path, tokens, seat, None))
                    continue
                racing = helpers.submit(ask, rival, path, tokens, seat, [choices.choice(legal)])
                told.answers += [ask(client, path, tokens, seat, [choices.choice(legal)]), racing.result()]
            told.streamed = streamed.result()


def _turns(client, path, tokens):
    """The seat to act and its legal actions, until the game ends or stops moving."""
    version, deadline = 0, 0
    while (game := client.get(path))["status"] != "finished":
        if game["version"] != version:
            version, deadline = game["version"], time.monotonic() + client.seconds
        elif time.monotonic() > deadline:
            return
        seat = game["to_act"][0]
        if tokens[seat]:
            yield seat, client.get(f"{path}/legal-actions?seat={seat}")["actions"]
        else:
            client.get(f"{path}/events?after={version}&wait=2")


def ask(client, path, tokens, seat, actions):
    """Posts the actions, or an undo for None."""
    route, body = ("actions", {"actions": actions}) if actions else ("undo", {})
    response = client.send("POST", f"{path}/{route}", body, tokens[seat])
    return Answer(seat, actions, response.status_code, response.json())


def hold_tournaments(new_client, history, seed, pace):
    choices, client = random.Random(seed), new_client()
    while not pace.stopping.is_set():
        path = client.start_tournament(12, seed=choices.getrandbits(32))
        history.tournaments[path] = None
        client.finished(path)
        pace.stopping.wait(1 + 50 * pace.pause)
