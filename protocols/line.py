"""A client's one stream of messages each way, which can pass from a socket to the next."""

from collections.abc import Callable
from typing import Any
from urllib.parse import quote, urlsplit

from twisted.internet import error
from twisted.internet.defer import CancelledError, Deferred, TimeoutError

from protocols.messages import VOCABULARY, Goodbye
from protocols.routes import Rerouted, Rerouting
from protocols.transport.dialling import Socket, dial
from protocols.vocabulary import encode, type_of

OPENING_SECONDS = 5  # For the new socket to open.
PARTING_SECONDS = 5  # For the old one to end after that.
LAST_WORDS_SECONDS = 1  # The same, once the new one has ended.

# Any other reason for which the new socket is refused says nothing about the login.
_FINAL = {"replaced", "kicked", "banned", "logged_out", "deleted"}
_UNOPENED = (
    *(error.ConnectError, error.ConnectingCancelledError, error.DNSLookupError),
    *(CancelledError, TimeoutError),
)


class Line:
    """
    It sends on `socket`. `received` gets each payload in order, and `ended` is called once.
    `moved` is called between the last payload of one socket and the first of the next.
    """

    socket: Socket

    def __init__(
        self,
        reactor: Any,
        url: str,
        received: Callable[[bytes], None],
        moved: Callable[[], None],
        ended: Callable[[], None],
    ) -> None:
        self.up = False
        self._reactor = reactor
        self._url = url
        self._received, self._moved, self._ended = received, moved, ended
        self._node = ""  # The one that `socket` asked for.
        self._wanted: tuple[str, str] | None = None
        self._switching = False
        self._opening: Deferred[Socket] | None = None

    async def open(self, endpoint: Any) -> None:
        self.socket = await dial(self._reactor, self._url, self._received, endpoint)
        self.socket.ended, self.up = self._end, True

    def reroute(self, node: str, token: str) -> None:
        """Goes over to that node. Of those asked for during a switch, the latest comes next."""
        self._wanted = node, token
        if not self._switching:
            self._switching = True
            Deferred.fromCoroutine(self._follow())

    async def _follow(self) -> None:
        try:
            while self.up and self._wanted:
                (node, token), self._wanted = self._wanted, None
                if node != self._node:  # Or a proxy that ignores the name would keep us moving.
                    await self._switch(node, token)
        finally:
            self._switching = False

    async def _switch(self, node: str, token: str) -> None:
        held: list[bytes] = []
        self._opening = Deferred.fromCoroutine(
            dial(self._reactor, _url_of(self._url, node), held.append)
        )
        try:
            new = await self._opening.addTimeout(OPENING_SECONDS, self._reactor)
        except _UNOPENED:
            return
        finally:
            self._opening = None
        old, self.socket, self._node = self.socket, new, node
        old.send_payload(encode(Rerouting()))
        new.send_payload(encode(Rerouted(token)))
        parted = await self._read_out(old, new)
        new.received, new.ended = self._hear_first, self._end
        if parted:
            self._moved()
        else:  # Something may be missing, so only a goodbye is worth hearing.
            held = [payload for payload in held if _goodbye(payload)]
        for payload in held:
            new.received(payload)
        if not new.up:
            self._end()
        elif not parted:
            new.received = _ignore
            new.transport.abortConnection()

    async def _read_out(self, old: Socket, new: Socket) -> bool:
        """Hands on the rest of the old socket, and says whether it has ended as it should."""
        over: Deferred[bool] = Deferred()

        def finish(parted: bool = False) -> None:
            old.received = old.ended = _ignore
            if old.up:
                old.transport.abortConnection()
            if patience.active():
                patience.cancel()
            over.callback(parted)

        def hear(payload: bytes) -> None:
            if (goodbye := _goodbye(payload)) and goodbye.reason == "rerouted":
                finish(parted=True)
            else:
                self._received(payload)

        patience = self._reactor.callLater(PARTING_SECONDS, finish)
        old.received, old.ended = hear, finish
        new.ended = lambda: patience.reset(LAST_WORDS_SECONDS)
        return await over

    def _hear_first(self, payload: bytes) -> None:
        self.socket.received = self._received
        if (goodbye := _goodbye(payload)) and goodbye.reason not in _FINAL:
            payload = encode(Goodbye("disconnected", goodbye.detail))
        self._received(payload)

    def _end(self) -> None:
        self.up = False
        if self._opening:
            self._opening.cancel()
        self._ended()


def _url_of(url: str, node: str) -> str:
    parts = urlsplit(url)
    kept = [pair for pair in parts.query.split("&") if pair and not pair.startswith("node=")]
    return parts._replace(query="&".join([*kept, f"node={quote(node, safe='')}"])).geturl()


def _goodbye(payload: bytes) -> Goodbye | None:
    event = VOCABULARY.decode_event(payload) if type_of(payload) == Goodbye.type else None
    return event if isinstance(event, Goodbye) else None


def _ignore(*_: object) -> None:
    pass
