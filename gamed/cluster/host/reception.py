"""Where other nodes' calls and moves reach this run's rooms."""

from weakref import finalize

from gamed.cluster.host.departures import Departures
from gamed.cluster.host.ownership import Ownership
from gamed.cluster.host.routes import Route, Routes
from gamed.cluster.mesh.calls import Calls, unreachable
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.links import Links
from gamed.rooms.access import no_such_room
from gamed.rooms.directory import Directory
from gamed.rooms.handle import LocalHandle
from gamed.rooms.room import Room
from gamed.rooms.seams import IRoomHandle
from protocols.cluster import RUN_SHIFT, Kind, run_of
from protocols.inputs import Shortcut
from protocols.limits.budget import Budget
from protocols.refusal import Refusal
from protocols.vocabulary import type_of


class Reception:
    """A viewer whose node is only out of reach keeps their place, being at no fault."""

    def __init__(
        self,
        lease: Lease,
        links: Links,
        calls: Calls,
        directory: Directory,
        ownership: Ownership,
        departures: Departures,
        budget: Budget,
    ) -> None:
        self._lease = lease
        self._calls = calls
        self._directory = directory
        self._ownership = ownership
        self._sent = departures.sent
        self._budget = budget
        self._shortcuts: dict[int, Shortcut] = {}
        links.receivers[Kind.MOVE] = self._move
        links.ended.append(lambda run: self.keep_visits(set(), 0))
        calls.offer_each(LocalHandle, self._find)

    def keep_visits(self, visits: set[int], last: int) -> None:
        """
        A run's other visits up to its `last` number have ended, though we may not have heard. So
        have all those of a run that has.
        """
        begun = range(run_of(last) << RUN_SHIFT, last + 1)
        for room in list(self._directory.rooms.values()):
            for visit in list(room.audience.members):
                if (visit in begun and visit not in visits) or self._is_orphan(visit):
                    LocalHandle(room).drop(visit)

    def room_arrived(self, room: Room, deleted: list[int]) -> None:
        for visit in list(room.audience.members):
            if self._is_orphan(visit):
                LocalHandle(room).drop(visit)

    def _is_orphan(self, visit: int) -> bool:
        return self._lease.roster.has_ended(run_of(visit))

    def _find(self, room: int) -> IRoomHandle:
        if room in self._directory:
            return self._directory.handle(room)
        if route := self._onward(room, self._calls.caller):
            return route.handle
        may_live = self._directory.stopped or room in self._ownership.arriving
        raise unreachable() if may_live else no_such_room()

    def _onward(self, room: int, caller: int) -> Route | None:
        """The way to a room that has left, which the caller is told of."""
        if (route := self._sent.get(room)) and route.run and not route.held:
            self._calls.far(Routes, caller).moved(room, route.run, False)
        return route

    def _move(self, sender: int, visit: int, body: bytes) -> None:
        shortcut, payload = self._shortcuts.get(visit), body[4:]
        if shortcut and shortcut.takes(payload):
            shortcut.carry(payload)
        elif room := self._directory.rooms.get(number := int.from_bytes(body[:4])):
            self._play(room, visit, payload)
        elif route := self._onward(number, sender):
            route.command(visit, payload)

    def _play(self, room: Room, visit: int, payload: bytes) -> None:
        """Their own node cannot know what a move costs here."""
        if (member := room.audience.members.get(visit)) is None:
            return
        handle, payer, budget = LocalHandle(room), member.entrant.payer, self._budget
        try:
            budget.check(payer, move=True)
        except Refusal as refusal:
            member.viewer.refused(type_of(payload), refusal.reason, refusal.detail)
            return
        budget.measure(payer, budget.charge_moves, handle.command, (visit, payload), True)
        if shortcut := handle.shortcut(visit):
            if visit not in self._shortcuts:
                finalize(member.viewer, self._shortcuts.pop, visit)
            self._shortcuts[visit] = shortcut
