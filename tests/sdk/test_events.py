"""Typed events: what a type checker makes of them, and that the plain `Event` and `Effect` still work."""

import copy
import pickle
import subprocess
import sys
from typing import get_args, get_type_hints

import pytest
from jsonschema import Draft202012Validator

from projectl import engine
from projectl.domain import events
from projectl_sdk import models
from tests.support.api import DOCUMENT
from tests.support.processes import REPO

AT = "2026-01-01T12:00:00.000Z"
COMPLETED = {"type": "completed", "puzzle": "W01", "reward": None}
ACTION = {"version": 3, "type": "action", "at": AT, "seat": 0, "ply": 1, "action": {"type": "pass"}}

# With --strict, mypy reports an `ignore` that silences nothing.
NARROWING = """
from typing import assert_type
from projectl_sdk import AsyncClient, Client, models

def unnarrowed(event: models.Event) -> int | None:
    return event.seat

for event in Client("").follow(""):
    unnarrowed(event)
    len(event.effects)  # type: ignore[arg-type]
    if event.type == "actoin":  # type: ignore[comparison-overlap]
        pass
    if event.type == "action":
        assert_type(event.seat, int)
        for effect in event.effects:
            match effect:
                case models.DealtEffect():
                    assert_type(effect.puzzle, str)
    elif isinstance(event, models.FinishedEvent):
        assert_type(event.result, models.Result)

async def main(client: AsyncClient) -> None:
    assert_type(await client.get_record("", format="text"), str)
    assert_type(await client.get_game(""), models.Game)
    async for news in client.follow_feed():
        if news.type == "your_turn":
            assert_type(news.game_id, str)
"""


@pytest.mark.slow
def test_mypy_narrows_events_and_catches_a_misspelt_type(tmp_path):
    (tmp_path / "narrowing.py").write_text(NARROWING)
    files = [tmp_path / "narrowing.py", REPO / "examples/host_games.py"]
    done = subprocess.run([sys.executable, "-m", "mypy", *files], cwd=REPO, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_code_for_the_plain_classes_still_runs():
    document = ACTION | {"effects": [COMPLETED]}
    event = models.Event.from_dict(document)
    assert type(event) is models.ActionEvent and type(event.effects[0]) is models.CompletedEffect
    assert isinstance(event, models.Event) and isinstance(event.effects[0], models.Effect)
    assert (event.result, event.to_ply, event.effects[0].slot, event.to_dict()) == (None, None, None, document)
    assert event.effects == [models.Effect(**COMPLETED)]
    assert event == pickle.loads(pickle.dumps(event)) == copy.deepcopy(event)


def test_an_unknown_type_is_accepted_but_a_known_one_must_have_its_fields():
    validator = Draft202012Validator({"$ref": "#/components/schemas/Event", "components": DOCUMENT["components"]})
    unknown = {"version": 3, "type": "chat", "at": AT, "seat": 1}
    assert validator.is_valid(unknown) and validator.is_valid(ACTION | {"effects": [{"type": "new"}]})
    assert not validator.is_valid(ACTION)
    event = pickle.loads(pickle.dumps(models.Event.from_dict(unknown)))
    assert (type(event), event.to_dict()) == (models.UnknownEvent, unknown)


@pytest.mark.parametrize(("name", "union"), [("Event", events.Event), ("Effect", engine.Effect)])
def test_the_document_describes_each_type_that_the_server_writes(name, union):
    schemas = DOCUMENT["components"]["schemas"]
    for written in get_args(union):
        fields = get_type_hints(written)
        for kind in get_args(fields["type"]):
            described = schemas[schemas[name]["discriminator"]["mapping"][kind].rpartition("/")[2]]
            assert set(described["properties"]) == set(fields)
