"""A node's connections: their moves go to their rooms' nodes, and the rest to the coordinator."""

from collections.abc import Callable
from weakref import WeakKeyDictionary, WeakSet

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.python.failure import Failure

from gamed.cluster.edge.client import PATIENCE_SECONDS, EdgeClient
from gamed.cluster.edge.context import Context
from gamed.cluster.edge.seams import ClientEnd
from gamed.cluster.edge.visitor import RoutedVisitor
from gamed.cluster.host.reception import Reception
from gamed.cluster.host.routes import Route
from gamed.cluster.mesh.calls import UNREACHABLE
from gamed.cluster.mesh.gate import Gate
from protocols.messages import VOCABULARY
from protocols.refusal import Refusal
from protocols.routes import Rerouted
from protocols.transport.connection import Connection
from protocols.vocabulary import Command, type_of

REVIEW_SECONDS = 0.2
SWEEP_SECONDS = 5


class Edge:
    """Sessions' `Greeting` and `Handling`. It is `served` while a coordinator takes its calls."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.served = Gate(context.clock)
        self.called: list[Callable[[], None]] = []
        self.visitors: dict[RoutedVisitor, EdgeClient] = {}
        self.screens = _Screens(self)
        self._clients: dict[int, EdgeClient] = {}
        self._troubled: dict[EdgeClient, None] = {}
        self._bound: WeakKeyDictionary[Route, WeakSet[EdgeClient]] = WeakKeyDictionary()
        self._review: IDelayedCall | None = None
        self._term = 0
        self._swept_at = context.clock.seconds()
        context.calls.offer_each(ClientEnd, self._clients.get)
        context.following.lost.append(self._coordinator_lost)
        context.lease.renewed.append(self._sweep)
        context.links.lost.append(self._link_lost)
        context.links.found.append(self._link_found)
        context.routes.changed.append(self._route_changed)

    def attach_all(self) -> None:
        """The coordinator's call, once it is ready."""
        self.context.following.check(self.context.calls.caller)
        self._coordinator_lost()  # Unless this is the first call, it has forgotten them all.
        for client in list(self.visitors.values()):
            attaching = Deferred.fromCoroutine(client.attach())
            attaching.addErrback(self._not_attached, client, self._term)
        self.served.open()
        for listener in self.called:
            listener()

    async def log_in(self, connection: Connection, payload: bytes) -> tuple[RoutedVisitor, str]:
        client = await self._accept(connection)
        if type_of(payload) == Rerouted.type:
            rerouted = VOCABULARY.decode_command(payload)
            assert isinstance(rerouted, Rerouted)
            await self.context.coordinator.reroute(client.peer, rerouted.token)
            await client.taking_over
        else:
            await self._greet(client, payload)
        if not connection.open:
            raise Refusal("disconnected", "The connection closed during login.")
        self.visitors[client.visitor] = client
        return client.visitor, ""

    async def let_watch(self, connection: Connection, payload: bytes) -> EdgeClient:
        client = await self._accept(connection)
        await self.context.coordinator.greet(client.peer, payload)
        client.watching = True
        return client

    def welcome(self, visitor: RoutedVisitor, key: str) -> None:
        """The coordinator has."""

    def see_off(self, visitor: RoutedVisitor) -> None:
        if client := self.visitors.get(visitor):
            self.dismiss(client)

    async def handle(self, visitor: RoutedVisitor, command: Command) -> None:
        await self.visitors[visitor].handle(command)

    def dismiss(self, client: EdgeClient) -> None:
        if self._clients.pop(client.number, None):
            self._troubled.pop(client, None)
            if client.admitted:
                self.visitors.pop(client.admitted, None)
                client.admitted.drop()
            self.context.coordinator.gone(client.number)

    def troubled(self, client: EdgeClient) -> None:
        if client.number in self._clients:
            self._troubled[client] = None
        self._review_soon()

    def bound_for(self, client: EdgeClient, room: int) -> None:
        if route := self.context.routes.get(room):
            self._bound.setdefault(route, WeakSet()).add(client)

    def send_away(self) -> None:
        """Each to their room's node, or else to one of the others."""
        others = [node.run for node in self.context.lease.others]
        for place, (visitor, client) in enumerate(list(self.visitors.items()) if others else ()):
            run = visitor.route.run if visitor.route else 0
            client.advise(run if run in others else others[place % len(others)])

    def stop(self) -> None:
        if self._review:
            self._review.cancel()

    async def _accept(self, connection: Connection) -> EdgeClient:
        await self.served.wait(PATIENCE_SECONDS)
        if not connection.open:
            raise Refusal("disconnected", "The connection closed during login.")
        client = EdgeClient(self.context, connection, self)
        self._clients[client.number] = client
        connection.lost.addCallback(lambda _: self.dismiss(client))
        return client

    async def _greet(self, client: EdgeClient, payload: bytes) -> None:
        """If the coordinator goes before it has answered, the next one is asked."""
        term = self._term
        try:
            await self.context.coordinator.greet(client.peer, payload)
        except Refusal:
            if term == self._term:
                raise
            await self.served.wait(PATIENCE_SECONDS)
            if client.connection.open:
                await self.context.coordinator.greet(client.peer, payload)

    def _not_attached(self, failure: Failure, client: EdgeClient, term: int) -> None:
        if not isinstance(refusal := failure.value, Refusal):
            failure.raiseException()
        if term == self._term:
            client.close(refusal.reason, refusal.detail)

    def _coordinator_lost(self) -> None:
        self.served.is_open, self._term = False, self._term + 1
        for client in list(self._clients.values()):
            if client.admitted in self.visitors:
                client.detach()
            elif client.admitted or client.watching:
                client.close(UNREACHABLE, "The lobby is out of reach. Connect again.")

    def _link_lost(self, run: int) -> None:
        for visitor in self._visitors():
            if (route := visitor.route) and route.run == run:
                visitor.doubt()

    def _link_found(self, run: int) -> None:
        for client in list(self._troubled):
            client.visitor.come_back()
        self._list_visits([run])

    def _sweep(self, _: object) -> None:
        """Word of a visit's end may be lost as its room moves, though none of our links breaks."""
        if (now := self.context.clock.seconds()) >= self._swept_at + SWEEP_SECONDS:
            self._swept_at = now
            self._list_visits(self.context.links.up)

    def _list_visits(self, runs: list[int]) -> None:
        visits = {visit for visitor in self._visitors() for visit in visitor.visits}
        last = self.context.viewers.new_number()
        for run in runs:
            self.context.calls.far(Reception, run).keep_visits(visits, last)

    def _route_changed(self, route: Route, in_doubt: bool) -> None:
        for client in sorted(self._bound.get(route, ()), key=lambda client: client.number):
            if client.visitor.route is route:
                if in_doubt or not route.reachable:
                    client.visitor.doubt()
                else:
                    client.advise_of_room()

    def _visitors(self) -> list[RoutedVisitor]:
        return [client.admitted for client in self._clients.values() if client.admitted]

    def _review_soon(self) -> None:
        if self._troubled and not self._review:
            self._review = self.context.clock.callLater(REVIEW_SECONDS, self._review_all)

    def _review_all(self) -> None:
        self._review = None
        for client in list(self._troubled):
            if client in self._troubled and client.review():
                del self._troubled[client]
        self._review_soon()


class _Screens:
    """Sessions' `Showing`."""

    def __init__(self, edge: Edge) -> None:
        self._edge = edge

    def handle(self, screen: EdgeClient, payload: bytes) -> None:
        def refused(failure: Failure) -> None:
            if not isinstance(refusal := failure.value, Refusal):
                failure.raiseException()
            screen.close(refusal.reason, refusal.detail)

        async def steer() -> None:
            await self._edge.context.coordinator.handle(screen.number, payload)

        Deferred.fromCoroutine(steer()).addErrback(refused)

    def leave(self, screen: EdgeClient) -> None:
        self._edge.dismiss(screen)
