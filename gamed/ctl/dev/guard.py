"""Keeps other sites out. Loopback alone would not, since the developer's browser is inside it."""

import re
from typing import Any

from twisted.web import server

from protocols.refusal import Refusal
from web.headers import header

BODY_BYTES = 64 * 1024 * 1024

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")  # A tunnel may change the port.


class GuardedRequest(server.Request):
    """A request with a bounded body, which is answered only if our own pages may have made it."""

    channel: Any
    _received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > BODY_BYTES:
            self.channel.transport.abortConnection()
        else:
            super().handleContentChunk(data)

    def process(self) -> None:
        self.setHeader("X-Content-Type-Options", "nosniff")
        try:
            _check(self)
        except Refusal as refusal:
            self.setResponseCode(403)
            self.setHeader("Content-Type", "text/plain; charset=utf-8")
            self.write(refusal.detail.encode())
            self.finish()
        else:
            super().process()


def _check(request: server.Request) -> None:
    host, origin = header(request, "Host").lower(), header(request, "Origin").lower()
    if not _LOOPBACK.fullmatch(host):  # Any other name may have been pointed here by its owner.
        raise Refusal("allowed_origins", "gamedctl dev answers only as 127.0.0.1 or localhost.")
    followed_link = request.path == b"/" and header(request, "Sec-Fetch-Dest") == "document"
    foreign = header(request, "Sec-Fetch-Site") not in ("", "none", "same-origin")
    if origin not in ("", f"http://{host}") or (foreign and not followed_link):
        raise Refusal("allowed_origins", "gamedctl dev answers only its own pages.")
