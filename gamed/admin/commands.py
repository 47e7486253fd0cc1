"""The commands of the control socket. Each `do_NAME` is one."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Protocol

from twisted.logger import Logger

from gamed.accounts.accounts import Accounts
from gamed.accounts.players import Players
from gamed.admin.status import Status
from gamed.building.built_rooms import BuiltRooms
from gamed.host import Json
from gamed.moderation.sanctions import Moderation
from gamed.rooms.index import RoomIndex
from gamed.rooms.seams import Rooms
from protocols.refusal import Refusal
from storage import waiting
from storage.database import Database

_log = Logger()


class Process(Protocol):
    """The running service, as an operator steers it."""

    def about(self) -> Json:
        """Where it listens, and its games."""

    async def reload(self) -> list[str]: ...

    def shut_down(self) -> None: ...


class ServiceCommands:
    """Commands about the daemon itself."""

    def __init__(
        self, process: Process, status: Status, moderation: Moderation, database: Database
    ) -> None:
        self._process = process
        self._status = status
        self._moderation = moderation
        self._database = database

    async def do_status(self, window_seconds: float = 60) -> Json:
        return self._status.report(self._process.about(), window_seconds)

    async def do_reload(self) -> list[str]:
        return await self._process.reload()

    async def do_drain(self, seconds: float) -> int:
        _log.info("Draining, for at most {seconds} s", seconds=seconds)
        self._moderation.announce("The server is about to stop. Matches under way can finish.")
        return self._status.admission.drain.begin(seconds, self._process.shut_down)

    async def do_cancel_drain(self) -> None:
        self._status.admission.drain.cancel()

    async def do_checkpoints(self) -> list[Json]:
        return [asdict(each) for each in await self._database.run(waiting.listing)]

    async def do_discard_checkpoints(self, room: int | None) -> int:
        if not self._status.ready:  # It may be loading that very one.
            raise Refusal("not_ready", "The daemon is starting or stopping.")
        count = await self._database.run(waiting.discard, room)
        if room and not count:
            raise Refusal("no_room", f"No checkpoint of room {room} is waiting.")
        _log.info("Discarded {count} waiting checkpoints", count=count)
        return count


class RoomCommands:
    """Commands about rooms."""

    def __init__(self, rooms: Rooms, index: RoomIndex, built_rooms: BuiltRooms) -> None:
        self._rooms = rooms
        self._index = index
        self._built_rooms = built_rooms

    async def do_rooms(self) -> list[Json]:
        return [
            {**asdict(room.listing), "spectators": room.spectators, "private": room.private}
            for room in self._index.rooms.values()
        ]

    async def do_open(self, game: str, options: Mapping[str, str], bots: int, key: str = "") -> int:
        return await self._rooms.open(game, options, bots, key=key)

    async def do_close(self, room: int) -> None:
        if room not in self._index.rooms:
            raise Refusal("no_room", f"There is no room {room}.")
        await self._rooms.handle(room).close("closed", "An operator closed the room.")

    async def do_demolish(self, room: int) -> None:
        await self._built_rooms.demolish(room, None)


class PlayerCommands:
    """Commands about players."""

    def __init__(
        self,
        players: Players,
        index: RoomIndex,
        accounts: Accounts,
        moderation: Moderation,
    ) -> None:
        self._players = players
        self._index = index
        self._accounts = accounts
        self._moderation = moderation

    async def do_players(self) -> list[Json]:
        return [
            {
                "id": player.id,
                "name": player.name,
                "room": room.id if (room := self._index.seating(player.id)) else None,
                "transport": player.connection and player.connection.framing.name,
                "address": player.connection and player.connection.address,
            }
            for player in self._players.online.values()
        ]

    async def do_ticket(self, name: str) -> str:
        return await self._accounts.ticket_for(name)

    async def do_announce(self, text: str) -> int:
        return self._moderation.announce(text)

    async def do_reset_password(self, name: str) -> str:
        return await self._moderation.reset_password(name)
