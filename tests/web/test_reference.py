"""The interactive API reference at /docs."""

import requests
from playwright.sync_api import expect

from tests.support.browser import button


def test_the_reference_works_under_a_prefix_without_another_host_and_advises_on_tokens_and_streams(server, windows):
    paths = requests.get(f"{server.url}/openapi.json").json()["paths"]
    operations = [method for path in paths.values() for method in path if method != "parameters"]
    page = windows.new()
    # Like a proxy that strips its prefix, and tells the server nothing of it.
    page.route(
        "**/games-night/**",
        lambda route: route.fulfill(response=route.fetch(url=route.request.url.replace("/games-night", ""))),
    )
    page.goto(f"{server.url}/games-night/docs")
    expect(page.locator(".opblock")).to_have_count(len(operations))
    expect(page.locator("body > header")).to_contain_text("Authorize")
    page.locator(".opblock").get_by_text("Create a game", exact=True).click()
    with page.expect_response("**/games-night/v1/games") as response:
        button(page, "Execute").click()
    assert response.value.status == 201
    expect(page.locator(".live-responses-table")).to_contain_text("owner_token")

    stream = page.locator(".opblock", has_text="stream_events")
    stream.locator(".opblock-summary-control").click()
    expect(stream).to_contain_text(f"curl -N {server.url}/games-night/v1/games/")
    expect(button(stream, "Execute")).to_have_count(0)
