"""Makes what a daemon serves: a whole site on SQLite, or one node of a cluster; and its backups."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool

from gamed.admin.control import Control
from gamed.admin.service_commands import Process
from gamed.game import IGame
from gamed.rooms.games import ByGame
from gamed.service import datafolder
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.catalogue import Catalogue
from gamed.service.cluster_settings import check_cluster_extra
from gamed.service.core import Core
from gamed.service.settings import Settings
from protocols.limits.budget import Budget
from protocols.limits.fair_queue import Threads
from protocols.transport.connection import Gateway
from storage.connection import Connection, Engine
from storage.database import Database
from storage.engines.sqlite import Sqlite
from storage.unsaved import UnsavedFile

if TYPE_CHECKING:
    from gamed.service.backups.schedule import BackupSchedule

THREADS = 4
STORAGE_TURNS = 8  # Its one thread is given several at once, or it would idle between them.


class Served(Protocol):
    """A `Core` or a `Node`. A stop that takes more than `stop_seconds` is cut short."""

    stop_seconds: int
    games: ByGame[IGame]
    gateway: Gateway
    catalogue: Catalogue

    @property
    def api(self) -> Any: ...

    async def start(self) -> None: ...

    async def stop(self) -> None: ...

    def control(self, process: Process) -> Control: ...

    def beat(self) -> None: ...

    def set_aside_unsaved(self) -> None: ...


def make_core(
    reactor: Any,
    settings: Settings,
    config: Path | None,
    budget: Budget,
    games: Mapping[str, IGame],
) -> Served:
    """It blocks while the database is checked and brought up to date."""
    path = (settings.data / datafolder.DATABASE).absolute()
    offload = partial(Threads(reactor, budget, THREADS).run, partial(_in_thread, reactor))

    def connect(engine: Engine, guard: Callable[[Connection], None] | None = None) -> Database:
        return Database(reactor, engine, Threads(reactor, budget, STORAGE_TURNS).run, guard)

    def surroundings(engine: Engine) -> Surroundings:
        engine.migrate()
        stores = budget, connect(engine), UnsavedFile(path)
        return Surroundings(settings, reactor, time.time, Random(), *stores, offload)

    if (cluster := settings.cluster) is None:
        datafolder.check_alone(settings.data)
        return Core(surroundings(Sqlite(path)), games)

    check_cluster_extra()
    from gamed.cluster.valkey import Valkey
    from gamed.service import node_folder
    from gamed.service.node.node import Node
    from gamed.service.node.run import Ties
    from storage.engines.postgres import Postgres

    assert config
    around = surroundings(engine := Postgres(cluster.database.get_secret_value()))
    node_folder.claim(settings.data, config, engine)
    bus = Valkey(reactor, cluster.bus.get_secret_value())
    return Node(around, games, Ties(cluster.node, bus, partial(connect, engine), time.process_time))


def make_backup_schedule(reactor: Any, settings: Settings) -> "BackupSchedule | None":
    if settings.backups is None:
        return None
    from gamed.service.backups.child import in_child
    from gamed.service.backups.schedule import BackupSchedule

    ways = partial(_in_thread, reactor), partial(in_child, reactor)
    cluster = settings.cluster.database.get_secret_value() if settings.cluster else None
    return BackupSchedule(reactor, time.time, *ways, settings.backups, settings.data, cluster)


def _in_thread(reactor: Any, *call: Any, **keywords: Any) -> Deferred[Any]:
    return deferToThreadPool(reactor, reactor.getThreadPool(), *call, **keywords)
