"""The way to each room, wherever it is and however it moves."""

from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakSet, WeakValueDictionary

from twisted.internet.defer import Deferred, fail, maybeDeferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from gamed.cluster.mesh.calls import Calls, unreachable
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.link import Link
from gamed.cluster.mesh.links import Links
from gamed.rooms.access import no_such_room
from gamed.rooms.directory import Directory
from gamed.rooms.handle import LocalHandle
from gamed.rooms.seams import IRoomHandle
from protocols.cluster import Kind
from protocols.inputs import Shortcut
from protocols.refusal import Refusal
from storage import owners
from storage.database import Database, DatabaseClosed, Unavailable

SEEK_SECONDS = 0.2
MOST_HELD = 5000  # Calls to one room that is on its way. Past that they are refused.

# Their callers wait for no answer. What one of them fails to do is mended with its link.
_QUIET = {"seat", "add_to_side", "leave", "drop", "release", "follow_block", "rename"}


class Route:
    """
    A room's `IRoomHandle`. While the room is on its way, calls are held in order. While it is
    `sought`, as after a crash, they are refused. Once it has closed, `run` is 0.
    """

    def __init__(self, room: int, calls: Calls) -> None:
        self.room = room
        self.run = 0
        self.sought = False
        self._calls = calls
        self._head = room.to_bytes(4)
        self._local: IRoomHandle | None = None
        self._link: Link | None = None
        self._held: list[Callable[[], object]] | None = None

    def __getattr__(self, name: str) -> Callable[..., Deferred[Any]]:
        if name not in IRoomHandle:
            raise AttributeError(name)
        return partial(self._call, name)

    @property
    def handle(self) -> IRoomHandle:
        handle: Any = self
        return handle  # type: ignore[no-any-return]

    @property
    def held(self) -> bool:
        return self._held is not None

    @property
    def reachable(self) -> bool:
        return not self.sought and (self._link is None or self._link.up)

    def command(self, visit: int, payload: bytes) -> None:
        if self._held is not None:
            if len(self._held) < MOST_HELD:
                self._held.append(partial(self.command, visit, payload))
        elif self._link:
            self._link.put(Kind.MOVE, visit, self._head + payload)
        elif self._local:
            self._local.command(visit, payload)

    def shortcut(self, visit: int) -> Shortcut | None:
        return self._local.shortcut(visit) if self._local and self._held is None else None

    def hold(self) -> None:
        if self._held is None:
            self._held = []

    def barrier(self) -> Deferred[Any]:
        """Holds what comes from now on, and answers once all before it has reached the room."""
        self.hold()
        return self._pass_on("ping")

    def lead_to(self, run: int, local: IRoomHandle | None, link: Link | None) -> None:
        self.run, self._local, self._link, self.sought = run, local, link, False
        held, self._held = self._held or [], None
        for call in held:
            call()

    def _call(self, name: str, *args: object) -> Deferred[Any]:
        if self._held is not None and len(self._held) < MOST_HELD:
            answer: Deferred[Any] = Deferred()
            self._held.append(lambda: self._call(name, *args).chainDeferred(answer))
            return answer
        answer = fail(unreachable()) if self.held or self.sought else self._pass_on(name, *args)
        return answer.addErrback(_ignore) if name in _QUIET else answer

    def _pass_on(self, name: str, *args: object) -> Deferred[Any]:
        if self._local:
            return maybeDeferred(getattr(self._local, name), *args)
        if self._link:
            return self._calls.ask(self.run, self.room, LocalHandle, name, *args)
        return fail(no_such_room())


