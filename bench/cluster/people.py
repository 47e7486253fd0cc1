"""Clients that log in, and that come back when they are cut off."""

from contextlib import asynccontextmanager, suppress
from enum import Enum
from itertools import count

from twisted.internet import reactor
from twisted.internet.defer import Deferred, TimeoutError
from twisted.internet.error import ConnectError

from bench.cluster.waiting import PATIENCE_SECONDS, sleep
from bench.crowd import VOCABULARIES
from protocols.client import Client
from protocols.messages import Hello, Welcome
from protocols.refusal import Refusal

RETRY_SECONDS = 0.25
TURNED_AWAY = ConnectError, TimeoutError, Refusal

_numbers = count(1)


class Way(Enum):
    FOLLOWING = "a WebSocket through the proxy, which goes where it is told"
    STAYING = "the same, which stays where it is"
    TCP = "raw TCP, to any node"


def new_name():
    return f"Player {next(_numbers)}"


async def log_in(url, follows_routes=False, **proof):
    """Gives the client and its `Welcome`."""
    client = await Client.connect(reactor, url, VOCABULARIES)
    client.follows_routes = follows_routes
    client.send(Hello(**proof))
    try:
        return client, await client.expect(Welcome, seconds=PATIENCE_SECONDS)
    except TURNED_AWAY:
        client.transport.abortConnection()
        raise


class Person:
    """
    `listener` hears all their events, `Welcome` too, whichever connection brings them. They come
    back by token, and use their key only if that has `expired`.
    """

    def __init__(self, stage, way, random, listener):
        self.name, self.way = new_name(), way
        self.logins = self.expired = 0
        self._stage, self._random, self._listener = stage, random, listener
        self._client, self._key, self._proof = None, "", {"name": self.name}
        self._leaving = False
        self._staying = Deferred.fromCoroutine(self._stay())

    @property
    def connected(self):
        return bool(self._client and self._client.connected)

    def send(self, command):
        if self.connected:
            self._client.send(command)

    async def leave(self):
        self._leaving = True
        if self.connected:
            await self._client.close()
        await self._staying

    async def _stay(self):
        while not self._leaving:
            try:
                client, welcome = await log_in(
                    self._url(), self.way is Way.FOLLOWING, **self._proof
                )
            except TURNED_AWAY as error:
                if isinstance(error, Refusal) and error.reason == "expired":
                    self.expired, self._proof = self.expired + 1, {"key": self._key}
                await sleep(RETRY_SECONDS)
                continue
            self._client, self._key = client, self._key or welcome.key
            self.logins, self._proof = self.logins + 1, {"token": welcome.token}
            client.listener = self._listener
            for event in (welcome, *client.inbox):
                self._listener(event)
            await (client.close() if self._leaving else client.closed())

    def _url(self):
        if self.way is Way.TCP:
            return self._random.choice([*self._stage.nodes.values()]).tcp
        return self._stage.cluster.websocket


@asynccontextmanager
async def newcomers(stage, every_seconds=0.5):
    """Guests keep registering meanwhile. Afterwards, every key that one was given must work."""
    keys, url, over = {}, stage.cluster.websocket, False

    async def register():
        while not over:
            with suppress(*TURNED_AWAY):
                client, welcome = await log_in(url, name=new_name())
                keys[welcome.name] = welcome.key
                await client.close()
            await sleep(every_seconds)

    registering = Deferred.fromCoroutine(register())
    try:
        yield keys
    finally:
        over = True
        await registering
    for name, key in keys.items():
        client, welcome = await log_in(url, key=key)
        await client.close()
        assert welcome.name == name
