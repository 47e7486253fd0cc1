"""A connected player, as the greeter and the core's commands reach them."""

from typing import Protocol

from gamed.lobby.presence import Visitor
from gamed.rooms.seams import IRoomHandle
from protocols.transport.interfaces import Peer


class Stay(Protocol):
    """Their visit to a room."""

    @property
    def number(self) -> int: ...

    @property
    def room(self) -> int: ...

    @property
    def handle(self) -> IRoomHandle: ...


class Client(Visitor, Protocol):
    """It is a `Visitor` of this package, or stands in for one that is at another node."""

    @property
    def connection(self) -> Peer: ...

    @property
    def visit(self) -> Stay: ...

    async def enter(
        self, room: int, key: str = "", spectate: bool = False, blocked: bool = False
    ) -> None: ...

    def resume(self, room: int) -> None: ...

    def drop(self) -> None: ...
