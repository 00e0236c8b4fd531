import json
import shutil
import subprocess
import sys

from projectl_sdk import Client, errors
from tests.support.processes import REPO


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
