"""The service that twistd runs: the core, and the sockets that lead to it."""

import gc
import time
from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any

from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.endpoints import UNIXServerEndpoint, serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamed import datafolder
from gamed.api import Api
from gamed.control import Control
from gamed.core import Core
from gamed.game import IGame
from gamed.settings import Settings
from protocols.refusal import Refusal
from protocols.tcp import TCPFactory
from storage.database import Database
from storage.schema import migrate
from web.site import Site

_log = Logger()


class Daemon(Service):
    """
    All that can stop start-up happens while it is built, when twistd still has the terminal.

    It is one service rather than a `MultiService`, which would not wait for one part to stop
    before stopping the next.
    """

    def __init__(self, reactor: Any, settings: Settings, games: Mapping[str, IGame]) -> None:
        self._reactor = reactor
        self._ports: dict[str, IListeningPort] = {}
        datafolder.lock(settings.data)
        path = (settings.data / datafolder.DATABASE).absolute()
        migrate(path)
        database, offload = Database(reactor, path), partial(_in_thread, reactor)
        self._core = core = Core(reactor, time.time, Random(), settings, games, database, offload)
        self._listen("http", settings.http, Site(core.gateway, Api(core)))
        self._listen("tcp", settings.tcp, TCPFactory(core.gateway))
        control = settings.data / datafolder.CONTROL_SOCKET
        control.unlink(missing_ok=True)  # The lock is ours, so a crash left it.
        endpoint = UNIXServerEndpoint(reactor, str(control), mode=0o600)
        self._listen("control", str(control), Control(core, self._addresses), endpoint)

    def startService(self) -> None:
        super().startService()
        Deferred.fromCoroutine(self._core.start()).addCallbacks(self._started, self._failed)

    def stopService(self) -> Deferred[None]:
        super().stopService()
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        await gatherResults([maybeDeferred(port.stopListening) for port in self._ports.values()])
        await self._core.stop()
        _log.info("gamed has stopped, with everything stored")

    def _started(self, _: None) -> None:
        gc.freeze()  # Or each full collection would walk every module, and hold up the ticks.
        _log.info("gamed is ready: play at {http} (raw TCP on {tcp})", **self._addresses())

    def _failed(self, failure: Failure) -> None:
        _log.failure("gamed could not open its standing rooms", failure)
        if self.running:
            self._reactor.callWhenRunning(self._reactor.stop)

    def _listen(self, name: str, description: str, factory: Any, endpoint: Any = None) -> None:
        outcomes: list[Any] = []
        try:
            endpoint = endpoint or serverFromString(self._reactor, description)
            endpoint.listen(factory).addBoth(outcomes.append)
            if isinstance(outcomes[0], Failure):
                outcomes[0].raiseException()
        except CannotListenError as error:
            cause = getattr(error.socketError, "strerror", None) or error.socketError
            raise Refusal("no_port", f"{name}: cannot listen on {description}: {cause}") from None
        except Exception as error:  # Each kind of endpoint has its own ways to be wrong.
            raise Refusal("no_port", f"{name}: cannot listen on {description}: {error}") from None
        self._ports[name] = outcomes[0]

    def _addresses(self) -> dict[str, str]:
        return {name: _url(name, self._ports[name].getHost()) for name in ("http", "tcp")}


def _in_thread(reactor: Any, *call: Any, **keywords: Any) -> Deferred[Any]:
    return deferToThreadPool(reactor, reactor.getThreadPool(), *call, **keywords)


def _url(scheme: str, address: Any) -> str:
    if not hasattr(address, "port"):
        return f"unix:{address.name.decode()}"
    host = f"[{address.host}]" if ":" in address.host else address.host
    return f"{scheme}://{host}:{address.port}"
