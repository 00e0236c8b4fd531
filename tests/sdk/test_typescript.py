import json
import os
import re
import subprocess

import pytest

from tests.support.processes import REPO, need

NARROWING = """
import type { components } from "./api.js";

export function describe(e: components["schemas"]["Event"], news: components["schemas"]["FeedEvent"]): number {
  const unnarrowed: number | undefined = e.seat;
  // @ts-expect-error
  if (e.type === "actoin") return 0;
  // @ts-expect-error
  if (news.type === "your_trun") return news.seat;
  // @ts-expect-error
  e.effects.length;
  if (e.type !== "action") return unnarrowed ?? 0;
  for (const effect of e.effects) {
    // @ts-expect-error
    if (effect.type === "daelt") return 0;
    if (effect.type === "dealt") return effect.slot + effect.puzzle.length;
  }
  return e.ply;
}
"""


@pytest.mark.slow
def test_the_manuals_typescript_client_plays_a_game_and_events_narrow(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{REPO / 'node_modules/.bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    (source,) = re.findall(r"```ts\n(.*?)```", (REPO / "docs/clients.md").read_text(), re.DOTALL)
    (tmp_path / "client.mts").write_text(source.replace("http://127.0.0.1:8000", server.url))
    (tmp_path / "narrowing.mts").write_text(NARROWING)
    document = REPO / "openapi/openapi.json"
    sources = ["client.mts", "narrowing.mts"]
    for command in (
        [need("openapi-typescript"), document, "--default-non-nullable", "false", "--output", "api.d.ts"],
        [need("tsc"), "--strict", "--skipLibCheck", "--target", "es2022", "--module", "nodenext", *sources],
        [need("node"), "client.mjs"],
    ):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    assert [type(score) for score in json.loads(done.stdout)] == [int, int]