class Routes:
    """
    The routes that anything here holds. `changed` hear of one that leads to a new place, and of
    whether the room may have lost its viewers on the way.
    """

    def __init__(
        self,
        clock: IReactorTime,
        database: Database,
        lease: Lease,
        links: Links,
        calls: Calls,
        directory: Directory,
    ) -> None:
        self.changed: list[Callable[[Route, bool], None]] = []
        self._clock = clock
        self._database = database
        self._lease = lease
        self._links = links
        self._calls = calls
        self._directory = directory
        self._routes: WeakValueDictionary[int, Route] = WeakValueDictionary()
        self._onward: WeakSet[Route] = WeakSet()
        self._heading: dict[Route, int] = {}  # Where each is to lead once its barrier has passed.
        self._sought: dict[Route, list[Deferred[None]]] = {}
        links.ended.append(self._run_ended)
        calls.offer(self)

    def get(self, room: int) -> Route | None:
        return self._routes.get(room)

    def to(self, room: int, run: int) -> Route:
        """`run` is where it is said to be. A route that knows otherwise follows it there."""
        if (route := self._routes.get(room)) is None:
            route = self._routes[room] = Route(room, self._calls)
        self._head_for(route, run)
        return route

    def onward(self, room: int) -> Route:
        """
        A held one, for passing on what comes here after the room has left. It takes nobody's word
        for where the room is, since a word that is out of date could make a circle of such routes.
        """
        self._onward.add(route := Route(room, self._calls))
        route.hold()
        return route

    def handle(self, room: int) -> IRoomHandle:
        if route := self._routes.get(room):
            return route.handle
        raise no_such_room()

    def moved(self, room: int, run: int, in_doubt: bool) -> None:
        if route := self._routes.get(room):
            self._head_for(route, run)
            if in_doubt:
                self._tell(route, in_doubt)

    def settle(self, route: Route, run: int, in_doubt: bool = False) -> None:
        """It leads there from now on, starting with what it holds."""
        self._heading.pop(route, None)
        if run and self._lease.roster.has_ended(run):
            route.lead_to(run, None, self._links.to(run))
            self._lose(route)
            return
        here = run == self._lease.run
        local = self._directory.handle(route.room) if here and self._has(route.room) else None
        route.lead_to(run, local, self._links.to(run) if run and not local else None)
        self._tell(route, in_doubt)
        for waiting in self._sought.pop(route, ()):
            waiting.callback(None)

    def seek(self, route: Route) -> Deferred[None]:
        """Asks the database until the room has an owner, or has none. The answer follows that."""
        found: Deferred[None] = Deferred()
        idle = not self._sought
        self._sought.setdefault(route, []).append(found)
        if idle:
            Deferred.fromCoroutine(self._seek_all())
        return found

    def _has(self, room: int) -> bool:
        return room in self._directory.rooms

    def _head_for(self, route: Route, run: int) -> None:
        if self._has(route.room):
            run = self._lease.run
        if (route.run or route.sought) and self._lease.roster.has_ended(run):
            pass
        elif route in self._heading:
            self._heading[route] = run
        elif route.held:  # This node is handing it over, and will know best.
            pass
        elif route.sought or not route.run:
            self.settle(route, run, in_doubt=route.sought)
        elif route.run != run:
            self._heading[route] = run
            route.barrier().addBoth(self._passed, route)
        elif run == self._lease.run and self._has(route.room):  # It may have opened anew.
            route.lead_to(run, self._directory.handle(route.room), None)

    def _passed(self, outcome: object, route: Route) -> None:
        if run := self._heading.get(route):
            self.settle(route, run, in_doubt=isinstance(outcome, Failure))

    def _run_ended(self, run: int) -> None:
        for route in [*self._routes.values(), *self._onward]:
            if route.run == run and not route.held:
                self._lose(route)

    def _lose(self, route: Route) -> None:
        route.sought = True
        self._tell(route, True)
        self.seek(route)

    async def _seek_all(self) -> None:
        while asked := list(self._sought):
            try:
                found = await self._database.run_next(owners.find, [each.room for each in asked])
            except DatabaseClosed:
                return
            except Unavailable:
                pass
            else:
                for route in asked:
                    if route in self._sought and found.get(route.room) != 0:
                        self.settle(route, found.get(route.room, 0), in_doubt=True)
            if self._sought:
                await deferLater(self._clock, SEEK_SECONDS)

    def _tell(self, route: Route, in_doubt: bool) -> None:
        for listener in () if route in self._onward else list(self.changed):
            listener(route, in_doubt)


def _ignore(failure: Failure) -> None:
    failure.trap(Refusal)
