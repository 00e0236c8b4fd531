"""Another site signs a player in, through the consent page."""

from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import TAKE_A_ONE, ApiPlayer, Site, button, click, download, fits_the_width, hurried, region
from tests.support.layout import Nginx
from tests.support.oauth import App
from tests.support.processes import REPO, need

FILES = {
    "/": Path(__file__).with_name("app.html"),
    "/oauth4webapi.js": REPO / "node_modules/oauth4webapi/build/index.js",
}
# Both presses come before any timer can fire. The second one's button is still down when the wait is over.
PRESS_AT_ONCE = """new MutationObserver((_, observer) => {
    const allow = [...document.querySelectorAll("button")].find((each) => each.textContent === "Allow");
    if (!allow) return;
    observer.disconnect();
    allow.click();
    allow.dispatchEvent(new PointerEvent("pointerdown"));
}).observe(document, { childList: true, subtree: true })"""
PRESS_AS_IT_COMES_TO_THE_FRONT = "allow => { dispatchEvent(new Event('focus')); allow.click(); }"


@pytest.fixture(scope="module")
def app_host():
    if not FILES["/oauth4webapi.js"].exists():
        need("oauth4webapi, from npm ci,")
    with Site({path: file.read_text() for path, file in FILES.items()}) as site:
        yield site.host


def consent_link(server, **asked):
    return f"{server.url}/oauth/authorize?{urlencode(App(None, **asked).query)}"


def test_a_new_player_lets_in_an_app_behind_a_prefix_denies_it_more_and_revokes_it(serve, start, windows, app_host):
    api = serve("--trusted-proxies", "1")
    url = start(Nginx, f"server {urlsplit(api.url).netloc};").url + "/projectl"
    name, app = "<i>Ida & co", windows.new()

    def ask(page, scope):
        page.goto(f"http://{app_host}/?{urlencode({'server': url, 'scope': scope})}")
        click(button(page, "Sign in"))
        expect(page.locator("h1")).to_have_text(f"Allow {app_host} to use your player?")

    ask(app, "play")
    expect(app.get_by_role("listitem")).to_contain_text(["See your games", "Play as you"])
    assert "trusted.example" not in app.content() and "Manage" not in app.content()
    expect(button(app, "Allow")).to_have_count(0)
    app.get_by_label("Player name").fill(name)
    click(button(app, "Create"))
    assert download(app, "Save the key as a file").decode().split()[-1].startswith(f"{url}/#/sign-in?key=plp_")
    click(button(app, "Done"))
    expect(app.locator("main")).to_contain_text(f"You are signed in as {name}.")
    click(button(app, "Allow"))
    expect(app.locator("output")).to_have_text("Allowed: play")

    def call(*request):
        return app.evaluate("request => call(...request)", list(request))

    game = call("POST", "/v1/games", {"seats": [{"player": name}, {"name": "guest"}]})["game"]
    assert call("POST", f"/v1/games/{game['id']}/actions", {"actions": [TAKE_A_ONE]})["game"]["ply"] == 1
    assert call("DELETE", "/v1/me")["code"] == "insufficient_scope"

    page = app.context.new_page()
    ask(page, "read account")
    expect(page.get_by_role("listitem")).to_contain_text(["See your games", "delete your player"])
    click(button(page, "Deny"))
    expect(page.locator("output")).to_have_text("Refused: access_denied")

    page.goto(f"{url}/")
    click(page.get_by_role("link", name="Your profile"))
    rows = region(page, "Keys and apps").get_by_role("listitem")
    expect(rows).to_contain_text(["This browser", f"App {app_host}"])
    for fact in ("See your games · Play as you", "Last used", "Expires"):
        expect(rows.last).to_contain_text(fact)
    click(button(page, f"Revoke {app_host}"))
    click(button(page.locator("dialog"), "Revoke"))
    expect(rows).to_have_count(1)
    assert call("GET", "/v1/me")["code"] == "unauthorized"


def test_a_key_signs_in_on_the_page_and_no_stray_press_allows(server, windows):
    player, page = ApiPlayer(server.url, "consenting"), windows.new()
    decisions = []
    page.on("request", lambda request: request.method == "POST" and decisions.append(request.post_data_json))
    page.add_init_script(PRESS_AT_ONCE)
    page.goto(consent_link(server, redirect_uri="org.example.app://trusted.example/back", scope=""))
    expect(page.locator("h1")).to_have_text("Allow org.example.app://trusted.example/back to use your player?")
    expect(page.locator("main")).to_contain_text("it may be an app or a site")
    expect(page.locator("main")).not_to_contain_text("on your device")
    expect(page.get_by_role("listitem")).to_have_count(1)
    click(button(page, "Sign in with a key"))
    page.get_by_label("Key or link").fill(player.token)
    click(button(page, "Sign in"))
    allow = button(page, "Allow")
    with hurried(page):
        expect(allow).to_be_enabled()
        allow.dispatch_event("click", {"detail": 1})
        allow.evaluate(PRESS_AS_IT_COMES_TO_THE_FRONT)
        expect(allow).to_be_enabled()
    # The page sends only one answer, so this shows that no yes went before it.
    page.route("**/oauth/authorize?*", lambda route: route.fulfill(json={"redirect_to": "#back"}))
    click(button(page, "Deny"))
    expect(page.locator("h1")).to_have_text("You have denied the app")
    assert decisions == [{"allow": False}]


def test_the_page_hides_no_scope_and_no_part_of_a_host_and_cannot_be_framed(server, windows, app_host):
    host, page = f"trusted.{'a' * 60}.example", windows.new()
    link = consent_link(server, redirect_uri=f"https://{host}/", scope="read\x1faccount")
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(link)
    expect(page.locator("h1")).to_contain_text(host)
    expect(page.get_by_role("listitem")).to_contain_text(["See your games", "Manage your account"])
    assert fits_the_width(page)

    page = windows.browser.new_page()  # In any other window, a breach of the policy would fail the test.
    page.goto(f"http://{app_host}/?{urlencode({'server': server.url})}")
    with page.expect_event("requestfailed", lambda request: "/oauth/authorize" in request.url) as refused:
        page.evaluate("src => document.body.append(Object.assign(document.createElement('iframe'), { src }))", link)
    assert refused.value.failure == "net::ERR_BLOCKED_BY_RESPONSE"


def test_closed_sign_up_is_explained_wherever_a_player_is_made(serve, windows):
    closed, page = serve("--no-sign-up"), windows.new()
    page.goto(consent_link(closed))
    expect(page.locator("main")).to_contain_text("Sign-up is closed")
    expect(button(page, "Sign in with a key")).to_be_visible()
    page.goto(closed.url)
    expect(region(page, "Become a player")).to_contain_text("Sign-up is closed")
    click(button(page, "Play"))
    expect(page.locator("dialog")).to_contain_text("Sign-up is closed")
    expect(page.get_by_label("Player name")).to_have_count(0)
