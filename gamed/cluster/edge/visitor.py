"""A visitor whose room may be at any node, and may be out of reach."""

from typing import Protocol

from twisted.python.failure import Failure

from gamed.accounts.players import Player
from gamed.cluster.edge.context import Context
from gamed.cluster.edge.records import Stay
from gamed.cluster.host.routes import Route
from gamed.cluster.mesh.calls import UNREACHABLE
from gamed.sessions.visitor import Hall, Visit, Visitor
from protocols.refusal import Refusal
from protocols.transport.connection import Connection


class Watcher(Hall, Protocol):
    """Their connection's end, which follows their way to their room."""

    def bound_for(self, room: int) -> None:
        """They are beginning a visit to that room."""

    def trouble(self) -> None:
        """They may be `adrift`."""


class RoutedVisitor(Visitor):
    """
    They are `adrift` while their room may not know of their visit. They then enter it again, as
    after a restart.
    """

    def __init__(
        self,
        context: Context,
        watcher: Watcher,
        connection: Connection,
        player: Player,
    ) -> None:
        super().__init__(context.clock, context.routes, watcher, connection, player)
        self._routes = context.routes
        self._viewers = context.viewers
        self._watcher = watcher
        self._in_doubt: Visit | None = None

    @property
    def route(self) -> Route | None:
        return self._routes.get(self.current.room) if self.current else None

    @property
    def stay(self) -> Stay | None:
        if not ((visit := self.current) and (route := self.route)):
            return None
        return Stay(visit.number, visit.room, route.run, visit.key, visit.spectating)

    @property
    def visits(self) -> list[int]:
        return [visit.number for visit in (self.current, self._next) if visit]

    @property
    def adrift(self) -> bool:
        return self.current is not None and self.current is self._in_doubt

    def doubt(self) -> None:
        self._in_doubt = self.current
        self._watcher.trouble()

    def come_back(self) -> None:
        if self.adrift and (visit := self.visit) and (route := self.route) and route.reachable:
            visit.end()
            if visit.spectating:
                visit.handle.leave(visit.number)
            self.resume(visit.room, visit.key, visit.spectating)

    async def carry_on(self, stay: Stay) -> None:
        """Takes over a visit from their old connection."""
        route = self._routes.to(stay.room, stay.run)
        visit = self.current = self._visit_to(stay.room, stay.key, stay.spectating)
        try:
            known = await route.handle.rejoin(stay.number, visit.number, visit)
        except Refusal:
            known = False
        if not known and visit is self.current:
            self.doubt()

    def _visit_to(self, room: int, key: str, spectate: bool) -> Visit:
        visit = super()._visit_to(room, key, spectate)
        self._viewers.add(visit.number, visit)
        self._watcher.bound_for(room)
        return visit

    def _new_number(self) -> int:
        return self._viewers.new_number()

    def _turned_away(self, failure: Failure, visit: Visit) -> None:
        if not (isinstance(failure.value, Refusal) and failure.value.reason == UNREACHABLE):
            super()._turned_away(failure, visit)
        elif visit is self.current:
            self.doubt()
