"""One connection's end of the way to the coordinator."""

from contextlib import suppress
from functools import partial
from typing import Protocol

from twisted.internet.defer import Deferred, succeed

from gamed.cluster.edge.context import Context
from gamed.cluster.edge.records import Identity, PeerInfo, SessionState
from gamed.cluster.edge.seams import ClientEnd
from gamed.cluster.edge.subscriptions import Subscriptions
from gamed.cluster.edge.visitor import RoutedVisitor
from gamed.cluster.mesh.gate import Gate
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


class Clients(Protocol):
    """All of a node's, as one of them reaches the whole."""

    def troubled(self, client: "EdgeClient") -> None:
        """It needs a `review`."""

    def bound_for(self, client: "EdgeClient", room: int) -> None: ...


class EdgeClient(ClientEnd):
    """It is its visitor's `Watcher`, and is `attached` while the coordinator knows of them."""

    def __init__(self, context: Context, connection: Connection, clients: Clients) -> None:
        self.connection = connection
        self.number = context.viewers.new_number()
        self.admitted: RoutedVisitor | None = None
        self.watching = False  # As a tournament's screen.
        self.attached = Gate(context.clock)
        self.taking_over: Deferred[None] = succeed(None)
        self._context = context
        self._clients = clients
        self._token = ""
        self._subscriptions = Subscriptions()
        self._rerouting = Gate(context.clock)
        self._advised = 0
        self._told, self._troubled_at = NO_OUTAGE, 0.0
        context.viewers.add(self.number, connection)

    @property
    def peer(self) -> PeerInfo:
        connection = self.connection
        return PeerInfo(
            self.number, connection.address, connection.device, connection.transport_name
        )

    @property
    def visitor(self) -> RoutedVisitor:
        assert self.admitted
        return self.admitted

    async def handle(self, command: Command) -> None:
        if isinstance(command, Rerouting):
            self._rerouting.open()
            return
        in_a_room = self.visitor.current is not None
        await self.attached.wait(PATIENCE_IN_A_ROOM_SECONDS if in_a_room else PATIENCE_SECONDS)
        await self._context.coordinator.handle(self.number, encode(command))
        self._subscriptions.note(command)

    async def attach(self) -> None:
        """The caller closes the connection if this is refused."""
        await self._context.coordinator.attach(self.peer, self._token, self.visitor.stay)
        self._context.coordinator.subscribe(self.number, self._subscriptions.payloads())
        self.attached.open()
        self.advise_of_room()

    def detach(self) -> None:
        self.attached.is_open = False
        self.trouble()

    def review(self) -> bool:
        """Mends what it can, and tells the client of the rest. Says whether all is well."""
        outage = Outage(not self.attached.is_open, self.visitor.adrift)
        self.visitor.come_back()
        lasting = self._context.clock.seconds() >= self._troubled_at + QUIET_SECONDS
        if outage != self._told and (lasting or outage == NO_OUTAGE):
            self._told = outage
            self.connection.send(Packet(outage))
        if outage == NO_OUTAGE:
            self._troubled_at = 0
        return outage == NO_OUTAGE

    def advise_of_room(self) -> None:
        if self.admitted and (route := self.admitted.route) and route.reachable:
            self.advise(route.run)

    def advise(self, run: int) -> None:
        """Once, since the proxy may know no way there."""
        lease, able = self._context.lease, self.connection.transport_name == "websocket"
        node = lease.roster.nodes.get(run)
        if run == lease.run:
            self._advised = run
        elif able and self.attached.is_open and run != self._advised and node and not node.leaving:
            self._advised = run
            self.connection.send(Packet(Reroute(node.name)))

    # As its visitor calls it.

    def trouble(self) -> None:
        self._troubled_at = self._troubled_at or self._context.clock.seconds()
        self._clients.troubled(self)

    def bound_for(self, room: int) -> None:
        self._clients.bound_for(self, room)

    def enter_hall(self, visitor: RoutedVisitor) -> None:
        self._context.coordinator.moved(self.number, None)

    def leave_hall(self, visitor: RoutedVisitor) -> None:
        self._subscriptions.room_entered()
        self._context.coordinator.moved(self.number, visitor.stay)
        self._context.clock.callLater(0, self.advise_of_room)  # After the room's first words.

    def hear(self, visitor: RoutedVisitor, visit: Visit, speaker: int, packet: Packet) -> None:
        self._context.coordinator.hear(self.number, visit.number, speaker, packet)

    # As the coordinator calls it.

    def admit(self, identity: Identity, token: str) -> None:
        self._token, player = token, identity.player()
        self.connection.payer = identity.entrant.payer
        self.admitted = RoutedVisitor(self._context, self, self.connection, player)
        self.attached.open()

    async def go_to(
        self, identity: Identity, room: int, run: int, key: str, spectate: bool, blocked: bool
    ) -> None:
        self.visitor.player, route = identity.player(), self._context.routes.to(room, run)
        await self.visitor.enter(route.room, key, spectate, blocked)

    def go_back(self, identity: Identity, room: int, run: int, against_bots: bool | None) -> None:
        self.visitor.player, route = identity.player(), self._context.routes.to(room, run)
        if against_bots is None:
            self.visitor.resume(route.room)
        else:
            self.visitor.summon(route.room, against_bots)

    def go_out(self, to_hall: bool) -> None:
        with suppress(Refusal):
            (self.visitor.leave if to_hall else self.visitor.step_out)()

    def rename(self, identity: Identity) -> None:
        self.visitor.player = identity.player()
        self.visitor.renamed()

    async def export_state(self) -> SessionState:
        await self._rerouting.wait(REROUTE_SECONDS)
        failed = partial(self.close, "busy", "You could not be moved. Connect again.")
        self._context.clock.callLater(REROUTE_SECONDS, failed)  # Unless it has closed by then.
        return SessionState(self.visitor.stay, self._subscriptions.payloads(), self._advised)

    def take_over(self, identity: Identity, token: str, state: SessionState, old: int) -> None:
        self.admit(identity, token)
        self._advised = state.advised
        for payload in state.subscriptions:
            self._subscriptions.note(VOCABULARY.decode_command(payload))
        self.taking_over = Deferred.fromCoroutine(self._resume_visit(state, old))

    def close(self, reason: str, detail: str) -> None:
        self.connection.close(reason, detail)

    async def _resume_visit(self, state: SessionState, old: int) -> None:
        if state.stay:
            await self.visitor.carry_on(state.stay)
        farewell = "rerouted", "You are served by another node now."
        self._context.calls.tell(run_of(old), old, ClientEnd, "close", *farewell)
