"""A login that outlives its connections."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import uniform
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.error import ConnectError, ConnectingCancelledError, DNSLookupError
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from gamed.terminal.cleaning import cleaned
from protocols.client import Client
from protocols.messages import Goodbye, Hello, Welcome
from protocols.vocabulary import Command, Event

FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.25, 8
HELLO_SECONDS = 15

# To come back after one of these would be useless, or would undo somebody's wish.
_FINAL = {"replaced", "kicked", "banned", "logged_out", "deleted", "bad_key", "version"}


@dataclass(frozen=True)
class Dropped:
    """The connection is down, and is being mended."""

    detail: str


@dataclass(frozen=True)
class Ended:
    """The login has failed, or is over. With no `reason`, no gamed has answered."""

    reason: str
    detail: str


News = Event | Dropped | Ended


class Link:
    def __init__(
        self, clock: Any, dial: Callable[[], Awaitable[Client]], listener: Callable[[News], None]
    ) -> None:
        self._clock = clock
        self._dial = dial
        self._listener = listener
        self._client: Client | None = None  # While it is welcome.
        self._key = self._token = ""
        self._wait = FIRST_WAIT_SECONDS
        self._running: Deferred[None] | None = None

    def log_in(self, hello: Hello) -> None:
        self.stop()
        self._running = Deferred.fromCoroutine(self._stay(hello))

    def send(self, command: Command) -> None:
        if self._client:
            self._client.send(command)

    def stop(self) -> None:
        if self._running:
            self._running.addErrback(Failure.trap, CancelledError, ConnectingCancelledError)
            self._running.cancel()

    async def _stay(self, hello: Hello) -> None:
        self._key, self._token = hello.key, ""
        goodbye = await self._converse(hello)
        known = bool(self._token)
        while known and goodbye.reason not in _FINAL:
            self._listener(Dropped(goodbye.detail))
            if goodbye.reason == "expired":
                self._token = ""
            else:  # Unevenly, so that a restarted server is not met by everyone at once.
                await deferLater(self._clock, self._wait * uniform(0.75, 1))
                self._wait = min(2 * self._wait, LONGEST_WAIT_SECONDS)
            if not (self._token or self._key):
                break
            hello = Hello(token=self._token) if self._token else Hello(key=self._key)
            goodbye = await self._converse(hello)
        self._listener(Ended(goodbye.reason, goodbye.detail))

    async def _converse(self, hello: Hello) -> Goodbye:
        """One connection, to its end."""
        goodbye, patience = Goodbye("", "The connection is lost."), HELLO_SECONDS
        try:
            client = await self._dial()
        except (ConnectError, DNSLookupError):
            return goodbye

        def hear(event: Event) -> None:
            nonlocal goodbye, patience
            match event := cleaned(event):
                case Goodbye():
                    goodbye = event
                    client.transport.loseConnection()
                case Welcome():
                    self._client, self._wait = client, FIRST_WAIT_SECONDS
                    self._key, self._token = event.key or self._key, event.token
                    patience = event.silence_seconds
            if silence.active():
                silence.reset(patience)
            self._listener(event)

        # A connection that has died without a word would otherwise seem to be there for ever.
        silence = self._clock.callLater(patience, client.transport.abortConnection)
        client.listener = hear
        client.send(hello)
        try:
            await client.closed()
        finally:
            self._client = None
            if silence.active():
                silence.cancel()
            if client.connected:
                client.transport.abortConnection()
        return goodbye
