"""Has the daemon restarted at each save, and keeps the pages and the terminal up with it."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
from twisted.internet.defer import Deferred, succeed
from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from gamed.ctl.dev import pipes
from gamed.ctl.dev.pipes import Open, Order, Restart, SetLatency
from gamed.ctl.dev.project import Project, browser_files
from gamed.ctl.dev.watch import Watch
from gamed.host import Json

Page = Callable[[Json], None]


class Supervisor(ProcessProtocol):
    """
    The forker's parent. The daemon's `phase` is "starting", "running" or "halted", and its sockets
    are in `folder`. `status` is for the command to exit with.
    """

    transport: Any

    def __init__(self, reactor: Any, project: Project, folder: Path) -> None:
        self.reactor = reactor
        self.folder = folder
        self.phase = "starting"
        self.round_trip_ms = 0
        self.status = 0
        self._stopped: Deferred[None] | None = None
        self._project = project
        self._pages: list[Page] = []
        self._news: dict[str, Json] = {}  # The latest of each kind that a new page must be told.
        self._waiting: list[Deferred[None]] = []
        self._unread = b""
        self._asked_at = 0.0
        self._client: tuple[Path, Watch] | None = None

    def start(self) -> None:
        program = [sys.executable, "-Pum", "gamed.ctl.dev.forker", str(self._project.drop_in)]
        # The game has the terminal, for `print` and `breakpoint`.
        descriptors = {0: 0, 1: 1, 2: 2, pipes.WAKE: "w", pipes.ORDERS: "w", pipes.REPORTS: "r"}
        self.reactor.spawnProcess(
            self, sys.executable, [*program, str(self.folder)], env=None, childFDs=descriptors
        )
        self._sources = Watch(self.reactor, self._project.sources, self._restart)
        self._restart()

    def stop(self) -> Deferred[None] | None:
        """Fires when no child is left."""
        if self.transport.pid:
            self._sources.stop()
            self._stopped = Deferred()
            self.transport.closeChildFD(pipes.WAKE)
        return self._stopped

    def settled(self) -> Deferred[None]:
        """Fires once the daemon is running, or has halted."""
        if self.phase != "starting":
            return succeed(None)
        self._waiting.append(Deferred())
        return self._waiting[-1]

    def add_page(self, page: Page) -> None:
        self._pages.append(page)
        for news in self._news.values():
            page(news)
        self._want_room()

    def remove_page(self, page: Page) -> None:
        with suppress(ValueError):
            self._pages.remove(page)

    def tell(self, news: Json) -> None:
        for page in self._pages:
            page(news)

    def obey(self, order: Order) -> None:
        if isinstance(order, SetLatency):
            self.round_trip_ms = order.round_trip_ms
            self._publish({"type": "latency", "round_trip_ms": self.round_trip_ms})
        elif isinstance(order, Restart):
            self._restart()
        elif isinstance(order, Open) and self.phase == "halted":
            self._restart(pipes.AFRESH)
            self._pass_on(order)
        elif self.phase != "halted":
            self._pass_on(order)

    def childDataReceived(self, childFD: int, data: bytes) -> None:
        *lines, self._unread = (self._unread + data).split(b"\n")
        for line in lines:
            with suppress(json.JSONDecodeError):  # It is blank, or a kill has cut it short.
                self._hear(json.loads(line))

    def processExited(self, reason: Failure) -> None:
        if self._stopped:
            self._stopped.callback(None)
        else:
            click.echo("The process that runs the game has gone.", err=True)
            self.status = 1
            self.reactor.stop()

    def _hear(self, report: Json) -> None:
        match report:
            case {"type": "starting"}:
                self._enter("starting")
            case {"type": "running", "game": game, "client": client}:
                seconds = round(self.reactor.seconds() - self._asked_at, 2)
                click.echo(f"{game} is running (started in {seconds:.2f} s).")
                self._watch_client(Path(client))
                self._enter("running", game=game, seconds=seconds)
                self._want_room()
            case {"type": "fault", "title": title, "traceback": traceback}:
                click.echo(f"{title}:\n{traceback}\nSave a file to go on.", err=True)
                self._enter("halted", title=title, traceback=traceback)
            case {"type": "table"}:
                self._publish(report)
            case _:
                self.tell(report)

    def _restart(self, how: bytes = pipes.RESTART) -> None:
        self._asked_at = self.reactor.seconds()
        self._enter("starting")
        if how == pipes.AFRESH and "table" in self._news:
            self._publish(self._news["table"] | {"room": None, "views": []})
        self.transport.writeToChild(pipes.WAKE, how)

    def _enter(self, phase: str, **details: object) -> None:
        self.phase = phase
        self._publish({"type": "status", "phase": phase, **details})
        while self._waiting and phase != "starting":
            self._waiting.pop().callback(None)

    def _publish(self, news: Json) -> None:
        self._news[news["type"]] = news
        self.tell(news)

    def _want_room(self) -> None:
        """None is opened until someone looks, or its match would begin without them."""
        if self._pages and self.phase == "running":
            self._pass_on(Open())

    def _pass_on(self, order: Order) -> None:
        self.transport.writeToChild(pipes.ORDERS, order.model_dump_json().encode() + b"\n")

    def _watch_client(self, folder: Path) -> None:
        if self._client and self._client[0] == folder:
            return
        if self._client:
            self._client[1].stop()
        reload = partial(self.tell, {"type": "reload"})
        self._client = folder, Watch(self.reactor, partial(browser_files, folder), reload)
