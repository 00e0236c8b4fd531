"""Two games that differ only in their unseen cards must look the same, in everything that a client can get."""

import json
import re
from random import Random

import pytest

from projectl import engine
from projectl.engine.deal import hide_unseen, make_deal
from tests.support.api import Api, position_of
from tests.support.games import random_game
from tests.support.marks import seeds

BLIND = [{"type": "take_blind", "color": "white"}, {"type": "take_blind"}]
NEVER_LEGAL = {"type": "upgrade", "give": "4I", "take": "4I"}


def probes(state, rng):
    """Batches that turn a card up, guess at it, and end in a refusal."""
    face_up = [card for row in state.market.rows for card in row if card]
    openings = [*BLIND, {"type": "recycle", "color": "white"}, *({"type": "take", "puzzle": c} for c in face_up[:1])]
    for card in (cards[0] for cards in engine.unseen_cards(state).values() if cards):
        guesses = [
            {"type": "take", "puzzle": card},
            {"type": "place", "puzzle": card, "piece": "1", "cells": [[2, rng.randrange(5)]]},
            {"type": "recycle", "color": "white", "order": [card, *face_up[1:4]]},
            {"type": "pass"},
        ]
        yield from ([opening, guess, NEVER_LEGAL] for opening in openings for guess in guesses)


def everything_from(table, seat, batches):
    ply = table.read()["ply"]
    fork = table.fork()
    seen = [table.read(part) for part in ("", "/events", "/record", "/replay/0", f"/replay/{ply}")]
    seen += [table.read("/legal-actions", seat=seat), fork.read(), fork.events(), fork.read("/record")]
    refusals = [table.act(seat, *batch) for batch in batches]
    assert not any(response.ok for response in refusals)
    text = json.dumps([*seen, *(response.json() for response in refusals)])
    return re.sub(r'"(id|at|created_at|revision)": "[^"]{19,}"', "", text)


@pytest.mark.parametrize("seed", seeds(8))
def test_no_answer_depends_on_the_unseen_cards(api, seed):
    game, rng = random_game(f"secret {seed}", leaving=0), Random(seed)
    ply = rng.randrange(min(len(game.steps), 25))
    state = game.states[ply]
    other_deal = make_deal(state.setup, "another", hide_unseen(game.deal, state))
    assert other_deal != game.deal
    batches, seen = list(probes(state, rng)), []
    for deal in (game.deal, other_deal):
        table = api.create_like(game, deal=deal)
        table.play_steps(game.steps[:ply])
        seen.append(everything_from(table, state.to_act[0], batches))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("bot", ["random", "greedy", "expert"])
def test_a_bot_on_the_server_plays_the_same_until_a_card_differs(api, bot):
    rows = {"white": ["W22", "W10", "W26", "W31"], "black": ["B13", "B14", "B15", "B16"]}
    # With a refill at the end of the round and no blind draws, the bot's whole turn sees no new card.
    rules = {"refill": "end_of_round", "blind_take": False, "recycle": False}
    turns = []
    for _ in range(3):
        deal = {color: cards + [None] * 8 for color, cards in rows.items()}
        table = api.create([{"bot": bot}, {}], deal=deal, rules=rules)
        turns.append(position_of(table.wait_until(lambda game: game["ply"] == 3)))
    assert turns[0] == turns[1] == turns[2]


def test_no_token_or_key_is_stored_or_logged(serve):
    server = serve("--bot-workers", 0, "--log-level", "debug")
    api, key = Api(server.url), "a-secret-idempotency-key"
    created = api.post("/v1/games", {"seats": [{}, {"open": True}]}, key=key).json()
    path, tokens = f"/v1/games/{created['game']['id']}", [created["owner_token"], created["invite_token"]]
    tokens += [created["seat_tokens"][0], api.post(f"{path}/join", {"name": "x"}, tokens[1], key=key).json()["token"]]
    for token in tokens:
        api.post(f"{path}/resign", {token: token}, token, key=key, headers={"X-Request-Id": token})
        api.post(f"{path}/resign", {}, token, key=key)
        api.get(f"/v1/games/{token}?token={token}", token)
    server.stop()
    stored = b"".join(file.read_bytes() for file in server.data_dir.rglob("*") if file.is_file()).decode("latin-1")
    assert created["game"]["id"] in stored and created["game"]["id"] in server.log
    assert not [secret for secret in (*tokens, key) if secret in stored or secret in server.log]
