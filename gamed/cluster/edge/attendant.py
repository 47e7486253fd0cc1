"""One connection's end of the way to the coordinator."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorTime

from gamed.cluster.edge.papers import Line, Luggage, Papers
from gamed.cluster.edge.roamer import Roamer
from gamed.cluster.edge.seams import Attending, Lobbying
from gamed.cluster.edge.standing_orders import StandingOrders
from gamed.cluster.host.routes import Routes
from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.following import Following
from gamed.cluster.mesh.gate import Gate
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.viewers import Viewers
from gamed.sessions.visitor import Visit
from protocols.cluster import run_of
from protocols.messages import VOCABULARY
from protocols.refusal import Refusal
from protocols.routes import NO_OUTAGE, Outage, Reroute, Rerouting
from protocols.transport.connection import Connection
from protocols.vocabulary import Command, Packet, encode

PATIENCE_SECONDS = 8  # For a new coordinator, which takes less than that to come.
PATIENCE_IN_A_ROOM_SECONDS = 1  # Their moves wait behind the command.
REROUTE_SECONDS = 3
QUIET_SECONDS = 1  # A shorter outage is not worth a word.


@dataclass(frozen=True)
class Premises:
    """What all of a node's attendants share. `troubled` is given one that needs reviewing."""

    clock: IReactorTime
    lease: Lease
    calls: Calls
    viewers: Viewers
    routes: Routes
    following: Following
    troubled: Callable[["Attendant"], None]

    @property
    def desk(self) -> Lobbying:
        return self.calls.far(Lobbying, self.following.run)  # type: ignore[type-abstract]


class Attendant(Attending):
    """It is its visitor's `Hall`, and is `attached` while the coordinator knows of them."""

    def __init__(self, premises: Premises, connection: Connection) -> None:
        self.connection = connection
        self.number = premises.viewers.new_number()
        self.roamer: Roamer | None = None
        self.watching = False  # As a tournament's screen.
        self.attached = Gate(premises.clock)
        self.carrying_on: Deferred[None] = succeed(None)
        self._premises = premises
        self._token = ""
        self._standing = StandingOrders()
        self._rerouting = Gate(premises.clock)
        self._advised = 0
        self._told, self._troubled_at = NO_OUTAGE, 0.0
        premises.viewers.add(self.number, connection)

    @property
    def line(self) -> Line:
        connection = self.connection
        return Line(self.number, connection.address, connection.device, connection.transport_name)

    @property
    def visitor(self) -> Roamer:
        assert self.roamer
        return self.roamer

    async def handle(self, command: Command) -> None:
        if isinstance(command, Rerouting):
            self._rerouting.open()
            return
        in_a_room = self.visitor.current is not None
        await self.attached.wait(PATIENCE_IN_A_ROOM_SECONDS if in_a_room else PATIENCE_SECONDS)
        await self._premises.desk.handle(self.number, encode(command))
        self._standing.note(command)

    async def attach(self) -> None:
        """The caller closes the connection if this is refused."""
        desk = self._premises.desk
        await desk.attach(self.line, self._token, self.visitor.stay)
        for command in self._standing.all():
            self._premises.calls.tell(
                self._premises.following.run, 0, Lobbying, "handle", self.number, encode(command)
            )
        self.attached.open()
        self.advise_of_room()

    def detach(self) -> None:
        self.attached.is_open = False
        self._trouble()

    def review(self) -> bool:
        """Mends what it can, and tells the client of the rest. Says whether all is well."""
        outage = Outage(not self.attached.is_open, self.visitor.adrift)
        self.visitor.come_back()
        lasting = self._premises.clock.seconds() >= self._troubled_at + QUIET_SECONDS
        if outage != self._told and (lasting or outage == NO_OUTAGE):
            self._told = outage
            self.connection.send(Packet(outage))
        if outage == NO_OUTAGE:
            self._troubled_at = 0
        return outage == NO_OUTAGE

    def advise_of_room(self) -> None:
        if self.roamer and (route := self.roamer.route) and route.reachable:
            self.advise(route.run)

    def advise(self, run: int) -> None:
        """Once, since the proxy may know no way there."""
        lease, able = self._premises.lease, self.connection.transport_name == "websocket"
        node = lease.roster.nodes.get(run)
        if run == lease.run:
            self._advised = run
        elif able and self.attached.is_open and run != self._advised and node and not node.leaving:
            self._advised = run
            self.connection.send(Packet(Reroute(node.name)))

    # As a `Hall`.

    def enter_hall(self, visitor: Roamer) -> None:
        self._premises.desk.moved(self.number, None)

    def leave_hall(self, visitor: Roamer) -> None:
        self._standing.room_entered()
        self._premises.desk.moved(self.number, visitor.stay)
        self._premises.clock.callLater(0, self.advise_of_room)  # After the room's first words.

    def hear(self, visitor: Roamer, visit: Visit, speaker: int, packet: Packet) -> None:
        self._premises.desk.hear(self.number, visit.number, speaker, packet)

    # As the coordinator calls it.

    def admit(self, papers: Papers, token: str) -> None:
        shared, self._token = self._premises, token
        self.connection.payer = papers.entrant.payer
        ways = shared.clock, shared.routes, shared.viewers
        self.roamer = Roamer(*ways, self, self.connection, papers.player(), self._trouble)
        self.attached.open()

    async def go_to(
        self, papers: Papers, room: int, run: int, key: str, spectate: bool, blocked: bool
    ) -> None:
        self.visitor.player, route = papers.player(), self._premises.routes.to(room, run)
        await self.visitor.enter(route.room, key, spectate, blocked)

    def go_back(self, papers: Papers, room: int, run: int, against_bots: bool | None) -> None:
        self.visitor.player, route = papers.player(), self._premises.routes.to(room, run)
        if against_bots is None:
            self.visitor.resume(route.room)
        else:
            self.visitor.summon(route.room, against_bots)

    def go_out(self, to_hall: bool) -> None:
        with suppress(Refusal):
            (self.visitor.leave if to_hall else self.visitor.step_out)()

    def rename(self, papers: Papers) -> None:
        self.visitor.player = papers.player()
        self.visitor.renamed()

    async def pack(self) -> Luggage:
        await self._rerouting.wait(REROUTE_SECONDS)
        failed = partial(self.close, "busy", "You could not be moved. Connect again.")
        self._premises.clock.callLater(REROUTE_SECONDS, failed)  # Unless it has closed by then.
        return Luggage(self.visitor.stay, [*map(encode, self._standing.all())], self._advised)

    def unpack(self, papers: Papers, token: str, luggage: Luggage, old: int) -> None:
        self.admit(papers, token)
        self._advised = luggage.advised
        for payload in luggage.standing:
            self._standing.note(VOCABULARY.decode_command(payload))
        self.carrying_on = Deferred.fromCoroutine(self._take_over(luggage, old))

    def close(self, reason: str, detail: str) -> None:
        self.connection.close(reason, detail)

    async def _take_over(self, luggage: Luggage, old: int) -> None:
        if luggage.stay:
            await self.visitor.carry_on(luggage.stay)
        farewell = "rerouted", "You are served by another node now."
        self._premises.calls.tell(run_of(old), old, Attending, "close", *farewell)

    def _trouble(self) -> None:
        self._troubled_at = self._troubled_at or self._premises.clock.seconds()
        self._premises.troubled(self)
