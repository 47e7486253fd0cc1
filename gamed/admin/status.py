"""How the daemon is doing, for /healthz and `gamedctl status`."""

import os
import time
from collections.abc import Callable, Sized
from importlib.metadata import version

import psutil

from gamed.admin.statistics import p99_ms
from gamed.host import Json
from gamed.persistence.health import StorageHealth
from gamed.rooms.admission import Admission
from gamed.rooms.index import RoomIndex
from gamed.rooms.ticker import Timings
from protocols.transport.connection import Gateway


class Status:
    """The daemon's present figures. It is `ready` from the end of start-up until a stop."""

    def __init__(
        self,
        gateway: Gateway,
        players: Sized,
        index: RoomIndex,
        admission: Admission,
        storage: StorageHealth,
        timings: Timings,
        open_reports: Callable[[], int],
        last_backup: Callable[[], float],
    ) -> None:
        self.ready = False
        self.gateway = gateway
        self.players = players
        self.index = index
        self.admission = admission
        self.storage = storage
        self.timings = timings
        self.open_reports = open_reports
        self.last_backup = last_backup
        self._started_at = gateway.clock.seconds()

    def health(self) -> Json:
        return {
            "ready": self.ready,
            "draining": self.admission.drain.active,
            "full": self.admission.load.full,
            "storage_fault": self.storage.fault,
            "unsaved_results": self.storage.unsaved_results,
        }

    def totals(self) -> Json:
        rooms = self.index.rooms.values()
        return {
            "rooms": len(rooms),
            "matches": sum(bool(room.match) for room in rooms),
            "players": len(self.players),
            "open_reports": self.open_reports(),
        }

    def report(self, about: Json, window_seconds: float) -> Json:
        """`about` is what only the service knows, such as where it listens."""
        traffic = self.gateway.traffic
        return {
            "version": version("gamed"),
            "pid": os.getpid(),
            "ready": self.ready,
            "uptime_seconds": round(self.gateway.clock.seconds() - self._started_at, 3),
            "draining": self.admission.drain.active,
            "full": self.admission.load.full,
            **about,
            **self.totals(),
            "connections": len(self.gateway.connections),
            "storage_queue": self.storage.queued,
            "storage_fault": self.storage.fault,
            "stored_bytes": self.storage.used_bytes,
            "tick_lateness_p99_ms": p99_ms(self.timings.lateness_of_last(window_seconds)),
            "cpu_seconds": round(time.process_time(), 3),
            "rss_mb": round(psutil.Process().memory_info().rss / 2**20),
            "received_bytes": traffic.received_bytes,
            "sent_bytes": traffic.sent_bytes,
            "refusals": traffic.refusals.total(),
        }
