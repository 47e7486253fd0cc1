"""The service that twistd runs: the core, the sockets that lead to it, and its signals."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from twisted.application.service import MultiService, Service
from twisted.internet import defer
from twisted.internet.defer import Deferred, DeferredLock, gatherResults, maybeDeferred
from twisted.internet.endpoints import UNIXServerEndpoint
from twisted.internet.ssl import CertificateOptions
from twisted.internet.task import LoopingCall
from twisted.logger import Logger, globalLogPublisher
from twisted.python.failure import Failure

from gamed import apart, compiled
from gamed.admin.logged_errors import count_error
from gamed.game import IGame
from gamed.rlimits import allow_most_files
from gamed.service import datafolder
from gamed.service.certificates import read_certificate
from gamed.service.checkup import checkup
from gamed.service.cores import make_backup_schedule, make_core
from gamed.service.listeners import Listener, listen
from gamed.service.settings import Settings
from gamed.service.systemd import Notifier
from protocols.limits.budget import Budget
from protocols.limits.shield import shielded
from protocols.limits.stopwatch import Stopwatch
from protocols.refusal import Refusal
from protocols.transport.dialects import DialectTCPFactory
from protocols.transport.fast_reactor import hasten
from protocols.transport.read_batching import ReadBatching
from protocols.transport.stalls import BEAT_SECONDS
from protocols.transport.tcp import TCPFactory
from storage.database import Unavailable
from storage.schema import UnusableDatabase
from web.site import Site

SWITCH_SECONDS = 0.0002  # The reactor waits this long for a busy thread, after each system call.

# With Python's own, what lives for a tick grows old, and so brings on full collections. With
# much more, a young collection holds up a tick.
GC_THRESHOLDS = 2000, 3, 40

_log = Logger()


class Daemon(Service):
    """
    gamed as a Twisted service. All that can stop start-up happens while it is built, when twistd
    still has the terminal.

    It is one service rather than a `MultiService`, which would not wait for one part to stop before
    stopping the next.
    """

    def __init__(
        self,
        reactor: Any,
        config: Path | None,
        read_settings: Callable[[], Settings],
        games: Mapping[str, IGame],
    ) -> None:
        self._reactor = reactor
        self._read_settings = read_settings
        self._settings = settings = read_settings()
        self._reloading = DeferredLock()
        self._systemd = Notifier()
        self._pulse = LoopingCall(self._beat)
        tls = read_certificate(settings.tls)
        allow_most_files()
        datafolder.lock(settings.data)
        datafolder.check_whole(settings.data)
        budget = Budget(reactor, settings.limits, Stopwatch().seconds)
        self._core = core = make_core(reactor, settings, config, budget, games)
        self._backups = make_backup_schedule(reactor, settings)
        self._games_services = MultiService()
        for service in core.catalogue.services():
            self._games_services.addService(service)
        sys.setswitchinterval(SWITCH_SECONDS)
        batching = ReadBatching(lambda: core.gateway.traffic.sent_bytes)
        hasten(reactor, budget.turns, budget.outbox, batching)
        gateway, translators = core.gateway, core.catalogue.translators
        factories = {
            "http": Site(gateway, core.api, translators),
            "tcp": TCPFactory(gateway),
            **{name: DialectTCPFactory(gateway, name, new) for name, new in translators.items()},
        }
        self._listeners = {
            name: Listener(name, endpoint, factories[name], gateway)
            for name, endpoint in settings.endpoints.items()
        }
        self._secure(tls)
        for listener in self._listeners.values():
            listener.listen()
        control = settings.data / datafolder.CONTROL_SOCKET
        control.unlink(missing_ok=True)  # The lock is ours, so a crash left it.
        endpoint = UNIXServerEndpoint(reactor, str(control), mode=0o600)
        self._control = listen("control", str(control), endpoint, core.control(self))

    def startService(self) -> None:
        super().startService()
        globalLogPublisher.addObserver(count_error)
        signal.signal(signal.SIGHUP, lambda *_: self._reactor.callFromThread(self._hung_up))
        if not compiled.is_compiled():
            _log.warn(compiled.NOT_COMPILED)
        elif compiled.is_stale():
            _log.warn(compiled.STALE)
        self._pulse.start(BEAT_SECONDS)
        self._games_services.startService()
        if self._backups:
            self._backups.start()
        Deferred.fromCoroutine(self._core.start()).addCallbacks(self._started, self._failed)

    def stopService(self) -> Deferred[None]:
        super().stopService()
        for number in (signal.SIGTERM, signal.SIGINT):  # The reactor cannot be stopped twice.
            signal.signal(number, signal.SIG_IGN)
        self._systemd.notify("STOPPING=1")
        self._pulse.stop()
        self._games_services.stopService()
        if self._backups:
            self._backups.stop()
        apart.stopping.set()
        stopped = shielded(self._stop())  # The work may not heed a time-out.
        return stopped.addTimeout(self._core.stop_seconds, self._reactor).addErrback(self._gave_up)

    def addresses(self) -> dict[str, str]:
        return {name: listener.url for name, listener in self._listeners.items()}

    def about(self) -> dict[str, Any]:
        return {**self.addresses(), "games": list(self._core.games)}

    def checkup(self) -> dict[str, Any]:
        return asdict(checkup(self._settings, self._backups.fault if self._backups else None))

    def shut_down(self) -> None:
        if self.running:
            self._reactor.callWhenRunning(self._reactor.stop)

    async def reload(self) -> list[str]:
        """Gives the changed settings that need a restart. A `Refusal` has changed nothing."""
        async with self._reloading:
            settings = self._read_settings()
            tls = read_certificate(settings.tls)
            for listener in self._listeners.values():
                listener.check_own_certificate()
            waiting = self._settings.adopt(settings)
            self._secure(tls)
            for listener in self._listeners.values():
                await listener.renew_own_certificate()
        _log.info("Reloaded the settings and certificates")
        if waiting:
            _log.warn("These changes need a restart: {names}", names=", ".join(waiting))
        return waiting

    def _hung_up(self) -> None:
        def refused(failure: Failure) -> None:
            failure.trap(Refusal)
            _log.error("The old settings stay: {cause}", cause=failure.getErrorMessage())

        if self.running:
            Deferred.fromCoroutine(self.reload()).addErrback(refused)

    def _secure(self, tls: CertificateOptions | None) -> None:
        wanted = self._settings.tls.listeners if self._settings.tls else ()
        for name, listener in self._listeners.items():
            listener.secure(tls if name in wanted else None)

    def _beat(self) -> None:
        self._core.gateway.stalls.beat()
        self._core.beat()
        self._systemd.feed_watchdog()

    def _started(self, _: None) -> None:
        gc.set_threshold(*GC_THRESHOLDS)
        gc.freeze()  # Or each full collection would walk every module, and hold up the ticks.
        _log.info("gamed is ready: play at {http} (raw TCP on {tcp})", **self.addresses())
        self._systemd.notify("READY=1")

    def _failed(self, failure: Failure) -> None:
        if failure.check(Refusal, Unavailable, UnusableDatabase, OSError):
            _log.critical("gamed could not start: {cause}", cause=failure.getErrorMessage())
        else:
            _log.failure("gamed could not start", failure)
        atexit.register(os._exit, 1)  # twistd has no way to be given a status.
        self.shut_down()

    async def _stop(self) -> None:
        ports = [self._control, *(listener.port for listener in self._listeners.values())]
        await gatherResults([maybeDeferred(port.stopListening) for port in ports])
        await self._core.stop()
        _log.info("gamed has stopped, with everything stored")

    def _gave_up(self, failure: Failure) -> None:
        failure.trap(defer.TimeoutError)
        self._core.set_aside_unsaved()
