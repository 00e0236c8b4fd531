from concurrent.futures import ThreadPoolExecutor

import pytest

from projectl.domain import limits
from tests.support.api import Api, body_of, code_of
from tests.support.oauth import App
from tests.support.players import Person


@pytest.fixture
def ann(api):
    return Person(api, "ann")


def error_of(response):
    assert response.headers["Cache-Control"] == "no-store"
    return body_of(response, 400)["error"]


def test_an_app_gets_an_ordinary_token_with_the_scopes_that_were_agreed(api, ann):
    app, described = App(api), body_of(api.get("/.well-known/oauth-authorization-server"))
    assert (described["token_endpoint"], described["code_challenge_methods_supported"]) == (
        f"{api.url}/oauth/token",
        ["S256"],
    )
    page = app.page()
    assert page.status_code == 200 and "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    back = app.sent_back(ann.token)
    assert back | {"code": ""} == {"from": "here", "code": "", "state": "a b&c", "iss": described["issuer"]}
    given = body_of(app.fetch(back["code"]))
    assert (given["token_type"], given["scope"], round(given["expires_in"] / 86400)) == ("Bearer", "play", 365)
    assert body_of(api.get("/v1/me", given["access_token"]))["name"] == ann.name
    assert code_of(api.request("DELETE", "/v1/me", given["access_token"])) == (403, "insufficient_scope")
    own, entry = body_of(api.get("/v1/me/tokens", ann.token))["tokens"]
    assert (entry["app"], entry["name"], entry["scopes"], entry["created_by"]) == (
        "app.example",
        "My app",
        ["play"],
        own["id"],
    )
    assert entry["last_used_at"] and (own["app"], own["scopes"]) == (None, ["read", "play", "account"])


def test_a_person_who_declines_needs_no_player_and_only_a_token_for_the_account_agrees(api, ann):
    app = App(api, scope=None)
    assert app.sent_back(None, allow=False)["error"] == "access_denied"
    assert code_of(app.decide(None)) == (401, "unauthorized")
    reader = app.sign_in(ann.token)
    assert code_of(api.post("/v1/seeks", {}, reader)) == code_of(app.decide(reader)) == (403, "insufficient_scope")
    manager = body_of(api.post("/v1/me/tokens", {"scopes": ["account"]}, ann.token), 201)["token"]
    assert code_of(app.decide(manager)) == (403, "insufficient_scope")


@pytest.mark.parametrize(
    "change",
    [
        {"code_verifier": "x" * 43},
        {"code_verifier": None},
        {"redirect_uri": "https://app.example/back"},
        {"redirect_uri": "https://APP.example/back?from=here"},
        {"redirect_uri": None},
        {"client_id": "Another app"},
    ],
    ids=str,
)
def test_a_code_is_of_no_use_with_anything_changed_nor_afterwards(api, ann, change):
    app = App(api)
    code = app.sent_back(ann.token)["code"]
    assert error_of(app.fetch(code, **change)) in ("invalid_grant", "invalid_request")
    assert error_of(app.fetch(code)) == "invalid_grant"
    assert len(body_of(api.get("/v1/me/tokens", ann.token))["tokens"]) == 1


@pytest.mark.slow
def test_a_code_works_once_and_a_second_use_revokes_its_token(api, ann):
    app = App(api)
    code = app.sent_back(ann.token)["code"]
    token = body_of(app.fetch(code))["access_token"]
    assert error_of(app.fetch(code)) == "invalid_grant" and api.get("/v1/me", token).status_code == 401

    def fetch(code):
        twin = App(Api(api.url))
        twin.verifier = app.verifier
        return twin.fetch(code).status_code

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(fetch, [app.sent_back(ann.token)["code"]] * 8)) == [200] + [400] * 7


@pytest.mark.slow
def test_a_code_ends_with_the_token_that_agreed(api, ann):
    app, device = App(api), ann.new_token()
    code = app.sent_back(device["token"])["code"]
    ann.revoke(device)
    assert error_of(app.fetch(code)) == "invalid_grant"


