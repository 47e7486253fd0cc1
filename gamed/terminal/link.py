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
from gamed.terminal.pulse import Pulse
from protocols.client import Client
from protocols.messages import AskPing, Goodbye, Hello, Refused, Welcome
from protocols.routes import NO_OUTAGE, Outage
from protocols.vocabulary import Command, Event

FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.25, 8
BACKOFF = 1.2  # Small, since a cluster has a dead node's rooms back in a few seconds.
HELLO_SECONDS = 15
FIRST_LOGIN_TRIES = 12  # They take about 8 s.

# To come back after one of these would be useless, or would undo somebody's wish.
_FINAL = {"replaced", "kicked", "banned", "logged_out", "deleted", "bad_key", "version"}
_PASSING = {"busy", "stopping"}
# The client sends these by itself, and so sends them later if the lobby is out.
_ROUTINE = "Browse", "FollowChat", "ReadThread", "LookAtTournament", "WantReadyChecks"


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
        self.outage = NO_OUTAGE
        self._clock = clock
        self._dial = dial
        self._listener = listener
        self._client: Client | None = None  # While it is welcome.
        self._key = self._token = ""
        self._wait = FIRST_WAIT_SECONDS
        self._postponed: dict[object, Command] = {}
        self._running: Deferred[None] | None = None

    def log_in(self, hello: Hello) -> None:
        self.stop()
        self._running = Deferred.fromCoroutine(self._stay(hello))

    def send(self, command: Command) -> None:
        if self.outage.lobby and (kind := type(command).__name__).startswith(_ROUTINE):
            subject = (getattr(command, name, None) for name in ("channel", "formed", "player"))
            self._postponed[kind, *subject] = command
        elif self._client:
            self._client.send(command)

    def stop(self) -> None:
        if self._running:
            self._running.addErrback(Failure.trap, CancelledError, ConnectingCancelledError)
            self._running.cancel()

    async def _stay(self, hello: Hello) -> None:
        self._key, self._token, self._wait = hello.key, "", FIRST_WAIT_SECONDS
        for _ in range(FIRST_LOGIN_TRIES):
            goodbye = await self._converse(hello, HELLO_SECONDS)
            if (known := bool(self._token)) or goodbye.reason not in _PASSING:
                break
            await self._back_off()
        while known and goodbye.reason not in _FINAL:
            self._listener(Dropped(goodbye.detail))
            if goodbye.reason == "expired":
                self._token = ""
            else:
                await self._back_off()
            if not (self._token or self._key):
                break
            hello = Hello(token=self._token) if self._token else Hello(key=self._key)
            # A proxy may hand the first tries to a node that has frozen.
            goodbye = await self._converse(hello, min(10 * self._wait, HELLO_SECONDS))
        self._listener(Ended(goodbye.reason, goodbye.detail))

    async def _back_off(self) -> None:
        """Unevenly, so that a restarted server is not met by everyone at once."""
        await deferLater(self._clock, self._wait * uniform(0.75, 1))
        self._wait = min(BACKOFF * self._wait, LONGEST_WAIT_SECONDS)

    async def _converse(self, hello: Hello, patience: float) -> Goodbye:
        """One connection, to its end."""
        goodbye = Goodbye("", "The connection is lost.")
        try:
            client = await self._dial()
        except (ConnectError, DNSLookupError):
            return goodbye

        def hear(event: Event) -> None:
            nonlocal goodbye
            pulse.hear(event)
            match event := cleaned(event):
                case Goodbye():
                    goodbye = event
                    client.transport.loseConnection()
                case Welcome():
                    self._client, self._wait = client, FIRST_WAIT_SECONDS
                    self._key, self._token = event.key or self._key, event.token
                case Outage():
                    self._note_outage(event)
                case Refused(command=AskPing.type):  # An older server is alive all the same.
                    return
            self._listener(event)

        pulse = Pulse(self._clock, client, patience)
        client.listener = hear
        client.send(hello)
        try:
            await client.closed()
        finally:
            self._client = None
            self._note_outage(NO_OUTAGE)
            pulse.stop()
            if client.connected:
                client.transport.abortConnection()
        return goodbye

    def _note_outage(self, outage: Outage) -> None:
        self.outage = outage
        postponed, self._postponed = self._postponed, {}
        for command in postponed.values():
            self.send(command)
