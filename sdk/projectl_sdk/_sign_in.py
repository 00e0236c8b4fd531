"""Sign-in for apps: the app's side of OAuth 2's authorization code flow with PKCE."""

import secrets
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode, urlsplit

from ._calls import Call, Form
from ._failures import ApiError
from ._model import Model


@dataclass(frozen=True)
class SignIn:
    """A sign-in that is under way. Keep it secret, and until the person is back."""

    url: str
    """Where to send the person."""
    verifier: str = field(repr=False)


class Grant(Model):
    access_token: str


def start(base_url: str, redirect_uri: str, scopes: Sequence[str], app: str) -> SignIn:
    verifier = secrets.token_urlsafe(32)
    query = {
        "response_type": "code",
        "client_id": app,
        "redirect_uri": redirect_uri,
        "scope": scopes if isinstance(scopes, str) else " ".join(scopes),
        "state": secrets.token_urlsafe(16),
        "code_challenge": urlsafe_b64encode(sha256(verifier.encode()).digest()).rstrip(b"=").decode(),
        "code_challenge_method": "S256",
    }
    return SignIn(f"{base_url}/oauth/authorize?{urlencode(query)}", verifier)


def token_call(sign_in: SignIn, returned_to: str) -> Call:
    asked, answer = (dict(parse_qsl(urlsplit(url).query)) for url in (sign_in.url, returned_to))
    issuer = sign_in.url.partition("/oauth/authorize?")[0]
    if answer.get("state") != asked["state"] or not _is_same_server(answer.get("iss", ""), issuer):
        raise ApiError(400, {"code": "invalid_state", "detail": "This address is not the answer to this sign-in."})
    if "code" not in answer:
        raise ApiError(403, {"code": answer.get("error", "access_denied"), "detail": "The person did not agree."})
    form = Form(grant_type="authorization_code", code=answer["code"], code_verifier=sign_in.verifier)
    form.update(client_id=asked["client_id"], redirect_uri=asked["redirect_uri"])
    return Call("POST", "/oauth/token", body=form, token="")


def _is_same_server(one: str, other: str) -> bool:
    return len({(url.scheme, url.hostname, url.path) for url in map(urlsplit, (one, other))}) == 1
