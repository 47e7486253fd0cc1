"""What stands in, at the coordinator, for a connection and for a visitor at some node."""

from collections.abc import Callable
from typing import NamedTuple

from gamed.accounts.players import Player
from gamed.cluster.coordinator.placement import Placement
from gamed.cluster.edge.records import Identity, PeerInfo, Stay
from gamed.cluster.edge.seams import ClientEnd
from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.viewers import Viewers
from gamed.rooms.seams import IRoomHandle
from gamed.sessions.visitor import in_no_room
from protocols.cluster import run_of
from protocols.limits.budget import Payer
from protocols.messages import Left
from protocols.refusal import Refusal
from protocols.vocabulary import Packet


class FarConnection:
    """A `Peer`. `orders` counts what its end was asked to do, and `closed` hears when it ends."""

    def __init__(
        self,
        calls: Calls,
        viewers: Viewers,
        peer: PeerInfo,
        payer: Payer,
        closed: Callable[["FarConnection"], None],
    ) -> None:
        self.open = True
        self.payer = payer
        self.stay: Stay | None = None
        self.orders = 0
        self._calls = calls
        self._viewers = viewers
        self._closed = closed
        self.follow(peer)

    @property
    def congested(self) -> bool:
        return self._viewer.congested

    def follow(self, peer: PeerInfo) -> None:
        self.number, self.transport_name = peer.number, peer.transport
        self.address, self.device = peer.address, peer.device
        self._viewer = self._viewers.stand_in(peer.number)

    def order(self) -> ClientEnd:
        self.orders += 1
        return self._calls.far(ClientEnd, run_of(self.number), self.number)  # type: ignore[type-abstract]

    def send(self, packet: Packet) -> None:
        if self.open:
            self._viewer.send(packet)

    def close(self, reason: str, detail: str) -> None:
        if self.open:
            self.order().close(reason, detail)
            self.end()

    def end(self) -> None:
        """Its client is told nothing."""
        if self.open:
            self.open = False
            self._closed(self)


class _Visit(NamedTuple):
    number: int
    room: int
    handle: IRoomHandle


class FarVisitor:
    """A `Client`."""

    def __init__(
        self,
        placement: Placement,
        enter_hall: Callable[["FarVisitor"], None],
        connection: FarConnection,
        player: Player,
    ) -> None:
        self.connection = connection
        self.player = player
        self.send = connection.send
        self._placement = placement
        self._enter_hall = enter_hall

    @property
    def visit(self) -> _Visit:
        if (stay := self.connection.stay) is None:
            raise in_no_room()
        return _Visit(stay.number, stay.room, self._placement.handle(stay.room))

    async def enter(
        self, room: int, key: str = "", spectate: bool = False, blocked: bool = False
    ) -> None:
        if self.connection.open:
            run = self._placement.run_of(room)
            identity = Identity.of(self.player)
            await self.connection.order().go_to(identity, room, run, key, spectate, blocked)

    def resume(self, room: int) -> None:
        self._go_back(room, None)

    def summon(self, room: int, against_bots: bool) -> None:
        self._go_back(room, against_bots)

    def step_out(self) -> None:
        self.connection.stay = None
        self.connection.order().go_out(False)

    def leave(self) -> None:
        self.connection.order().go_out(True)

    def renamed(self) -> None:
        self.connection.order().rename(Identity.of(self.player))

    def drop(self) -> None:
        """Their node will do so too, but a ban's giving up of the seat would get there first."""
        if (stay := self.connection.stay) and stay.room in self._placement.index.rooms:
            self._placement.handle(stay.room).drop(stay.number)

    def _go_back(self, room: int, against_bots: bool | None) -> None:
        try:
            run = self._placement.run_of(room)
        except Refusal as refusal:
            self.send(Packet(Left(refusal.reason, refusal.detail)))
            self._enter_hall(self)
        else:
            self.connection.order().go_back(Identity.of(self.player), room, run, against_bots)
