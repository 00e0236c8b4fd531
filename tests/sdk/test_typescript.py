import json
import os
import re
import subprocess

from tests.support.processes import REPO, need


def test_the_manuals_typescript_client_type_checks_and_plays_a_game(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{REPO / 'node_modules/.bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    (source,) = re.findall(r"```ts\n(.*?)```", (REPO / "docs/clients.md").read_text(), re.DOTALL)
    (tmp_path / "client.mts").write_text(source.replace("http://127.0.0.1:8000", server.url))
    document = REPO / "openapi/openapi.json"
    for command in (
        [need("openapi-typescript"), document, "--default-non-nullable", "false", "--output", "api.d.ts"],
        [need("tsc"), "--strict", "--skipLibCheck", "--target", "es2022", "--module", "nodenext", "client.mts"],
        [need("node"), "client.mjs"],
    ):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    assert [type(score) for score in json.loads(done.stdout)] == [int, int]
