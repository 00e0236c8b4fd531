"""Tokens. Only their hashes are stored, so a copy of Redis lets nobody act."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256


def hash_token(token: str) -> str:
    return sha256(token.encode(errors="surrogatepass")).hexdigest()[:32]


class TokenFactory:
    """Makes the tokens of one answer. The same idempotency key and nonce make the same tokens again."""

    def __init__(self, key: str | None, nonce: str | None = None) -> None:
        self._secret = key.encode() if key else secrets.token_bytes(32)
        self.nonce = nonce or secrets.token_hex(16)

    def token(self, role: str | int) -> str:
        digest = hmac.digest(self._secret, f"{self.nonce}:{role}".encode(), "sha256")
        return "pl_" + urlsafe_b64encode(digest[:24]).decode()

    def hashed(self, role: str | int) -> str:
        return hash_token(self.token(role))
