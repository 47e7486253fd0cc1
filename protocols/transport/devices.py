"""The cookie by which a browser is known again, so that a ban or a mute can follow it."""

import hashlib
import re
import secrets

COOKIE = "gamed_device"
COOKIE_SECONDS = 400 * 86_400  # Browsers allow no more. Each connection renews it.

_SENT = re.compile(rf"(?:^|[;,])\s*{COOKIE}=([0-9a-f]{{32}})\s*(?:$|[;,])")


def device_in(cookies: str) -> str:
    """The id in a `Cookie` header, or empty."""
    return found[1] if (found := _SENT.search(cookies)) else ""


def new_device() -> str:
    return secrets.token_hex(16)


def hashed(device: str) -> str:
    return device and hashlib.sha256(device.encode()).hexdigest()[:32]


def cookie_for(device: str, origin: str) -> str:
    """
    A `Set-Cookie` header for the answer to `/ws`. With no `Path`, the browser takes the folder of
    that URL, which is the site's root under any proxy's prefix. The page's origin tells of TLS.
    """
    secure = "; Secure" if origin.lower().startswith("https:") else ""
    return f"{COOKIE}={device}; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}"