@pytest.mark.parametrize(
    ("asked", "says"),
    [
        *(
            ({"redirect_uri": uri}, "redirect_uri")
            for uri in (
                None,
                "http://app.example/",
                "http://127.0.0.1.app.example/",
                "https://good.example@app.example/",
                "https://good.example\\@app.example/",
                "https://app.example/#part",
                "https:/app.example",
                "https:///app.example",
                "https://\u0430pp.example/",
                "https://[::1/",
                "https://app.example/\r\nSet-Cookie: a=b",
                "//app.example/",
                "javascript://app.example/%0aalert(1)",
                "JavaScript:alert(1)",
                "data:/text/html,x",
                "file:///etc/passwd",
                "web+foo://x/y",
                "x-safari-https://site.example/back",
                "googlechromes://site.example/back",
            )
        ),
        ({"code_challenge_method": "plain"}, "code_challenge_method"),
        ({"code_challenge_method": None}, "code_challenge_method"),
        ({"code_challenge": None, "code_challenge_method": None}, "code_challenge"),
        ({"scope": "play admin"}, "read, play, account"),
        ({"scope": ["read", "account"]}, "Multiple"),
        ({"response_type": "token"}, "response type"),
        ({"client_id": None}, "client_id"),
    ],
    ids=str,
)
def test_a_bad_request_is_explained_and_sends_nobody_anywhere(api, ann, asked, says):
    app = App(api, **asked)
    page = app.page()
    assert (page.status_code, page.headers["Content-Type"]) == (400, "text/plain; charset=utf-8") and says in page.text
    assert code_of(app.decide(ann.token)) == code_of(app.decide(None, allow=False)) == (422, "invalid_request")


@pytest.mark.parametrize(
    ("uri", "shown"),
    [
        ("http://127.0.0.1:5173/", "127.0.0.1:5173"),
        ("http://localhost/back", "localhost"),
        ("http://[::1]:80/", "[::1]:80"),
        ("org.example.app:/back", "org.example.app:"),
        ("myapp://back", "myapp:"),
    ],
)
def test_loopback_and_an_apps_own_scheme_are_allowed(api, ann, uri, shown):
    app = App(api, redirect_uri=uri)
    assert body_of(app.decide(ann.token))["redirect_to"].startswith(f"{uri}?code=")
    app.sign_in(ann.token)
    assert body_of(api.get("/v1/me/tokens", ann.token))["tokens"][-1]["app"] == shown


def test_an_app_that_signs_in_again_and_again_replaces_its_own_tokens(api, ann):
    tokens = [App(api).sign_in(ann.token) for _ in range(limits.TOKENS_PER_PLAYER + 1)]
    assert api.get("/v1/me", tokens[-1]).ok and api.get("/v1/me", ann.token).ok
    assert len(body_of(api.get("/v1/me/tokens", ann.token))["tokens"]) == 1 + 5


@pytest.mark.slow
def test_an_app_cannot_shed_its_name_nor_outlive_its_revocation(api, ann):
    token = App(api, scope="play account").sign_in(ann.token)
    assert code_of(App(api, redirect_uri="https://other.example/").decide(token)) == (403, "forbidden")
    child = body_of(api.post("/v1/me/tokens", {"name": "browser"}, token), 201)
    assert child["app"] == "app.example"
    assert api.request("DELETE", f"/v1/me/tokens/{child['created_by']}", child["token"]).ok
    assert [(each["app"], each["current"]) for each in body_of(api.get("/v1/me/tokens", ann.token))["tokens"]] == [
        (None, True)
    ]


@pytest.mark.slow
def test_off_loopback_it_needs_a_trusted_proxy_that_has_tls(api, serve):
    public = {"Host": "games.example", "X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/l"}
    assert "--trusted-proxies" in App(api).page(headers=public).text
    proxied = Api(serve("--trusted-proxies", 1, "--bot-workers", 0).url)
    assert App(proxied).page(headers=public).status_code == 200
    described = body_of(proxied.get("/.well-known/oauth-authorization-server", headers=public))
    assert described["authorization_endpoint"] == "https://games.example/l/oauth/authorize"


@pytest.mark.parametrize(
    "options", [{}, {"json": {"grant_type": "authorization_code"}}, {"data": {"grant_type": '\u2603"\n'}}]
)
def test_a_token_request_that_is_none_gets_oauths_error(api, options):
    assert error_of(api.request("POST", "/oauth/token", **options)) == "unsupported_grant_type"
