"""A Twisted client for gamed's protocol, over either transport."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, Self, TypeVar

from twisted.internet.defer import Deferred

from protocols.line import Line
from protocols.messages import VOCABULARY, Entered, Goodbye, Hello, Ping, Pong, Refused, Welcome
from protocols.refusal import Refusal
from protocols.routes import NO_OUTAGE, Outage, Reroute
from protocols.vocabulary import FIRST_GAME_TYPE, Command, Event, Vocabulary, encode, type_of

INBOX_EVENTS = 10_000

E = TypeVar("E", bound=Event)


class Client:
    """
    A connection to a daemon, which sends commands and collects events.

    Events wait in `inbox`, which drops its oldest when full, until `expect` takes them. A program
    that would rather be called sets `listener`. Pings are answered either way. A payload for which
    `sieve` is true is not decoded. On a WebSocket it goes over to the node that a `Reroute` names,
    unless `follows_routes` is cleared or it was given an endpoint.
    """

    def __init__(self, reactor: Any, games: Mapping[str, Vocabulary]) -> None:
        self.inbox: deque[Event] = deque(maxlen=INBOX_EVENTS)
        self.listener: Callable[[Event], None] = self.inbox.append
        self.sieve: Callable[[bytes], bool] = lambda payload: False
        self.bytes_received = 0
        self.follows_routes = True
        self._reactor = reactor
        self._games = games
        self._game: Vocabulary | None = None
        self._waiting: list[Deferred[None]] = []
        self._token = ""
        self._outage = NO_OUTAGE
        self._routable = False
        self._line: Line

    @classmethod
    async def connect(
        cls, reactor: Any, url: str, games: Mapping[str, Vocabulary], endpoint: Any = None
    ) -> Self:
        """
        Connects to `url`, which is `ws://HOST:PORT/ws` or `tcp://HOST:PORT`, or under TLS `wss:` or
        `tls:`. Other games' events are skipped. An `endpoint` replaces the one that the URL gives.
        """
        client = cls(reactor, games)
        client._routable = url.lower().startswith("ws") and endpoint is None
        client._line = Line(reactor, url, client._payload_received, client._moved, client._wake)
        await client._line.open(endpoint)
        return client

    async def hello(
        self, *, name: str = "", key: str = "", token: str = "", password: str = ""
    ) -> Welcome:
        self.send(Hello(name=name, key=key, token=token, password=password))
        return await self.expect(Welcome)

    def send(self, command: Command) -> None:
        self.send_payload(encode(command))

    def send_payload(self, payload: bytes) -> None:
        self._line.socket.send_payload(payload)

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
    def connected(self) -> bool:
        return self._line.up

    @property
    def transport(self) -> Any:
        """The one that it sends on just now."""
        return self._line.socket.transport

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
            case Welcome(token=token):
                self._token = token
            case Outage():
                self._outage = event
            case Reroute(node) if self.follows_routes and self._routable:
                self._line.reroute(node, self._token)
        self.listener(event)
        self._wake()

    def _moved(self) -> None:
        if self._outage != NO_OUTAGE:  # It was the old node's, which will not say that it is over.
            self._payload_received(encode(NO_OUTAGE))

    def _news(self) -> Deferred[None]:
        self._waiting.append(Deferred())
        return self._waiting[-1]

    def _wake(self) -> None:
        waiting, self._waiting = self._waiting, []
        for news in waiting:
            if not news.called:
                news.callback(None)
