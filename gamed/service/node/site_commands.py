"""The privileged commands that a cluster's coordinator adds, or answers in its own way."""

from functools import partial
from typing import Literal

from gamed.accounts.roles import Actor, Role
from gamed.admin.load_history import LoadHistory
from gamed.admin.room_commands import RoomCommands
from gamed.admin.status import Status
from gamed.admin.table import open_to
from gamed.cluster.coordinator.placement import Placement
from gamed.host import Json
from gamed.moderation.audit import Audit


class PlacingCommands:
    """The privileged commands that know where rooms are."""

    def __init__(self, placement: Placement, rooms: RoomCommands, audit: Audit) -> None:
        self._placement = placement
        self._rooms = rooms
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_rooms(self) -> list[Json]:
        rooms = await self._rooms.do_rooms()
        return [room | {"node": self._placement.node_of(room["id"])} for room in rooms]

    async def do_move(self, actor: Actor, room: int, node: str) -> None:
        """The entry comes first, since this node may have stopped by the time of the answer."""
        record = partial(self._audit.record, actor, "move", subject=f"room {room} to {node}")
        await self._placement.move(room, node, record)


class SiteFigures:
    """The commands that give figures of the whole site. `node` is the coordinator's name."""

    def __init__(self, node: str, status: Status, history: LoadHistory) -> None:
        self._node = node
        self._status = status
        self._history = history

    @open_to(Role.MODERATOR)
    async def do_load(self, span: Literal["hour", "day"] = "hour") -> list[Json]:
        """Players, rooms and matches are the site's. The rest is of that node alone."""
        return [sample | {"node": self._node} for sample in await self._history.do_load(span)]

    async def do_totals(self) -> Json:
        """What `status` gives of the whole site."""
        return self._status.totals()
