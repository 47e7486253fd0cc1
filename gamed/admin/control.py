"""
The control socket, which gamedctl talks to: one line of JSON each way, and then it closes.

The request is `{"command": NAME, ...arguments}`, and the answer `{"result": ...}` or
`{"error": SENTENCE}`.
"""

import json
import os
import time
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from typing import TYPE_CHECKING

import psutil
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import ServerFactory
from twisted.logger import Logger
from twisted.protocols.basic import LineOnlyReceiver

from gamed.accounts.bans import expiry
from gamed.admin.moderation import Moderation
from gamed.admin.statistics import p99_ms
from gamed.game import Json
from gamed.service.core import Core
from protocols.refusal import Refusal
from storage import waiting
from storage.database import Unavailable

if TYPE_CHECKING:
    from gamed.service.daemon import Daemon

_log = Logger()


class Control(ServerFactory):
    """Each `do_NAME` is a command."""

    noisy = False

    def __init__(self, core: Core, daemon: "Daemon") -> None:
        self._core = core
        self._daemon = daemon
        self._moderation = Moderation(core)
        self._version = version("gamed")
        self._started_at = core.clock.seconds()

    def buildProtocol(self, addr: IAddress | None) -> "_Exchange":
        return _Exchange(self)

    async def do_status(self, window_seconds: float = 60) -> Json:
        core, traffic = self._core, self._core.gateway.traffic
        return {
            "version": self._version,
            "pid": os.getpid(),
            "ready": core.ready,
            "uptime_seconds": round(core.clock.seconds() - self._started_at, 3),
            "draining": core.admission.drain.active,
            "full": core.admission.load.full,
            **self._daemon.addresses(),
            "games": list(core.games),
            "rooms": len(core.directory.rooms),
            "matches": sum(bool(room.match.terms) for room in core.directory.rooms.values()),
            "players": len(core.players.online),
            "connections": len(core.gateway.connections),
            "storage_queue": core.database.queued + len(core.writes),
            "storage_fault": core.writes.fault or None,
            "stored_bytes": core.space.used_bytes,
            "tick_lateness_p99_ms": p99_ms(core.timings.lateness_of_last(window_seconds)),
            "cpu_seconds": round(time.process_time(), 3),
            "rss_mb": round(psutil.Process().memory_info().rss / 2**20),
            "received_bytes": traffic.received_bytes,
            "sent_bytes": traffic.sent_bytes,
            "refusals": traffic.refusals.total(),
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

    async def do_demolish(self, room: int) -> None:
        await self._core.built_rooms.demolish(room, None)

    async def do_checkpoints(self) -> list[Json]:
        return [asdict(each) for each in await self._core.database.run(waiting.listing)]

    async def do_discard_checkpoints(self, room: int | None) -> int:
        if not self._core.ready:  # It may be loading that very one.
            raise Refusal("not_ready", "The daemon is starting or stopping.")
        count = await self._core.database.run(waiting.discard, room)
        if room and not count:
            raise Refusal("no_room", f"No checkpoint of room {room} is waiting.")
        _log.info("Discarded {count} waiting checkpoints", count=count)
        return count

    async def do_ticket(self, name: str) -> str:
        return await self._core.logins.ticket_for(name)

    async def do_reload(self) -> list[str]:
        return await self._daemon.reload()

    async def do_drain(self, seconds: float) -> int:
        directory = self._core.directory
        _log.info("Draining, for at most {seconds} s", seconds=seconds)
        self._moderation.announce("The server is about to stop. Matches under way can finish.")
        return directory.admission.drain.begin(
            directory.rooms.values(), seconds, self._daemon.shut_down
        )

    async def do_cancel_drain(self) -> None:
        self._core.admission.drain.cancel()

    async def do_kick(self, name: str, reason: str) -> None:
        await self._moderation.kick(name, reason)

    async def do_ban(
        self, target: str, is_name: bool, seconds: int | None, reason: str
    ) -> list[str]:
        return await self._moderation.ban(target, is_name, seconds, reason)

    async def do_unban(self, target: str, is_name: bool) -> None:
        await self._moderation.unban(target, is_name)

    async def do_bans(self) -> list[Json]:
        return [
            {
                "target": ban.target,
                "kind": "player" if ban.player else "address",
                "until": expiry(ban),
                "reason": ban.reason,
            }
            for ban in self._core.bans.current()
        ]

    async def do_announce(self, text: str) -> int:
        return self._moderation.announce(text)

    async def do_reset_password(self, name: str) -> str:
        return await self._moderation.reset_password(name)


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
        except Unavailable as error:
            answer = {"error": f"The database cannot be written: {error}."}
        except Exception as error:
            _log.failure("A control command failed")
            answer = {"error": f"The daemon failed: {error!r}"}
        self.sendLine(json.dumps(answer).encode())
        assert self.transport
        self.transport.loseConnection()
