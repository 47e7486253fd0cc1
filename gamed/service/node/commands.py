"""A node's control socket. The commands that are not about the node go to the coordinator."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from gamed.accounts.roles import OPERATOR, Actor
from gamed.admin.service_commands import Process, ServiceCommands
from gamed.admin.table import CommandTable
from gamed.host import Json
from gamed.moderation.audit import Audit
from gamed.service.node.api import Forwarded
from gamed.service.node.run import Run
from protocols.lobby import Notice
from protocols.refusal import Refusal
from protocols.vocabulary import Packet


class NodeControl:
    """The control socket's `Commands`."""

    def __init__(self, name: str, process: Process, current: Callable[[], Run]) -> None:
        self._name = name
        self._process = process
        self._current = current
        self._site: Any = Forwarded(CommandTable, current)

    async def run(self, actor: Actor, name: str, arguments: Mapping[str, Any]) -> Any:
        run = self._current()
        own = CommandTable(run.host.storage.writes)
        own.add(NodeCommands(self._name, self._process, run, self._site))
        table = own if name in own.commands else self._site
        return await table.run(actor, name, arguments)


class NodeCommands(ServiceCommands):
    """Commands about the node itself, and about the roster."""

    def __init__(self, name: str, process: Process, run: Run, site: CommandTable) -> None:
        audit = Audit(run.around.wall, run.host.storage.writes)
        super().__init__(process, run.status, self._tell_all, run.around.database, audit)
        self._name = name
        self._run = run
        self._site = site

    async def do_status(self, window_seconds: float = 60) -> Json:
        """Rooms, matches, players and reports are the whole site's, if a coordinator answers."""
        own = await super().do_status(window_seconds)
        if self._run.edge.served.is_open:
            with suppress(Refusal):
                own |= await self._site.run(OPERATOR, "totals", {})
        return own | {"node": self._name, "lease_age_seconds": round(self._run.mesh.lease.age, 3)}

    async def do_nodes(self) -> list[Json]:
        shown = "name", "version", "coordinator", "leaving"
        return [
            {key: getattr(node, key) for key in shown} | asdict(node.report)
            for node in self._run.mesh.lease.roster.nodes.values()
        ]

    async def do_move(self, actor: Actor, room: int, node: str) -> None:
        await self._site.run(actor, "move", {"room": room, "node": node})

    async def do_reload(self, actor: Actor) -> list[str]:
        waiting = await self._process.reload()
        self._audit.record(actor, "reload", subject=f"node {self._name}")
        return waiting

    async def do_cancel_drain(self, actor: Actor) -> None:
        if self._run.leaving:
            raise Refusal("stopping", "This node is already stopping. Start it again afterwards.")
        await super().do_cancel_drain(actor)

    async def do_drain(self, actor: Actor, seconds: float) -> int:
        """No match is waited for while another node can take it."""
        if not self._run.mesh.lease.others:
            return await super().do_drain(actor, seconds)
        self._audit.record(actor, "drain", subject=f"node {self._name}")
        self._process.shut_down()
        return 0

    def _tell_all(self, line: str) -> None:
        for visitor in list(self._run.edge.visitors):
            visitor.send(Packet(Notice("announcement", line)))
