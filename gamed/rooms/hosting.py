"""A room's host, and those whom a host has put out."""

from gamed.audience import SPECTATOR
from gamed.rooms.audience import Member
from gamed.rooms.seams import Arrival
from gamed.rooms.state import RoomState
from protocols.lobby import Hosted
from protocols.refusal import Refusal
from protocols.vocabulary import Packet


class Hosting:
    """
    Who decides who may be in a room. That is its owner. While the owner of a room that is not a
    built one is elsewhere, it is whoever has sat there longest. A room with no owner has no host.

    `barred` has the time on the room's clock at which each who was put out may come back.
    """

    def __init__(self, room: RoomState) -> None:
        self.barred: dict[int, float] = {}
        self._room = room
        self._shown: tuple[Member, Hosted] | None = None

    @property
    def host(self) -> int | None:
        room, owner = self._room, self._room.charter.owner
        if owner is None or room.charter.built or room.seat_of(owner) or room.audience.of(owner):
            return owner
        return next((seat.player for seat in room.people), owner)

    @property
    def keepers(self) -> set[int]:
        """Those whose blocks keep people out."""
        return {player for player in (self._room.charter.owner, self.host) if player}

    def guests(self, keeper: int) -> dict[int, str]:
        """The names, by id, of those whom a keeper may put out. Not staff who watch."""
        room, spared = self._room, (keeper, self._room.charter.owner)
        watchers = (one.entrant for one in room.audience if one.seat == SPECTATOR)
        names = {seat.player: seat.name for seat in room.people if seat.player}
        names |= {watcher.id: watcher.name for watcher in watchers if not watcher.staff}
        return {player: name for player, name in names.items() if player not in spared}

    def bar(self, player: int, seconds: float) -> None:
        now = self._room.clock.seconds()
        self.barred = {one: until for one, until in self.barred.items() if until > now}
        self.barred[player] = now + seconds

    def check_entry(self, arrival: Arrival) -> None:
        """The refusal does not tell a block from having been put out."""
        room, entrant = self._room, arrival.entrant
        if entrant.id == room.charter.owner:
            return
        if entrant.staff if arrival.spectate else room.seat_of(entrant.id):
            return
        if arrival.blocked or self.barred.get(entrant.id, 0) > room.clock.seconds():
            raise Refusal("put_out", "The host is not letting you into that room.")

    def show(self) -> None:
        """Tells the host whom they may put out if that has changed, and a former host too."""
        room, host = self._room, self.host
        if host is None:
            return
        member, known = room.audience.of(host), Hosted([], [])
        if self._shown:
            earlier, shown = self._shown
            if earlier is member:
                known = shown
            elif earlier.visit in room.audience.members and shown != known:
                earlier.viewer.send(Packet(known))
        self._shown = None
        if member:
            guests, seated = self.guests(host), {seat.player for seat in room.people}
            hosted = Hosted(
                [name for player, name in guests.items() if player in seated],
                [name for player, name in guests.items() if player not in seated],
            )
            self._shown = member, hosted
            if hosted != known:
                member.viewer.send(Packet(hosted))
