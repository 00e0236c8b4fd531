"""The use cases on a real Redis without HTTP, for tests that must reach behind the API."""

import secrets

from projectl.engine import Upgrade
from projectl.services.auth import Caller, hash_token
from projectl.services.games import actions
from projectl.services.games import lifecycle as games
from projectl.settings import Settings
from projectl.store import Store


def fresh_store(redis_url):
    return Store(Settings(redis_url, key_prefix=f"test-{secrets.token_hex(4)}"))


def create(store, *seats, **choices):
    """The game's id, and a `Caller` for each seat."""
    created = games.create_game(store, Caller(), seats=seats, **choices)
    return created["game"]["id"], [Caller(token and hash_token(token)) for token in created["seat_tokens"]]


def end_turn(store, game_id, call):
    return actions.act(store, game_id, call, [Upgrade("1")] * 3).game


def load(store, game_id):
    return store.games.find(game_id)


def take_jobs(store):
    """Empties the queues as workers do, and gives the jobs' games."""
    jobs = [job for queue in store.queues.queues_for_worker() for job in queue.jobs]
    for job in jobs:
        job.delete()
        store.queues.note_taken(job.id)
    return [job.args[0] for job in jobs]
