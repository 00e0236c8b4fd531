import inspect
import json
import shutil
import subprocess
import sys

import pytest

from projectl_sdk import AsyncClient, Client, errors, models
from tests.support.processes import REPO


@pytest.mark.slow
def test_the_check_names_an_edited_file_and_finds_the_others_up_to_date(tmp_path):
    for folder in ("sdk", "openapi"):
        shutil.copytree(REPO / folder, tmp_path / folder)
    shutil.copy(REPO / "pyproject.toml", tmp_path)
    (tmp_path / "sdk/projectl_sdk/errors.py").write_text("")
    check = subprocess.run([sys.executable, tmp_path / "sdk/generate.py", "--check"], capture_output=True, text=True)
    assert check.stderr == "sdk/projectl_sdk/errors.py is out of date. Run python sdk/generate.py.\n"
    assert (check.returncode, (tmp_path / "sdk/projectl_sdk/errors.py").read_text()) == (1, "")


def test_every_operation_has_a_method_and_every_code_an_exception():
    document = json.loads((REPO / "openapi/openapi.json").read_bytes())
    names = {operation["operationId"] for verbs in document["paths"].values() for operation in verbs.values()}
    assert names <= set(dir(Client))
    assert set(errors.BY_CODE) == set(document["x-error-codes"])


def test_both_clients_have_the_same_methods_and_arguments():
    def methods(client):
        return {
            name: [(each.name, each.kind, each.default) for each in inspect.signature(method).parameters.values()]
            for name, method in inspect.getmembers(client, inspect.isfunction)
            if name == "__init__" or name[0] != "_"
        }

    assert methods(AsyncClient) == methods(Client)


def test_every_enum_has_a_name():
    """Of an enum written in place, generators such as openapi-python-client make a new class at each use."""
    text = (REPO / "openapi/openapi.json").read_text()
    schemas, enums = json.loads(text)["components"]["schemas"], []
    json.loads(text, object_hook=lambda node: enums.append(node) if "enum" in node and "type" in node else node)
    named = [schema for schema in schemas.values() if "enum" in schema]
    assert enums == named and schemas["ShapeName"] in named


def test_a_model_is_read_and_built_without_the_fields_of_later_releases():
    earlier = {
        "version": 1,
        "seat": 0,
        "actions": [],
        "master_available": False,
        "placements": [],
        "reward_options": {},
    }
    legal = models.LegalActions.from_dict(earlier)
    assert (legal, legal.to_dict(), bool(legal.best_finish)) == (models.LegalActions(**earlier), earlier, False)
