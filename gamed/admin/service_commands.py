"""The privileged commands about the daemon itself, which are the operator's alone."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Protocol

from twisted.logger import Logger

from gamed.accounts.roles import Actor
from gamed.admin.status import Status
from gamed.host import Json
from gamed.moderation.audit import Audit
from protocols.refusal import Refusal
from storage import waiting
from storage.database import Database

_log = Logger()


class Process(Protocol):
    """The running service, as an operator steers it."""

    def about(self) -> Json:
        """Where it listens, and its games."""

    def checkup(self) -> Json:
        """For `gamedctl doctor`."""

    async def reload(self) -> list[str]: ...

    def shut_down(self) -> None: ...


class ServiceCommands:
    """Commands about the daemon itself."""

    def __init__(
        self,
        process: Process,
        status: Status,
        announce: Callable[[str], object],
        database: Database,
        audit: Audit,
    ) -> None:
        self._process = process
        self._status = status
        self._announce = announce
        self._audit = audit
        self._database = database

    async def do_status(self, window_seconds: float = 60) -> Json:
        return self._status.report(self._process.about(), window_seconds)

    async def do_checkup(self) -> Json:
        return self._process.checkup()

    async def do_reload(self, actor: Actor) -> list[str]:
        waiting = await self._process.reload()
        self._audit.record(actor, "reload")
        return waiting

    async def do_drain(self, actor: Actor, seconds: float) -> int:
        _log.info("Draining, for at most {seconds} s", seconds=seconds)
        self._audit.record(actor, "drain", subject=f"{seconds:g} s")
        self._announce("The server is about to stop. Matches under way can finish.")
        return self._status.admission.drain.begin(seconds, self._process.shut_down)

    async def do_cancel_drain(self, actor: Actor) -> None:
        self._audit.record(actor, "cancel_drain")
        self._status.admission.drain.cancel()

    async def do_nodes(self) -> list[Json]:
        raise _no_cluster()

    async def do_move(self, actor: Actor, room: int, node: str) -> None:
        raise _no_cluster()

    async def do_checkpoints(self) -> list[Json]:
        return [asdict(each) for each in await self._database.run(waiting.listing)]

    async def do_discard_checkpoints(self, actor: Actor, room: int | None) -> int:
        if not self._status.ready:  # It may be loading that very one.
            raise Refusal("not_ready", "The daemon is starting or stopping.")
        count = await self._database.run(waiting.discard, room)
        if room and not count:
            raise Refusal("no_room", f"No checkpoint of room {room} is waiting.")
        _log.info("Discarded {count} waiting checkpoints", count=count)
        self._audit.record(actor, "discard_checkpoints", subject=f"room {room}" if room else "all")
        return count


def _no_cluster() -> Refusal:
    return Refusal("no_cluster", "This gamed is one process. Its settings have no [cluster].")
