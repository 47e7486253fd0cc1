"""One connection's messages: it handles them in order, each in its turn and within the budget."""

from collections import deque
from dataclasses import dataclass
from typing import Any, Protocol

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from zope.interface import implementer

from gamed.limits import Limits
from gamed.persistence.health import cannot_save
from gamed.sessions.visitor import Own, Visitor
from protocols.limits.budget import Budget
from protocols.limits.move_meter import MoveMeter
from protocols.limits.rates import TokenBucket
from protocols.messages import VOCABULARY, Leave, Pong
from protocols.refusal import Refusal
from protocols.screens import Watch
from protocols.transport.connection import Connection
from protocols.transport.interfaces import IReceiver
from protocols.vocabulary import FIRST_GAME_TYPE, Command, encode, type_of
from storage.database import Unavailable

# A client that goes on asking past its budget is cut off, as one that floods is.
REFUSALS_PER_SECOND, REFUSAL_BURST = 5, 60

_FIRST_GAME_BYTE = FIRST_GAME_TYPE >> 8
_PONG, _LEAVE = encode(Pong()), encode(Leave())
_log = Logger()


class Greeting(Protocol):
    """The `Greeter`, or a node's way to the coordinator's."""

    async def log_in(self, connection: Connection, payload: bytes) -> tuple[Visitor, str]: ...

    async def let_watch(self, connection: Connection, payload: bytes) -> object: ...

    def welcome(self, visitor: Any, key: str) -> None: ...

    def see_off(self, visitor: Any) -> None: ...


class Handling(Protocol):
    """The same for `Commands`."""

    async def handle(self, visitor: Any, command: Command) -> None: ...


class Showing(Protocol):
    """The same for `Screens`."""

    def handle(self, screen: Any, payload: bytes) -> None: ...

    def leave(self, screen: Any) -> None: ...


@dataclass(frozen=True)
class Services:
    """What all sessions share."""

    clock: IReactorTime
    limits: Limits
    budget: Budget
    greeter: Greeting
    commands: Handling
    screens: Showing


@implementer(IReceiver)
class Session:
    """
    The receiver of one connection. While one message waits, for its turn, a room or the database,
    those behind it wait too.
    """

    _moves: MoveMeter  # From the login on.

    def __init__(self, services: Services, connection: Connection) -> None:
        self._services = services
        self._budget = services.budget
        self._connection = connection
        self._visitor: Visitor | None = None
        self._screen: object = None  # In place of a visitor, if it only watches.
        self._backlog: deque[bytes] = deque()
        self._refusals = TokenBucket(REFUSALS_PER_SECOND, REFUSAL_BURST)

    def payload_received(self, payload: bytes) -> None:
        if payload[0] >= _FIRST_GAME_BYTE and self._visitor and not self._backlog:
            # A light player's move never waits, so it is spared the cost of a coroutine.
            if self._moves.play_at_once(payload):
                self._connection.use_shortcut(self._visitor.shortcut())
                return
        elif payload == _PONG and (self._visitor or self._screen):
            return  # Its coming was all that mattered.
        self._connection.use_shortcut(None)  # No input may overtake this.
        self._backlog.append(payload)
        if len(self._backlog) == 1:
            Deferred.fromCoroutine(self._work())
        elif len(self._backlog) > 2 * self._services.limits.message_burst:
            self._connection.close("busy", "The server cannot keep up with your messages.")

    def connection_closed(self) -> None:
        if self._visitor:
            self._budget.call(self._connection.payer, self._services.greeter.see_off, self._visitor)
        elif self._screen:
            self._services.screens.leave(self._screen)

    async def _work(self) -> None:
        in_lump = False
        while self._backlog and self._connection.open:
            payload = self._backlog[0]
            move = payload[0] >= _FIRST_GAME_BYTE
            try:
                if not (move and in_lump):
                    await self._budget.turn(self._connection.payer, move)
                if self._connection.open and self._affords(payload, move):
                    await self._serve(payload, move)
            except Exception as error:
                self._failed(payload, error)
            self._backlog.popleft()
            in_lump = move and self._visitor is not None and self._moves.in_lump
        if self._visitor and self._connection.open:
            self._connection.use_shortcut(self._visitor.shortcut())

    def _affords(self, payload: bytes, move: bool) -> bool:
        try:
            if payload != _LEAVE:
                self._budget.check(self._connection.payer, move)
        except Refusal as refusal:
            if not self._refusals.take(self._services.clock.seconds()):
                self._connection.close(refusal.reason, refusal.detail)
            self._budget.call(self._connection.payer, self._failed, payload, refusal)
            return False
        return True

    async def _serve(self, payload: bytes, move: bool) -> None:
        if self._screen:
            handle = self._services.screens.handle
            self._budget.call(self._connection.payer, handle, self._screen, payload)
        elif self._visitor is None:
            await self._greet(payload)
        elif move:
            self._moves.play(payload)
        else:
            await self._budget.follow(self._connection.payer, self._handle(self._visitor, payload))

    async def _greet(self, payload: bytes) -> None:
        budget, connection, greeter = self._budget, self._connection, self._services.greeter
        if type_of(payload) == Watch.type:
            watching = greeter.let_watch(connection, payload)
            self._screen = await budget.follow(connection.payer, watching)
            return
        visitor, key = await budget.follow(connection.payer, greeter.log_in(connection, payload))
        self._visitor = visitor
        self._moves = MoveMeter(self._services.clock, budget, connection.payer, visitor.play)
        budget.call(connection.payer, greeter.welcome, visitor, key)

    async def _handle(self, visitor: Visitor, payload: bytes) -> None:
        if isinstance(command := VOCABULARY.decode_command(payload), Own):
            await visitor.act(command)
        else:
            await self._services.commands.handle(visitor, command)

    def _failed(self, payload: bytes, error: Exception) -> None:
        if isinstance(error, Unavailable):
            error = cannot_save()
        if not isinstance(error, Refusal):
            _log.failure("A message from {address} failed", address=self._connection.address)
            self._connection.close("server_failed", "Something went wrong on the server.")
        elif self._visitor:
            self._connection.refuse(type_of(payload), error)
        else:
            self._connection.close(error.reason, error.detail)
