"""Sends a large answer no faster than its client takes it, so that little of it is in memory."""

from collections.abc import Awaitable, Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IPushProducer
from twisted.web.server import Request
from zope.interface import implementer

PART_BYTES = 256 * 1024


@implementer(IPushProducer)
class Download:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._resumed: Deferred[None] | None = None

    async def send(
        self, size: int, read: Callable[[int, int], Awaitable[bytes]], part_bytes: int = PART_BYTES
    ) -> None:
        """Sends `size` bytes, each part from `read(start, length)`. A hang-up cancels this."""
        request = self._request
        request.setHeader("Content-Length", str(size))
        if request.method == b"HEAD":
            return
        request.registerProducer(self, True)
        for start in range(0, size, part_bytes):
            if self._resumed:
                await self._resumed
            if not (part := await read(start, part_bytes)):
                request.loseConnection()  # The rest has been removed meanwhile.
                break
            request.write(part)
        request.unregisterProducer()

    def pauseProducing(self) -> None:
        self._resumed = self._resumed or Deferred()

    def resumeProducing(self) -> None:
        resumed, self._resumed = self._resumed, None
        if resumed and not resumed.called:
            resumed.callback(None)

    def stopProducing(self) -> None:
        pass
