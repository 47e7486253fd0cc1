"""A Twisted client for gamed's protocol, over either transport."""

import secrets
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from autobahn.twisted.websocket import WebSocketClientFactory, WebSocketClientProtocol
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol, wrapClientTLS
from twisted.internet.error import ConnectError
from twisted.internet.protocol import connectionDone
from twisted.internet.ssl import optionsForClientTLS
from twisted.protocols.basic import Int32StringReceiver
from twisted.python.failure import Failure

from protocols.limits.outbox import Outbox
from protocols.messages import VOCABULARY, Entered, Goodbye, Hello, Ping, Pong, Refused, Welcome
from protocols.refusal import Refusal
from protocols.transport.direct_writer import direct_writer
from protocols.transport.frames import framed, is_between_messages, take_whole_messages
from protocols.vocabulary import FIRST_GAME_TYPE, Command, Event, Vocabulary, encode, type_of

INBOX_EVENTS = 10_000

E = TypeVar("E", bound=Event)


class Client:
    """
    A connection to a daemon, which sends commands and collects events.

    Events wait in `inbox`, which drops its oldest when full, until `expect` takes them. A program
    that would rather be called sets `listener`. Pings are answered either way. A payload for which
    `sieve` is true is not decoded.
    """

    def __init__(self, reactor: Any, games: Mapping[str, Vocabulary]) -> None:
        self.inbox: deque[Event] = deque(maxlen=INBOX_EVENTS)
        self.listener: Callable[[Event], None] = self.inbox.append
        self.sieve: Callable[[bytes], bool] = lambda payload: False
        self.bytes_received = 0
        self.connected = False
        self._reactor = reactor
        self._games = games
        self._game: Vocabulary | None = None
        self._waiting: list[Deferred[None]] = []
        self._framing: _TCP | _WebSocket

    @classmethod
    async def connect(
        cls, reactor: Any, url: str, games: Mapping[str, Vocabulary], endpoint: Any = None
    ) -> Self:
        """
        Connects to `url`, which is `ws://HOST:PORT/ws` or `tcp://HOST:PORT`, or under TLS `wss:` or
        `tls:`. Other games' events are skipped. An `endpoint` replaces the one that the URL gives.
        """
        client = cls(reactor, games)
        parts = urlsplit(url)
        port = parts.port or {"ws": 80, "wss": 443}.get(parts.scheme)
        if parts.scheme not in ("ws", "wss", "tcp", "tls") or not parts.hostname or not port:
            raise ValueError(f"{url!r} is neither ws://HOST:PORT/ws nor tcp://HOST:PORT")
        client._framing = _WebSocket(client, url) if "ws" in parts.scheme else _TCP(client)
        if endpoint is None:
            endpoint = HostnameEndpoint(reactor, parts.hostname, port)
            if parts.scheme in ("wss", "tls"):
                endpoint = wrapClientTLS(optionsForClientTLS(parts.hostname), endpoint)
        opening = client._news()
        await connectProtocol(endpoint, client._framing)
        await opening
        if not client.connected:
            raise ConnectError(string=f"{url} does not take WebSockets")
        return client

    async def hello(
        self, *, name: str = "", key: str = "", token: str = "", password: str = ""
    ) -> Welcome:
        self.send(Hello(name=name, key=key, token=token, password=password))
        return await self.expect(Welcome)

    def send(self, command: Command) -> None:
        self.send_payload(encode(command))

    def send_payload(self, payload: bytes) -> None:
        self._framing.send_payload(payload)

    async def expect(
        self, kind: type[E], where: Callable[[E], object] = lambda _: True, seconds: float = 10
    ) -> E:
        """
        The next such event; those before it are dropped. A `Refused` or a `Goodbye` that is not
        the one expected raises `Refusal`, as the end of the connection does.
        """
        deadline = self._reactor.seconds() + seconds
        while True:
            while self.inbox:
                event = self.inbox.popleft()
                if isinstance(event, kind) and where(event):
                    return event
                if isinstance(event, Refused | Goodbye):
                    raise Refusal(event.reason, event.detail)
            if not self.connected:
                raise Refusal("disconnected", "The connection has closed.")
            await self._news().addTimeout(max(0, deadline - self._reactor.seconds()), self._reactor)

    @property
    def transport(self) -> Any:
        return self._framing.transport

    async def close(self) -> None:
        """Drops the connection. A seat is held for a while, unless `Leave` was sent first."""
        self.transport.loseConnection()
        await self.closed()

    async def closed(self) -> None:
        """Waits for the connection to end."""
        while self.connected:
            await self._news()

    def _payload_received(self, payload: bytes) -> None:
        self.bytes_received += len(payload)
        if self.sieve(payload):
            return
        vocabulary = VOCABULARY if type_of(payload) < FIRST_GAME_TYPE else self._game
        match event := vocabulary.decode_event(payload) if vocabulary else None:
            case None:
                return
            case Ping():
                self.send(Pong())
            case Entered(game=game):
                self._game = self._games.get(game)
        self.listener(event)
        self._wake()

    def _changed(self, connected: bool) -> None:
        self.connected = connected
        self._wake()

    def _news(self) -> Deferred[None]:
        self._waiting.append(Deferred())
        return self._waiting[-1]

    def _wake(self) -> None:
        waiting, self._waiting = self._waiting, []
        for news in waiting:
            if not news.called:
                news.callback(None)


class _TCP(Int32StringReceiver):
    MAX_LENGTH = 2**24

    def __init__(self, client: Client) -> None:
        self._client = client

    def connectionMade(self) -> None:
        self._client.transport.setTcpNoDelay(True)
        self._client._changed(connected=True)

    def stringReceived(self, string: bytes) -> None:
        self._client._payload_received(string)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._client._changed(connected=False)

    def send_payload(self, payload: bytes) -> None:
        self.sendString(payload)


class _WebSocket(WebSocketClientProtocol):
    def __init__(self, client: Client, url: str) -> None:
        super().__init__()
        self.factory = WebSocketClientFactory(url, reactor=client._reactor)
        self._client = client

    def onOpen(self) -> None:
        self._write = direct_writer(self.transport, Outbox())
        self._client._changed(connected=True)

    def dataReceived(self, data: bytes) -> None:
        if is_between_messages(self):
            data = take_whole_messages(data, False, self._whole)
        if data:
            super().dataReceived(data)

    def _whole(self, payload: bytes) -> bool:
        self._client._payload_received(payload)
        return True

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._whole(payload)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        self._client._changed(connected=False)

    def send_payload(self, payload: bytes) -> None:
        if self.state == self.STATE_OPEN:
            self._write(framed(payload, secrets.token_bytes(4)))
