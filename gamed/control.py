"""
The control socket, which gamedctl talks to: one line of JSON each way, and then it closes.

The request is `{"command": NAME, ...arguments}`, and the answer `{"result": ...}` or
`{"error": SENTENCE}`.
"""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import asdict
from importlib.metadata import version

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import ServerFactory
from twisted.logger import Logger
from twisted.protocols.basic import LineOnlyReceiver

from gamed.core import Core
from gamed.game import Json
from gamed.statistics import p99_ms
from protocols.refusal import Refusal

_log = Logger()


class Control(ServerFactory):
    """Each `do_NAME` is a command."""

    noisy = False

    def __init__(self, core: Core, addresses: Callable[[], Mapping[str, str]]) -> None:
        self._core = core
        self._addresses = addresses
        self._started_at = core.clock.seconds()

    def buildProtocol(self, addr: IAddress | None) -> "_Exchange":
        return _Exchange(self)

    async def do_status(self, window_seconds: float = 60) -> Json:
        core = self._core
        return {
            "version": version("gamed"),
            "pid": os.getpid(),
            "ready": core.ready,
            "uptime_seconds": round(core.clock.seconds() - self._started_at),
            **self._addresses(),
            "games": list(core.games),
            "rooms": len(core.directory.rooms),
            "players": len(core.players.online),
            "connections": len(core.gateway.connections),
            "storage_queue": core.database.queued,
            "tick_lateness_p99_ms": p99_ms(core.lateness.of_last(window_seconds)),
        }

    async def do_rooms(self) -> list[Json]:
        return [
            {
                **asdict(room.listing()),
                "spectators": room.audience.spectators,
                "private": bool(room.charter.key),
            }
            for room in self._core.directory.rooms.values()
        ]

    async def do_players(self) -> list[Json]:
        rooms = self._core.directory.rooms.values()
        seated = {seat.player: room.charter.id for room in rooms for seat in room.people}
        return [
            {
                "id": player.id,
                "name": player.name,
                "room": seated.get(player.id),
                "transport": player.connection and player.connection.framing.name,
                "address": player.connection and player.connection.address,
            }
            for player in self._core.players.online.values()
        ]

    async def do_open(self, game: str, options: Mapping[str, str], bots: int) -> int:
        return (await self._core.directory.open(game, options, bots)).charter.id

    async def do_close(self, room: int) -> None:
        if room not in self._core.directory.rooms:
            raise Refusal("no_room", f"There is no room {room}.")
        self._core.directory.rooms[room].close("closed", "An operator closed the room.")


class _Exchange(LineOnlyReceiver):
    delimiter = b"\n"
    MAX_LENGTH = 1024 * 1024

    def __init__(self, control: Control) -> None:
        self._control = control

    def lineReceived(self, line: bytes) -> None:
        Deferred.fromCoroutine(self._answer(line))

    async def _answer(self, line: bytes) -> None:
        try:
            arguments = json.loads(line)
            command = getattr(self._control, f"do_{arguments.pop('command')}")
            answer = {"result": await command(**arguments)}
        except Refusal as refusal:
            answer = {"error": refusal.detail}
        except Exception as error:
            _log.failure("A control command failed")
            answer = {"error": f"The daemon failed: {error!r}"}
        self.sendLine(json.dumps(answer).encode())
        assert self.transport
        self.transport.loseConnection()
