"""The real daemon with one game, on Unix sockets, and without the limits that are for strangers."""

import json
import os
import sys
import time
from collections.abc import Callable, Coroutine
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import tomli_w
from pydantic_core import to_json
from twisted import plugins
from twisted.internet import reactor as installed
from twisted.internet import stdio
from twisted.internet.defer import DeferredLock
from twisted.internet.endpoints import quoteStringArgument
from twisted.internet.task import LoopingCall
from twisted.logger import (
    FilteringLogObserver,
    ILogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    globalLogBeginner,
    textFileLogObserver,
)
from twisted.protocols.basic import LineOnlyReceiver
from twisted.python.failure import Failure

from gamed.ctl.dev import pipes
from gamed.ctl.dev.faults import Faults, expect_turn
from gamed.ctl.dev.project import Project
from gamed.ctl.dev.table import DevTable
from gamed.game import IGame
from gamed.rooms import snapshot
from gamed.rooms.room import Room
from gamed.service.core import Core
from gamed.service.daemon import Daemon
from gamed.service.settings import load_settings
from protocols.limits.addresses import LOCAL
from protocols.refusal import Refusal

LOOK_SECONDS = 0.2

# Those on messages stay, since a game that passes them would fail in a service.
LIMITS = {
    "exempt_addresses": [LOCAL],
    "restore_countdown_seconds": 0,
    **dict.fromkeys(["abort_wait_seconds", "address_abort_wait_seconds", "name_rest_days"], 0),
    **dict.fromkeys(["work_ms_per_second", "tick_lateness_ms", "free_declines"], 10**6),
    **dict.fromkeys(["seat_hold_seconds", "empty_room_seconds", "abandoned_room_seconds"], 10**6),
    **dict.fromkeys(["rooms_per_player", "room_entries_per_minute", "requests_per_minute"], 10**6),
    **dict.fromkeys(["chat_lines", "uploads_per_minute"], 10**6),
}

reactor: Any = installed


def run(project: Project, folder: Path) -> NoReturn:
    """In a process of its own, which it ends."""
    faults: Any = Faults(project.root)
    globalLogBeginner.beginLoggingTo([faults, _games_log()], redirectStandardIO=False)
    reactor.seconds = time.monotonic
    with faults.halting("The game could not be loaded"):
        daemon = DevDaemon(_load(project), folder, faults)
        reactor.callWhenRunning(daemon.startService)
        reactor.addSystemEventTrigger("before", "shutdown", daemon.stopService)
        reactor.run()
    os._exit(0)


class DevDaemon(Daemon):
    """A daemon that takes the page's orders, and reports on its rooms."""

    _core: Core

    def __init__(self, game: IGame, folder: Path, faults: Faults) -> None:
        games = {game.name: game}
        super().__init__(reactor, None, partial(load_settings, _settings(folder), {}, games), games)
        self._game = game
        self._faults = faults
        self._table = DevTable(self._core, game.name, folder / "table.json")
        self._core.storage.stores.checkpoints.dumping.append(self._check_restorable)

    def _started(self, _: None) -> None:
        super()._started(None)
        pipes.report("running", game=self._game.name, client=str(self._game.client))
        LoopingCall(self._look).start(LOOK_SECONDS)
        pipe: Any = stdio.StandardIO  # Its types know only of stdin and stdout.
        pipe(_Orders(self._obey), pipes.ORDERS, os.open(os.devnull, os.O_WRONLY))

    def _failed(self, failure: Failure) -> None:
        with self._faults.halting("The game could not start"):
            failure.raiseException()

    async def _obey(self, order: pipes.Order) -> None:
        with self._faults.halting("The room could not be set up"):
            try:
                await self._table.obey(order)
            except Refusal as refusal:
                pipes.report("refused", detail=refusal.detail)
        self._look()

    def _check_restorable(self, room: Room) -> None:
        """A checkpoint that cannot be read must not take the place of one that can."""
        dump = json.loads(to_json(snapshot.dump(room)))
        with self._faults.halting("What the game dumps cannot be restored"):
            snapshot.read(room.runtime, dump, (), b"", room.deed).let_go()

    def _look(self) -> None:
        expect_turn()
        if self.running:
            with self._faults.halting("A view could not be made"):
                self._table.look()


class _Orders(LineOnlyReceiver):
    """Has each order obeyed once the one before it has been."""

    delimiter = b"\n"

    def __init__(self, obey: Callable[[pipes.Order], Coroutine[Any, Any, None]]) -> None:
        self._obey = obey
        self._turn = DeferredLock()

    def lineReceived(self, line: bytes) -> None:
        self._turn.run(self._obey, pipes.read_order(line))


def _load(project: Project) -> IGame:
    sys.dont_write_bytecode = True  # It is dated in whole seconds, and could hide a quick edit.
    sys.path.insert(0, str(project.root))
    plugins.__path__.insert(0, str(project.drop_in.parent))  # Ahead of an installed copy.
    for value in vars(import_module(f"twisted.plugins.{project.drop_in.stem}")).values():
        if IGame.providedBy(value):
            game: IGame = value
            return game
    raise LookupError(f"{project.drop_in} makes no game. It needs a line like `game = MyGame()`.")


def _settings(folder: Path) -> Path:
    table: dict[str, Any] = {"data": pipes.DATA, "limits": LIMITS}
    for name, socket in (("http", pipes.HTTP_SOCKET), ("tcp", pipes.TCP_SOCKET)):
        (folder / socket).unlink(missing_ok=True)
        table[name] = f"unix:{quoteStringArgument(str(folder / socket))}:lockfile=0"
    (path := folder / "gamed.toml").write_text(tomli_w.dumps(table), encoding="utf-8")
    return path


def _games_log() -> ILogObserver:
    """What the game logs goes to the terminal, and of the rest only errors."""
    levels = LogLevelFilterPredicate(LogLevel.debug)
    for package in ("gamed", "protocols", "storage", "web", "twisted", "log_legacy"):
        levels.setLogLevelForNamespace(package, LogLevel.error)
    return FilteringLogObserver(textFileLogObserver(sys.stderr), [levels])
