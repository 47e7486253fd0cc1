"""
A spare copy of a browser's key, in a cookie. Safari wipes what scripts have stored after seven days
without a visit, but not a cookie that the server has set.

The cookie only ever goes back to the page. It logs nobody in, and the key is not even looked up.
"""

import re

from twisted.web.server import Request

from protocols.refusal import Refusal
from web import policy
from web.headers import header

LIFE_SECONDS = 400 * 86_400  # The longest that browsers allow.

_KEY = re.compile(rb"[\w-]{0,64}")


def keep(request: Request) -> None:
    """
    Sets it to the body, or with none clears it. It has no `Path`, so a browser sends it to these
    routes' folder alone, under whatever prefix a proxy has added.
    """
    policy.check_own_page(request)
    assert request.content
    if not _KEY.fullmatch(key := request.content.read()):
        raise Refusal("malformed", "The body must be a key, or empty.")
    request.addCookie(
        _name(request),
        key,
        max_age=str(LIFE_SECONDS if key else 0),
        secure=header(request, "Origin").startswith("https:"),
        httpOnly=True,
        sameSite="strict",
    )


def recall(request: Request) -> str:
    policy.check_own_page(request)
    key = request.getCookie(_name(request)) or b""
    return key.decode() if _KEY.fullmatch(key) else ""


def _name(request: Request) -> bytes:
    """All the ports of a host share its cookies, and each may have a gamed of its own."""
    port = re.search(r":([0-9]{1,5})$", header(request, "Origin"))
    return b"gamed_key" + (port[1].encode() if port else b"")
