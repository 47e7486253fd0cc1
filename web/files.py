"""A file in memory, and the answer to a request for it: whole, in part, or unchanged."""

import gzip
import hashlib
from http import HTTPStatus

from twisted.web.server import Request
from werkzeug.http import parse_accept_header, parse_etags, parse_range_header

from web.download import Download
from web.headers import header

PART_BYTES = 32 * 1024


class File:
    """A file's content and tag. The tag is a hash, so it is the same on any machine."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self.tag = hashlib.sha256(content).hexdigest()[:24]

    async def send(self, request: Request) -> None:
        """Answers a request, weighing its conditions in the order of RFC 9110, section 13.2.2."""
        request.setHeader("ETag", f'"{self.tag}"')
        request.setHeader("Accept-Ranges", "bytes")
        request.setHeader("Cache-Control", "no-cache")  # An upgrade must not meet a stale codec.
        size = len(self.content)
        if not parse_etags(header(request, "If-Match") or "*").contains(self.tag):
            _send_nothing(request, HTTPStatus.PRECONDITION_FAILED)
        elif parse_etags(header(request, "If-None-Match")).contains_weak(self.tag):
            request.setResponseCode(HTTPStatus.NOT_MODIFIED)
        elif (span := self._wanted(request)) is None:
            await send_bytes(request, memoryview(self.content))
        elif span:
            request.setResponseCode(HTTPStatus.PARTIAL_CONTENT)
            request.setHeader("Content-Range", f"bytes {span[0]}-{span[-1]}/{size}")
            await send_bytes(request, memoryview(self.content)[span.start : span.stop])
        else:
            request.setHeader("Content-Range", f"bytes */{size}")
            _send_nothing(request, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE)

    def _wanted(self, request: Request) -> range | None:
        """The one range that is asked for. Several get the whole file, as RFC 9110 allows."""
        if request.method != b"GET" or header(request, "If-Range") not in ("", f'"{self.tag}"'):
            return None
        asked = parse_range_header(header(request, "Range"))
        if not (self.content and asked and asked.units == "bytes" and len(asked.ranges) == 1):
            return None
        start, stop = asked.ranges[0]  # Werkzeug gives them as the bounds of a slice.
        return range(len(self.content))[start:stop]


class Compressible:
    """A document that is made once and sent often, plain or compressed."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self._plain, self._packed = File(content), File(gzip.compress(content, 3, mtime=0))
        self.tag = self._plain.tag

    async def send(self, request: Request, media_type: str) -> None:
        request.setHeader("Content-Type", media_type)
        request.responseHeaders.addRawHeader("Vary", "Accept-Encoding")
        if packed := prefers_gzip(request):
            request.setHeader("Content-Encoding", "gzip")
        await (self._packed if packed else self._plain).send(request)


def prefers_gzip(request: Request) -> bool:
    accepted = parse_accept_header(header(request, "Accept-Encoding"))
    return accepted["gzip"] > 0 and accepted["gzip"] >= accepted["identity"]


def _send_nothing(request: Request, status: int) -> None:
    request.setResponseCode(status)
    request.setHeader("Content-Length", "0")
    request.responseHeaders.removeHeader("Content-Encoding")


async def send_bytes(request: Request, content: memoryview) -> None:
    async def read(start: int, length: int) -> bytes:
        return bytes(content[start : start + length])

    await Download(request).send(len(content), read, PART_BYTES)
