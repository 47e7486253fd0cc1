"""The only way to a room. It opens them, finds them, and closes those that nobody wants."""

import secrets
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import NamedTuple

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamed.game import Standing
from gamed.limits import Limits
from gamed.rooms.access import check_key, no_such_room
from gamed.rooms.admission import Admission
from gamed.rooms.room import Room, Runtime
from gamed.table import Charter
from gamed.validation import Model
from protocols.limits.budget import LIGHT_USAGE, NOBODY, Budget, Payer
from protocols.messages import Listing
from protocols.refusal import Refusal
from storage import rooms
from storage.built import Deed
from storage.database import Database, Unavailable

ID_BLOCK = 1000
REOPEN_SECONDS = 5
SHED_AFTER_SECONDS = 10  # Less may be a reload of the page.
SHED_ROOMS = 10  # At a time, since closing costs something too.

_NOBODY_THERE = "empty", "Nobody was there."
_log = Logger()


class _Desertion(NamedTuple):
    """When a room's last viewer went, and what it had cost by then."""

    at: float
    cost: float


class Directory:
    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        database: Database,
        admission: Admission,
        budget: Budget,
        random: Random,
    ) -> None:
        self.rooms: dict[int, Room] = {}
        self.standing: dict[int, Standing] = {}
        self.runtimes: dict[str, Runtime] = {}
        self.observers: list[Callable[[Room], None]] = []
        self.admission = admission
        self.budget = budget
        self._clock = clock
        self._limits = limits
        self._database = database
        self._random = random
        self._seating: dict[int, Room] = {}
        self._seated: dict[Room, list[int]] = {}
        self._timers: dict[int, IDelayedCall] = {}
        self._deserted: dict[Room, _Desertion] = {}
        self._ids: deque[int] = deque()
        self._reserving = False
        self._stopped = False
        admission.load.shed.append(self._shed)

    def find(self, room_id: int, key: str = "") -> Room:
        """A private room without its key looks like no room at all."""
        if (room := self.rooms.get(room_id)) is None:
            raise no_such_room()
        check_key(key, room.charter.key)
        return room

    def seating(self, player: int) -> Room | None:
        return self._seating.get(player)

    def runtime(self, game: str) -> Runtime:
        if game not in self.runtimes:
            games = ", ".join(self.runtimes)
            raise Refusal("no_game", f"There is no game {game!r:.40}; try {games}.")
        return self.runtimes[game]

    def listings(self) -> list[Listing]:
        """The public rooms."""
        return in_order(room.listing() for room in self.rooms.values() if not room.charter.key)

    async def open(
        self,
        game: str,
        values: Mapping[str, str],
        bots: int = 0,
        owner: Payer = NOBODY,
        private: bool = False,
    ) -> Room:
        """With no owner it is an operator's, which opens even when the server is full."""
        runtime = self.runtime(game)
        options = runtime.options(values)
        self.admission.check_match()
        self.check_allowance(owner)
        key = secrets.token_urlsafe(16) if private else ""
        charter = Charter(await self.next_id(), bots, owner.player or None, key)
        return await self._create(runtime, charter, options, owner)

    async def arrange(
        self,
        runtime: Runtime,
        values: Mapping[str, str],
        sides: list[list[int]],
        bots: int,
        payer: Payer,
    ) -> Room:
        charter = Charter(await self.next_id(), bots, sides=sides, options=dict(values))
        return await self._create(runtime, charter, runtime.options(values), payer)

    async def open_standing(self, runtime: Runtime, name: str, standing: Standing) -> None:
        room_id = await self._database.run(rooms.standing_id, runtime.game.name, name)
        self.standing[room_id] = standing
        if room_id not in self.rooms:  # Unless it was restored.
            charter = Charter(room_id, standing.bots, standing=name)
            await self._create(runtime, charter, standing.options)

    def reserve_ids(self) -> None:
        """Ahead of need, so that rooms still open while the database cannot be written."""

        def reserved(ids: range) -> None:
            self._reserving = False
            self._ids.extend(ids)

        def failed(failure: Failure) -> None:
            self._reserving = False
            failure.trap(Unavailable)

        if len(self._ids) < ID_BLOCK / 2 and not self._reserving:
            self._reserving = True
            self._database.run_next(rooms.reserve_ids, ID_BLOCK).addCallbacks(reserved, failed)

    async def next_id(self) -> int:
        self.reserve_ids()
        if self._ids:
            return self._ids.popleft()
        return (await self._database.run(rooms.reserve_ids, 1))[0]

    def prepare(
        self, runtime: Runtime, charter: Charter, payer: Payer, deed: Deed | None = None
    ) -> Room:
        """A room that has no logic yet."""
        room = Room(runtime, charter, Random(self._random.getrandbits(128)), payer)
        room.deed = deed
        return room

    def add(self, room: Room, how: str = "Opened") -> None:
        if self._stopped:
            raise Refusal("stopping", "The server is stopping.")
        self.rooms[room.charter.id], room.listed = room, True
        _log.info("{how} room {room} of {game}", how=how, room=room.charter.id, game=room.game.name)
        with room.contained():
            room.settle()

    def room_changed(self, room: Room) -> None:
        room_id = room.charter.id
        self._index_seats(room)
        deserted = not (room.closed or room.audience or room.charter.standing or room.plays_alone)
        if not deserted:
            self._deserted.pop(room, None)
            if timer := self._timers.pop(room_id, None):
                timer.cancel()
        if room.closed:
            del self.rooms[room_id]
            _log.info("Closed room {room}", room=room_id)
            if room.charter.standing and not self._stopped:
                self._later(room_id, REOPEN_SECONDS, lambda: self._reopen(room))
        elif deserted:
            self._close_in_time(room)
        for observer in self.observers:
            observer(room)

    def stop(self) -> None:
        self._stopped = True
        self.admission.drain.cancel()
        self.admission.load.stop()
        for room in list(self.rooms.values()):
            room.close("stopping", "The server is stopping.")
        while self._timers:
            self._timers.popitem()[1].cancel()

    def check_allowance(self, opener: Payer, built: bool = False) -> None:
        if opener is NOBODY:
            return
        self.admission.check_load()
        most = self._limits.rooms_per_player
        charters = (room.charter for room in self.rooms.values() if not room.charter.built)
        if not built and sum(each.owner == opener.player for each in charters) >= most:
            raise Refusal("rooms_per_player", f"You have {most} rooms open. Empty ones close soon.")
        most = self._limits.rooms_per_address
        payers = (room.cost.payer for room in self.rooms.values())
        if not opener.exempt and sum(each.subnet == opener.subnet for each in payers) >= most:
            raise Refusal(
                "rooms_per_address", f"Your address has {most} rooms open. Empty ones close soon."
            )

    def _close_in_time(self, room: Room) -> None:
        """Held seats keep it open for longer, but not for ever."""
        number, limits, now = room.charter.id, self._limits, self._clock.seconds()
        self._deserted.setdefault(room, _Desertion(now, room.cost.total))
        wait = limits.abandoned_room_seconds
        if not room.people:
            wait = 0 if room.charter.sides else limits.empty_room_seconds
        if (timer := self._timers.get(number)) is None:
            self._later(number, wait, lambda: room.cost.call(room.close, *_NOBODY_THERE))
        elif now + wait < timer.getTime():
            timer.reset(wait)

    def _shed(self) -> None:
        """Closes the dearest of the rooms that nobody is in."""
        now = self._clock.seconds()
        usage = {
            room: (room.cost.total - since.cost) / (now - since.at)
            for room, since in self._deserted.items()
            if now - since.at >= SHED_AFTER_SECONDS
            and room.clock.running
            and room.cost.payer.player
        }
        for room in sorted(usage, key=usage.__getitem__, reverse=True)[:SHED_ROOMS]:
            if usage[room] > LIGHT_USAGE:
                room.close("server_full", "Nobody was there, and the server was full.")

    def _index_seats(self, room: Room) -> None:
        for player in self._seated.pop(room, ()):
            if self._seating.get(player) is room:
                del self._seating[player]
        if not room.closed:
            self._seated[room] = [seat.player for seat in room.people if seat.player]
            self._seating.update(dict.fromkeys(self._seated[room], room))

    async def _create(
        self, runtime: Runtime, charter: Charter, options: Model, payer: Payer = NOBODY
    ) -> Room:
        room = self.prepare(runtime, charter, payer)
        room.logic = await runtime.game.create(room.table, options)
        if max(charter.bots, sum(map(len, charter.sides))) > room.logic.capacity:
            raise Refusal("room_full", f"That room seats {room.logic.capacity} at most.")
        if charter.owner:
            self.check_allowance(payer)  # Again, for another may have opened meanwhile.
        self.add(room)
        return room

    def _reopen(self, room: Room) -> None:
        options = self.standing[room.charter.id].options
        opening = Deferred.fromCoroutine(self._create(room.runtime, room.charter, options))
        opening.addErrback(
            lambda failure: _log.failure("Room {room} cannot reopen", failure, room=room.charter.id)
        )

    def _later(self, room_id: int, seconds: float, action: Callable[[], None]) -> None:
        def fire() -> None:
            del self._timers[room_id]
            action()

        self._timers[room_id] = self._clock.callLater(seconds, fire)


def in_order(listings: Iterable[Listing]) -> list[Listing]:
    """Standing rooms first, then the busiest."""
    return sorted(listings, key=lambda r: (not r.standing, 0 if r.standing else -r.players, r.id))
