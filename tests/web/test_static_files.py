import pytest
import requests


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/docs", "text/html"),
        ("/static/main.js", "text/javascript"),
        ("/static/styles/theme.css", "text/css"),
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
