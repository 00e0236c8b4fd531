import re

import pytest
import requests

from projectl.pictures import theme
from tests.support.shared import REPO


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/docs", "text/html"),
        ("/embed.js", "text/javascript"),
        ("/static/embed/element.js", "text/javascript"),
        ("/static/main.js", "text/javascript"),
        ("/static/styles/theme.css", "text/css"),
        ("/static/styles/colors.css", "text/css"),
        ("/static/docs/swagger-ui-bundle.js", "text/javascript"),
    ],
)
def test_files_come_under_a_strict_policy_and_are_revalidated(server, path, media_type):
    answer = requests.get(server.url + path)
    policy = answer.headers["Content-Security-Policy"]
    assert answer.headers["Content-Type"] == f"{media_type}; charset=utf-8"
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert answer.headers["Cache-Control"] == "no-cache"
    assert requests.get(server.url + path, headers={"If-None-Match": answer.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("name", ["missing.js", "art", "types.d.ts", "index.html", "..%2Fsettings.py"])
def test_only_the_clients_own_assets_are_served(server, name):
    assert requests.get(f"{server.url}/static/{name}").json()["code"] == "not_found"


def test_the_colours_of_the_pictures_are_served_and_no_style_sheet_repeats_one(server):
    colors = set(re.findall(r"#[0-9a-f]{6}", repr([value for name, value in vars(theme).items() if name.isupper()])))
    served = requests.get(f"{server.url}/static/styles/colors.css").text
    written = "".join(path.read_text() for path in (REPO / "service/projectl/web").rglob("*.css"))
    assert len(colors) > 40 and [color for color in colors if color not in served] == []
    assert [color for color in colors if color in written] == []
