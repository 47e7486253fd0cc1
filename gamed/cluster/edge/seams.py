"""The two ends of a client's way to the coordinator, which call each other."""

from abc import ABC, abstractmethod

from gamed.cluster.edge.records import Identity, PeerInfo, SessionState, Stay
from protocols.vocabulary import Packet


class CoordinatorEnd(ABC):
    """The coordinator's end. Connections are given by their numbers."""

    @abstractmethod
    async def greet(self, peer: PeerInfo, payload: bytes) -> None:
        """A `Hello` or a `Watch`."""

    @abstractmethod
    async def attach(self, peer: PeerInfo, token: str, stay: Stay | None) -> None:
        """Someone who had logged in before this coordinator came, or before their link broke."""

    @abstractmethod
    async def reroute(self, peer: PeerInfo, token: str) -> None:
        """Their login goes on at this connection."""

    @abstractmethod
    async def handle(self, number: int, payload: bytes) -> None:
        """A core command."""

    @abstractmethod
    def subscribe(self, number: int, payloads: list[bytes]) -> None:
        """The lasting commands that they had given before they were attached."""

    @abstractmethod
    def moved(self, number: int, stay: Stay | None) -> None:
        """They have entered a room, or are in none."""

    @abstractmethod
    def hear(self, number: int, visit: int, speaker: int, packet: Packet) -> None:
        """A line of a room's chat, which blocks may keep from them."""

    @abstractmethod
    def gone(self, number: int) -> None: ...


class ClientEnd(ABC):
    """One connection's end, at its node. A room comes with the run that has it."""

    @abstractmethod
    def admit(self, identity: Identity, token: str) -> None: ...

    @abstractmethod
    async def go_to(
        self, identity: Identity, room: int, run: int, key: str, spectate: bool, blocked: bool
    ) -> None: ...

    @abstractmethod
    def go_back(self, identity: Identity, room: int, run: int, against_bots: bool | None) -> None:
        """To their seat. It is a summons unless `against_bots` is None."""

    @abstractmethod
    def go_out(self, to_hall: bool) -> None: ...

    @abstractmethod
    def rename(self, identity: Identity) -> None: ...

    @abstractmethod
    async def export_state(self) -> SessionState:
        """Answers once the client has sent its last on this connection."""

    @abstractmethod
    def take_over(self, identity: Identity, token: str, state: SessionState, old: int) -> None:
        """It takes over from the connection of that number."""

    @abstractmethod
    def close(self, reason: str, detail: str) -> None: ...
