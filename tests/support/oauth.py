"""An app that signs a player in, without a browser."""

import base64
import hashlib
import secrets
from urllib.parse import parse_qsl, urlsplit

from tests.support.api import body_of


class App:
    def __init__(self, api, **asked):
        self.api, self.verifier = api, secrets.token_urlsafe(48)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(self.verifier.encode()).digest()).decode().rstrip("=")
        self.query = {
            "response_type": "code",
            "client_id": "My app",
            "redirect_uri": "https://app.example/back?from=here",
            "scope": "play",
            "state": "a b&c",
            "code_challenge": challenge,
            "code_challenge_method": "S256",
            **asked,
        }

    def page(self, **options):
        return self.api.request("GET", "/oauth/authorize", params=self.query, allow_redirects=False, **options)

    def decide(self, token, allow=True):
        return self.api.post("/oauth/authorize", {"allow": allow}, token, params=self.query)

    def sent_back(self, token, allow=True):
        """The parameters with which the person returns."""
        return dict(parse_qsl(urlsplit(body_of(self.decide(token, allow))["redirect_to"]).query))

    def fetch(self, code, **changes):
        own = {name: self.query[name] for name in ("client_id", "redirect_uri")}
        form = {"grant_type": "authorization_code", "code": code, "code_verifier": self.verifier, **own, **changes}
        return self.api.request("POST", "/oauth/token", data=form)

    def sign_in(self, token):
        return body_of(self.fetch(self.sent_back(token)["code"]))["access_token"]
