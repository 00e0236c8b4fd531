import subprocess
import sys

import pytest

from projectl.api.errors import CODES
from tests.support.api import DOCUMENT, Api, body_of, validator

OPERATIONS = [operation for item in DOCUMENT["paths"].values() for operation in item.values()]


def test_the_served_document_is_the_committed_one(api):
    assert body_of(api.get("/openapi.json")) == DOCUMENT


@pytest.mark.slow
def test_the_document_is_valid():
    from openapi_spec_validator import validate  # A slow import.

    validate(DOCUMENT)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation["operationId"])
def test_an_operation_has_a_summary_its_codes_and_examples_that_fit(operation):
    assert operation["summary"] and set(operation["x-error-codes"]) <= set(CODES)
    for part in (operation.get("requestBody", {}), *operation["responses"].values()):
        for content in part.get("content", {}).values():
            name = content["examples"]["example"]["$ref"].rpartition("/")[2]
            example = DOCUMENT["components"]["examples"][name]["value"]
            if "$ref" in content["schema"]:
                validator(content["schema"]["$ref"]).validate(example)


def test_every_code_belongs_to_some_operation():
    used = {code for operation in OPERATIONS for code in operation["x-error-codes"]}
    assert used == set(CODES) - {"method_not_allowed"}


@pytest.mark.slow
def test_generated_requests_get_no_500_and_no_answer_outside_the_document(serve, tmp_path):
    server = serve("--bot-workers", 0, "--workers", 1)
    api = Api(server.url)
    # Real ids and a real token take the generated requests past 401 and 404.
    table = api.create(undo="free", rules={"may_pass": True})
    tournament = body_of(api.post("/v1/tournaments", {"bots": ["greedy", "random"]}), 202)["tournament"]
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\ngame_id = "{table.id}"\ntournament_id = "{tournament["id"]}"\nwait = 0\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--seed", "1"]
    command += ["--checks", f"{checks},response_schema_conformance", "--phases", "examples,coverage,fuzzing"]
    command += ["--max-examples", "10", "--header", f"Authorization: Bearer {table.tokens[0]}"]
    # A running game's stream has no end to wait for.
    command += ["--exclude-operation-id", "stream_events", "--generation-database", "none"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-2000:]
    assert table.read()["version"] > 2
