"""
Publishing and subscribing through Valkey, or Redis.

A message arrives at most once, and those of one sender arrive in order.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from hiredis import ReplyError
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from gamed.cluster.valkey_connection import UNREACHABLE, Connection, Dialler, ignore, packed
from gamed.server_urls import read_bus_url
from protocols.refusal import Refusal

RETRY_SECONDS = 0.15
UNSENT_BYTES = 32 * 1024 * 1024  # As much as the server holds for a subscriber, by default.
PROBE = b"gamed:probe"  # A channel on which to try the user's rights.

_PING = packed("PING")
_PUBLISH_PROBE = packed("PUBLISH", PROBE, "")
_UNSUBSCRIBE = packed("UNSUBSCRIBE")
_REPLIES_ON, _REPLIES_OFF = (packed("CLIENT", "REPLY", mode) for mode in ("ON", "OFF"))

_log = Logger()


class Valkey:
    """A connection that publishes and one that listens, which are lost and made again together."""

    def __init__(self, reactor: Any, url: str) -> None:
        self.connected = False  # It can publish, and its subscription is confirmed.
        self._reactor = reactor
        self._address = read_bus_url(url)
        self._channel = PROBE
        self._receive: Callable[[bytes], None] = ignore
        self._publisher: Connection | None = None
        self._subscriber: Connection | None = None
        self._unconfirmed = 0  # Subscriptions.
        self._held = bytearray()  # Until they are confirmed.
        self._retry: Any = None
        self._told = ""
        self._stopped = False

    async def start(self) -> None:
        """Connects, or raises a `Refusal` that names the cause. After that it reconnects."""
        self._dialler = Dialler(self._reactor, self._address)
        try:
            await self._connect()
        except Refusal as refusal:
            raise Refusal(refusal.reason, f"the bus at {self._address} {refusal}") from None

    def listen(self, channel: str, receive: Callable[[bytes], None]) -> None:
        """
        Replaces the earlier subscription. What is published before the server has confirmed the new
        one is held back until then, so that no answer to it is missed.
        """
        self._channel, self._receive = channel.encode(), receive
        self._subscribe()

    def publish(self, messages: list[tuple[str, bytes]]) -> None:
        """Each is a channel and a payload. Without a connection they are dropped."""
        if not (publisher := self._publisher):
            return
        data = b"".join([packed(b"PUBLISH", *message) for message in messages])
        if publisher.backlog + len(self._held) + len(data) > UNSENT_BYTES:
            publisher.drop("does not keep up")
        elif self.connected:
            publisher.write(data)
        else:
            self._held += data

    def stop(self) -> None:
        """What was published still goes out."""
        self._stopped = True
        if self._retry and self._retry.active():
            self._retry.cancel()
        if publisher := self._publisher:
            publisher.leave(bytes(self._held) + _REPLIES_ON)
            self._publisher = None
        self._disconnect()

    async def _connect(self) -> None:
        with ExitStack() as unless_it_works:
            publisher = await self._dialler.dial()
            unless_it_works.callback(publisher.drop)
            await _prepare_to_publish(publisher)
            subscriber = await self._dialler.dial()
            unless_it_works.callback(subscriber.drop)
            await _prepare_to_listen(subscriber, channel := self._channel)
            if publisher.ended:
                raise publisher.ended
            if self._stopped:
                return
            unless_it_works.pop_all()
        self._publisher, self._subscriber, self.connected = publisher, subscriber, True
        publisher.on_end = subscriber.on_end = self._lost
        subscriber.on_reply = self._heard
        if channel != self._channel:
            self._subscribe()

    def _subscribe(self) -> None:
        if self._subscriber:
            self.connected = False
            self._unconfirmed += 1
            self._subscriber.write(_UNSUBSCRIBE + packed("SUBSCRIBE", self._channel))

    def _heard(self, reply: list[Any]) -> None:
        if reply[0] == b"message":
            if reply[1] == self._channel:
                try:
                    self._receive(reply[2])
                except Exception:
                    _log.failure("A message from the bus could not be handled")
        elif reply[0] == b"subscribe":
            self._unconfirmed -= 1
            if self._publisher and not self._unconfirmed:
                self.connected = True
                self._publisher.write(bytes(self._held))
                self._held.clear()

    def _disconnect(self) -> None:
        for connection in filter(None, (self._publisher, self._subscriber)):
            connection.on_end = ignore
            connection.drop()
        self._publisher = self._subscriber = None
        self.connected, self._unconfirmed = False, 0
        self._held.clear()

    def _lost(self, why: Refusal) -> None:
        self._disconnect()
        self._tell(why)
        self._try_later()

    def _try_later(self) -> None:
        if not self._stopped:
            self._retry = self._reactor.callLater(
                RETRY_SECONDS, lambda: Deferred.fromCoroutine(self._reconnect())
            )

    async def _reconnect(self) -> None:
        try:
            await self._connect()
        except Refusal as why:
            if why.reason != UNREACHABLE and why.detail != self._told:  # It needs the operator.
                self._tell(why)
            self._try_later()
        except Exception:
            _log.failure("Connecting to the bus failed")
            self._try_later()
        else:
            if not self._stopped:
                _log.info("The bus at {address} is back", address=str(self._address))

    def _tell(self, why: Refusal) -> None:
        self._told = why.detail
        _log.warn(
            "The bus at {address} {why}; reconnecting", address=str(self._address), why=why.detail
        )


async def _prepare_to_publish(connection: Connection) -> None:
    await _demand(connection, "PUBLISH", PROBE, "")
    # A reply to each batch would cost the server a write, and this process a waking.
    if isinstance(await connection.ask("CLIENT", "REPLY", "ON"), ReplyError):
        connection.ping = _PUBLISH_PROBE
    else:
        connection.ping = _REPLIES_ON + _PUBLISH_PROBE + _REPLIES_OFF
        connection.write(_REPLIES_OFF)


async def _prepare_to_listen(connection: Connection, channel: bytes) -> None:
    await _demand(connection, "PING")
    await _demand(connection, "UNSUBSCRIBE")
    await _demand(connection, "SUBSCRIBE", channel)
    connection.ping = _PING


async def _demand(connection: Connection, command: str, *arguments: bytes | str) -> None:
    if isinstance(reply := await connection.ask(command, *arguments), ReplyError):
        raise Refusal("bad_bus", f"says that this user may not {command.lower()}: {reply}")
