"""The privileged commands about open rooms."""

from collections.abc import Mapping
from dataclasses import asdict
from urllib.parse import quote

from pydantic import NonNegativeInt

from gamed.accounts.roles import Actor, Role
from gamed.admin.table import open_to
from gamed.host import Json
from gamed.moderation.audit import Audit
from gamed.moderation.staff import StaffList
from gamed.rooms.index import RoomIndex
from gamed.rooms.seams import Rooms, RoomSummary
from protocols.refusal import Refusal


class RoomCommands:
    """Commands about rooms."""

    def __init__(self, rooms: Rooms, index: RoomIndex, staff: StaffList, audit: Audit) -> None:
        self._rooms = rooms
        self._index = index
        self._staff = staff
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_rooms(self) -> list[Json]:
        return [
            {**asdict(room.listing), "spectators": room.spectators, "private": room.private}
            for room in self._index.rooms.values()
        ]

    @open_to(Role.ADMIN)
    async def do_open(
        self,
        actor: Actor,
        game: str,
        options: Mapping[str, str],
        bots: NonNegativeInt,
        key: str = "",
    ) -> int:
        room = await self._rooms.open(game, options, bots, key=key)
        self._audit.record(actor, "open", subject=f"room {room}")
        return room

    @open_to(Role.MODERATOR)
    async def do_close(self, actor: Actor, room: int) -> None:
        summary = self._summary(room)
        if summary.rated and actor.player in summary.people:
            raise Refusal("no_rights", "You cannot close your own match while it is rated.")
        for player in summary.people.keys() - {actor.player}:
            actor.check_outranks(self._staff.role_of(player))
        who = "A moderator" if actor.player else "An operator"
        await self._rooms.handle(room).close("closed", f"{who} closed the room.")
        self._audit.record(actor, "close", subject=f"room {room}")

    @open_to(Role.MODERATOR)
    async def do_watch(self, actor: Actor, room: int) -> str:
        """Gives the path at which to watch it. Only a private room is worth an entry."""
        self._summary(room)
        if key := await self._rooms.handle(room).let_watch(actor.player):
            self._audit.record(actor, "watch", subject=f"room {room}")
        return f"/room/{room}?{f'key={quote(key)}&' if key else ''}watch"

    def _summary(self, room: int) -> RoomSummary:
        if summary := self._index.rooms.get(room):
            return summary
        raise Refusal("no_room", f"There is no room {room}.")
