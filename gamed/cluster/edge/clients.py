"""A node's connections: their moves go to their rooms' nodes, and the rest to the coordinator."""

from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.python.failure import Failure

from gamed.cluster.edge.attendant import PATIENCE_SECONDS, Attendant, Premises
from gamed.cluster.edge.roamer import Roamer
from gamed.cluster.edge.seams import Attending
from gamed.cluster.host.reception import Reception
from gamed.cluster.host.routes import Route, Routes
from gamed.cluster.mesh.calls import UNREACHABLE, Calls
from gamed.cluster.mesh.following import Following
from gamed.cluster.mesh.gate import Gate
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.links import Links
from gamed.cluster.mesh.viewers import Viewers
from protocols.messages import VOCABULARY
from protocols.refusal import Refusal
from protocols.routes import Rerouted
from protocols.transport.connection import Connection
from protocols.vocabulary import Command, type_of

REVIEW_SECONDS = 0.2


class Edge:
    """Sessions' `Greeting` and `Handling`. It is `served` while a coordinator takes its calls."""

    def __init__(
        self,
        clock: IReactorTime,
        lease: Lease,
        links: Links,
        calls: Calls,
        viewers: Viewers,
        routes: Routes,
        following: Following,
    ) -> None:
        self.served = Gate(clock)
        self.called: list[Callable[[], None]] = []
        self.visitors: dict[Roamer, Attendant] = {}
        self.screens = _Screens(self)
        self.premises = Premises(clock, lease, calls, viewers, routes, following, self._trouble)
        self._attendants: dict[int, Attendant] = {}
        self._troubled: dict[Attendant, None] = {}
        self._review: IDelayedCall | None = None
        self._term = 0
        calls.offer_each(Attending, self._attendants.get)
        following.lost.append(self._coordinator_lost)
        links.lost.append(self._link_lost)
        links.found.append(self._link_found)
        routes.changed.append(self._route_changed)

    def attach_all(self) -> None:
        """The coordinator's call, once it is ready."""
        self.premises.following.check(self.premises.calls.caller)
        self._coordinator_lost()  # Unless this is the first call, it has forgotten them all.
        for attendant in list(self.visitors.values()):
            attaching = Deferred.fromCoroutine(attendant.attach())
            attaching.addErrback(self._not_attached, attendant, self._term)
        self.served.open()
        for listener in self.called:
            listener()

    async def log_in(self, connection: Connection, payload: bytes) -> tuple[Roamer, str]:
        attendant = await self._attend(connection)
        if type_of(payload) == Rerouted.type:
            rerouted = VOCABULARY.decode_command(payload)
            assert isinstance(rerouted, Rerouted)
            await self.premises.desk.reroute(attendant.line, rerouted.token)
            await attendant.carrying_on
        else:
            await self._greet(attendant, payload)
        if not connection.open:
            raise Refusal("disconnected", "The connection closed during login.")
        self.visitors[attendant.visitor] = attendant
        return attendant.visitor, ""

    async def let_watch(self, connection: Connection, payload: bytes) -> Attendant:
        attendant = await self._attend(connection)
        await self.premises.desk.greet(attendant.line, payload)
        attendant.watching = True
        return attendant

    def welcome(self, visitor: Roamer, key: str) -> None:
        """The coordinator has."""

    def see_off(self, visitor: Roamer) -> None:
        if attendant := self.visitors.get(visitor):
            self.dismiss(attendant)

    async def handle(self, visitor: Roamer, command: Command) -> None:
        await self.visitors[visitor].handle(command)

    def dismiss(self, attendant: Attendant) -> None:
        if self._attendants.pop(attendant.number, None):
            self._troubled.pop(attendant, None)
            if attendant.roamer:
                self.visitors.pop(attendant.roamer, None)
                attendant.roamer.drop()
            self.premises.desk.gone(attendant.number)

    def send_away(self) -> None:
        """Each to their room's node, or else to one of the others."""
        others = [node.run for node in self.premises.lease.others]
        for place, (visitor, attendant) in enumerate(list(self.visitors.items()) if others else ()):
            run = visitor.route.run if visitor.route else 0
            attendant.advise(run if run in others else others[place % len(others)])

    def stop(self) -> None:
        if self._review:
            self._review.cancel()

    async def _attend(self, connection: Connection) -> Attendant:
        await self.served.wait(PATIENCE_SECONDS)
        if not connection.open:
            raise Refusal("disconnected", "The connection closed during login.")
        attendant = Attendant(self.premises, connection)
        self._attendants[attendant.number] = attendant
        connection.lost.addCallback(lambda _: self.dismiss(attendant))
        return attendant

    async def _greet(self, attendant: Attendant, payload: bytes) -> None:
        """If the coordinator goes before it has answered, the next one is asked."""
        term = self._term
        try:
            await self.premises.desk.greet(attendant.line, payload)
        except Refusal:
            if term == self._term:
                raise
            await self.served.wait(PATIENCE_SECONDS)
            if attendant.connection.open:
                await self.premises.desk.greet(attendant.line, payload)

    def _not_attached(self, failure: Failure, attendant: Attendant, term: int) -> None:
        if not isinstance(refusal := failure.value, Refusal):
            failure.raiseException()
        if term == self._term:
            attendant.close(refusal.reason, refusal.detail)

    def _coordinator_lost(self) -> None:
        self.served.is_open, self._term = False, self._term + 1
        for attendant in list(self._attendants.values()):
            if attendant.roamer in self.visitors:
                attendant.detach()
            elif attendant.roamer or attendant.watching:
                attendant.close(UNREACHABLE, "The lobby is out of reach. Connect again.")

    def _link_lost(self, run: int) -> None:
        for visitor in self._roamers():
            if (route := visitor.route) and route.run == run:
                visitor.doubt()

    def _link_found(self, run: int) -> None:
        for attendant in list(self._troubled):
            attendant.visitor.come_back()
        visits = {visit for visitor in self._roamers() for visit in visitor.visits}
        self.premises.calls.far(Reception, run).keep_visits(self.premises.lease.run, visits)

    def _route_changed(self, route: Route, in_doubt: bool) -> None:
        for attendant in self._attendants.values():
            if (
                (visitor := attendant.roamer)
                and visitor.current
                and visitor.current.room == route.room
            ):
                if in_doubt or not route.reachable:
                    visitor.doubt()
                else:
                    attendant.advise_of_room()

    def _roamers(self) -> list[Roamer]:
        return [attendant.roamer for attendant in self._attendants.values() if attendant.roamer]

    def _trouble(self, attendant: Attendant) -> None:
        if attendant.number in self._attendants:
            self._troubled[attendant] = None
        self._review_soon()

    def _review_soon(self) -> None:
        if self._troubled and not self._review:
            self._review = self.premises.clock.callLater(REVIEW_SECONDS, self._review_all)

    def _review_all(self) -> None:
        self._review = None
        for attendant in list(self._troubled):
            if attendant in self._troubled and attendant.review():
                del self._troubled[attendant]
        self._review_soon()


class _Screens:
    """Sessions' `Showing`."""

    def __init__(self, edge: Edge) -> None:
        self._edge = edge

    def handle(self, screen: Attendant, payload: bytes) -> None:
        def refused(failure: Failure) -> None:
            if not isinstance(refusal := failure.value, Refusal):
                failure.raiseException()
            screen.close(refusal.reason, refusal.detail)

        async def steer() -> None:
            await self._edge.premises.desk.handle(screen.number, payload)

        Deferred.fromCoroutine(steer()).addErrback(refused)

    def leave(self, screen: Attendant) -> None:
        self._edge.dismiss(screen)
