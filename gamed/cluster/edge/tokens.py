"""Signed tokens, by which any node can tell at once that one was given by this cluster."""

import hmac
import secrets

from protocols.refusal import Refusal

SIGNATURE_CHARACTERS = 16


class Tokens:
    """Makes and checks them. Only the coordinator knows whether a token's login has ended."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def new_token(self, player: int) -> str:
        return self._signed(f"{player}.{secrets.token_urlsafe(24)}")

    def check(self, token: str) -> None:
        signed = self._signed(token[:-SIGNATURE_CHARACTERS])
        if not hmac.compare_digest(token.encode(), signed.encode()):
            raise Refusal("expired", "That login has ended. Log in again with your key.")

    def _signed(self, text: str) -> str:
        signature = hmac.digest(self._secret, text.encode(), "sha256").hex()
        return text + signature[:SIGNATURE_CHARACTERS]
