"""
The page, and the daemon's own site once for each seat.

A seat's site is under `/seat/NAME/`. The shell keeps a login for each path, so each is a client of
its own.
"""

from pathlib import Path
from typing import Any

from autobahn.twisted.resource import WebSocketResource
from klein import Klein
from twisted.internet.endpoints import UNIXClientEndpoint
from twisted.internet.error import ConnectError
from twisted.web.client import (
    Agent,
    FileBodyProducer,
    RequestTransmissionFailed,
    ResponseFailed,
    readBody,
)
from twisted.web.resource import IResource
from twisted.web.server import Request
from twisted.web.static import File

from gamed.ctl.dev import pipes
from gamed.ctl.dev.sockets import Factory, PageSocket, SeatSocket
from gamed.ctl.dev.supervisor import Supervisor
from web.policy import FOR_PAGES

STATIC = Path(__file__).parent / "static"

_SEAT_SCRIPT = b'<head><script type="module" src="/dev/seat.js"></script>'
_OF_ONE_HOP = ("Connection", "Content-Length", "Transfer-Encoding")


class Routes:
    app = Klein()

    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self._page_socket = WebSocketResource(Factory(PageSocket, supervisor))
        self._seat_socket = WebSocketResource(Factory(SeatSocket, supervisor))
        self._agent = Agent.usingEndpointFactory(supervisor.reactor, self)

    def endpointForURI(self, uri: object) -> UNIXClientEndpoint:
        """For the agent, which asks only the daemon."""
        supervisor = self._supervisor
        return UNIXClientEndpoint(supervisor.reactor, str(supervisor.folder / pipes.HTTP_SOCKET))

    @app.route("/", methods=["GET"])
    def page(self, request: Request) -> bytes:
        request.setHeader("Content-Security-Policy", f"{FOR_PAGES}; frame-src 'self'")
        request.setHeader("Cross-Origin-Opener-Policy", "same-origin")
        return (STATIC / "index.html").read_bytes()

    @app.route("/dev/", methods=["GET"], branch=True)
    def page_file(self, request: Request) -> IResource:
        request.setHeader("Content-Security-Policy", FOR_PAGES)
        request.setHeader("Cache-Control", "no-cache")
        return File(str(STATIC))

    @app.route("/ws", methods=["GET"])
    @app.route("/seat/<seat>/ws", methods=["GET"])
    def websocket(self, request: Any, seat: str = "") -> Any:
        request.channel.transport.unregisterProducer()
        request.channel.setTimeout(None)
        return self._seat_socket if seat else self._page_socket

    @app.route("/seat/<seat>/", branch=True)
    async def seats_site(self, request: Request, seat: str) -> bytes:
        return await self._forward(request, b"/" + request.uri.split(b"/", 3)[3])

    @app.route("/<any(api, games, static):folder>/", methods=["GET"], branch=True)
    async def for_the_page(self, request: Request, folder: str) -> bytes:
        return await self._forward(request, request.uri)

    async def _forward(self, request: Any, uri: bytes) -> bytes:
        """Gives the daemon's answer, which our own page may frame."""
        await self._supervisor.settled()
        headers = request.requestHeaders.copy()
        for name in _OF_ONE_HOP:
            headers.removeHeader(name)
        body = FileBodyProducer(request.content) if request.method == b"POST" else None
        try:
            answer = await self._agent.request(
                request.method, b"http://daemon" + uri, headers, body
            )
            content: bytes = await readBody(answer)
        except (ConnectError, RequestTransmissionFailed, ResponseFailed):
            request.setResponseCode(503)
            request.setHeader("Refresh", "1")  # A seat comes back by itself.
            request.setHeader("Content-Type", "text/plain; charset=utf-8")
            return b"The game is not running."
        request.setResponseCode(answer.code)
        for name, values in answer.headers.getAllRawHeaders():
            framed = [
                v.replace(b"frame-ancestors 'none'", b"frame-ancestors 'self'") for v in values
            ]
            request.responseHeaders.setRawHeaders(name, framed)
        request.setHeader("X-Frame-Options", "SAMEORIGIN")
        if answer.headers.getRawHeaders("Content-Type", [""])[0].startswith("text/html"):
            return content.replace(b"<head>", _SEAT_SCRIPT, 1)
        return content
