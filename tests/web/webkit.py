"""Safari's engine, as WebKitGTK on a virtual screen. Playwright drives only its own build, so this uses WebDriver."""

from contextlib import suppress
from pathlib import Path

import requests

from tests.support.processes import Process, free_port, need, wait_until

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_KEEP_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


class WebKit(Process):
    def __init__(self, folder):
        port = free_port()
        screen = [need("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1366x768x24"]
        homes = {f"XDG_{name}_HOME": str(folder) for name in ("CONFIG", "CACHE", "DATA")}
        lean = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "TMPDIR": str(folder)}
        super().__init__(folder, [*screen, need("WebKitWebDriver"), f"--port={port}"], homes | lean)
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0" / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
        self._url = f"http://127.0.0.1:{port}"

    def is_ready(self):
        with suppress(requests.ConnectionError):
            return requests.get(f"{self._url}/status").ok

    def open(self, url):
        self._url += "/session/" + self._post("session", capabilities={})["sessionId"]
        self._post("window/rect", width=1366, height=768)
        self._post("url", url=url)
        self._run(_KEEP_ERRORS + Path(__file__).with_name("clock.js").read_text())
        return self

    def do(self, command, target, *values):
        if command == "evaluate":
            return self._run(f"return {target}")
        element = wait_until(lambda: self._run("return document.querySelector(arguments[0])", target), target)[_ELEMENT]
        if command == "type":
            self._post(f"element/{element}/value", text=values[0])
        elif command == "click":
            away = {"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", "x": 0, "y": 0}]}
            self._post("actions", actions=[away])
            self._post(f"element/{element}/click")
        assert not self._run("return errors")
        return None

    def _run(self, script, *arguments):
        return self._post("execute/sync", script=script, args=arguments)

    def _post(self, path, **body):
        answer = requests.post(f"{self._url}/{path}", json=body, timeout=120)
        assert answer.ok, f"{path}: {answer.text}\n{self.log}"
        return answer.json()["value"]
