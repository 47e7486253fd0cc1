"""The only way to a room. It opens them, finds them, and closes those that nobody wants."""

import secrets
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from random import Random

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

from gamed.building.deeds import check_key, no_such_room
from gamed.drain import Drain
from gamed.game import Standing
from gamed.room import Room, Venue
from gamed.settings import Limits
from gamed.table import Charter
from gamed.validation import Model
from protocols.messages import Listing
from protocols.refusal import Refusal
from storage import rooms
from storage.built import Deed
from storage.database import Database

ID_BLOCK = 1000
REOPEN_SECONDS = 5

_log = Logger()


class Directory:
    def __init__(
        self, clock: IReactorTime, limits: Limits, database: Database, random: Random
    ) -> None:
        self.rooms: dict[int, Room] = {}
        self.standing: dict[int, Standing] = {}
        self.venues: dict[str, Venue] = {}
        self.observers: list[Callable[[Room], None]] = []
        self.drain = Drain(clock)
        self._clock = clock
        self._limits = limits
        self._database = database
        self._random = random
        self._seating: dict[int, Room] = {}
        self._seated: dict[Room, list[int]] = {}
        self._timers: dict[int, IDelayedCall] = {}
        self._ids: deque[int] = deque()
        self._reserving = False
        self._stopped = False

    def find(self, room_id: int, key: str = "") -> Room:
        """A private room without its key looks like no room at all."""
        if (room := self.rooms.get(room_id)) is None:
            raise no_such_room()
        check_key(key, room.charter.key)
        return room

    def seating(self, player: int) -> Room | None:
        return self._seating.get(player)

    def venue(self, game: str) -> Venue:
        if game not in self.venues:
            games = ", ".join(self.venues)
            raise Refusal("no_game", f"There is no game {game!r:.40}; try {games}.")
        return self.venues[game]

    def listings(self) -> list[Listing]:
        """The public rooms."""
        return in_order(room.listing() for room in self.rooms.values() if not room.charter.key)

    async def open(
        self,
        game: str,
        values: Mapping[str, str],
        bots: int = 0,
        owner: int | None = None,
        private: bool = False,
    ) -> Room:
        venue = self.venue(game)
        options = venue.options(values)
        self.drain.check()
        self._check_allowance(owner)
        key = secrets.token_urlsafe(16) if private else ""
        return await self._create(venue, Charter(await self.next_id(), bots, owner, key), options)

    async def arrange(
        self, venue: Venue, values: Mapping[str, str], sides: list[list[int]], bots: int
    ) -> Room:
        self.drain.check()
        charter = Charter(await self.next_id(), bots, sides=sides, options=dict(values))
        return await self._create(venue, charter, venue.options(values))

    async def open_standing(self, venue: Venue, name: str, standing: Standing) -> None:
        room_id = await self._database.run(rooms.standing_id, venue.game.name, name)
        self.standing[room_id] = standing
        if room_id not in self.rooms:  # Unless it was restored.
            charter = Charter(room_id, standing.bots, standing=name)
            await self._create(venue, charter, standing.options)

    def reserve_ids(self) -> None:
        """Ahead of need, so that rooms still open while the database cannot be written."""

        def reserved(ids: range) -> None:
            self._reserving = False
            self._ids.extend(ids)

        if len(self._ids) < ID_BLOCK / 2 and not self._reserving:
            self._reserving = True
            self._database.write_then(reserved, rooms.reserve_ids, ID_BLOCK)

    async def next_id(self) -> int:
        self.reserve_ids()
        if self._ids:
            return self._ids.popleft()
        return (await self._database.run(rooms.reserve_ids, 1))[0]

    def prepare(self, venue: Venue, charter: Charter, deed: Deed | None = None) -> Room:
        """A room that has no logic yet."""
        room = Room(venue, charter, Random(self._random.getrandbits(128)))
        room.deed = deed
        return room

    def add(self, room: Room, how: str = "Opened") -> None:
        if self._stopped:
            raise Refusal("stopping", "The server is stopping.")
        self.rooms[room.charter.id] = room
        _log.info("{how} room {room} of {game}", how=how, room=room.charter.id, game=room.game.name)
        with room.contained():
            room.settle()

    def room_changed(self, room: Room) -> None:
        room_id = room.charter.id
        self._index_seats(room)
        if (room.closed or room.wanted) and room_id in self._timers:
            self._timers.pop(room_id).cancel()
        if room.closed:
            del self.rooms[room_id]
            _log.info("Closed room {room}", room=room_id)
            if room.charter.standing and not self._stopped:
                self._later(room_id, REOPEN_SECONDS, lambda: self._reopen(room))
        elif not (room.wanted or room.charter.standing or room_id in self._timers):
            wait = 0 if room.charter.sides else self._limits.empty_room_seconds
            self._later(room_id, wait, lambda: room.close("empty", "Nobody was there."))
        for observer in self.observers:
            observer(room)

    def stop(self) -> None:
        self._stopped = True
        self.drain.cancel()
        for room in list(self.rooms.values()):
            room.close("stopping", "The server is stopping.")
        while self._timers:
            self._timers.popitem()[1].cancel()

    def _index_seats(self, room: Room) -> None:
        for player in self._seated.pop(room, ()):
            if self._seating.get(player) is room:
                del self._seating[player]
        if not room.closed:
            self._seated[room] = [seat.player for seat in room.people if seat.player]
            self._seating.update(dict.fromkeys(self._seated[room], room))

    async def _create(self, venue: Venue, charter: Charter, options: Model) -> Room:
        room = self.prepare(venue, charter)
        room.logic = await venue.game.create(room.table, options)
        if max(charter.bots, sum(map(len, charter.sides))) > room.logic.capacity:
            raise Refusal("room_full", f"That room seats {room.logic.capacity} at most.")
        self._check_allowance(charter.owner)  # Again, for another may have opened meanwhile.
        self.add(room)
        return room

    def _check_allowance(self, owner: int | None) -> None:
        most = self._limits.rooms_per_player
        charters = (room.charter for room in self.rooms.values())
        if owner and sum(each.owner == owner and not each.built for each in charters) >= most:
            raise Refusal("rooms_per_player", f"You have {most} rooms open. Empty ones close soon.")

    def _reopen(self, room: Room) -> None:
        options = self.standing[room.charter.id].options
        opening = Deferred.fromCoroutine(self._create(room.venue, room.charter, options))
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
