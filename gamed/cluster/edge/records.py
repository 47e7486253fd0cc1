"""What a node and the coordinator tell each other of a client."""

from dataclasses import dataclass
from typing import Self

from gamed.accounts.players import Player
from gamed.rooms.seams import Entrant


@dataclass(frozen=True)
class PeerInfo:
    """A connection, which is known by its `number` on every node."""

    number: int
    address: str
    device: str
    transport: str


@dataclass(frozen=True)
class Stay:
    """A visit, and all that it takes to begin it again."""

    number: int
    room: int
    run: int
    key: str
    spectating: bool


@dataclass(frozen=True)
class Identity:
    """As much of a player as their visits need."""

    entrant: Entrant
    unplayable: dict[str, str]

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(player.entrant, player.unplayable)

    def player(self) -> Player:
        one = self.entrant
        known = Player(one.id, one.name, None, one.profiles, {}, {}, 0, role=one.staff)
        known.payer, known.unplayable = one.payer, self.unplayable
        return known


@dataclass(frozen=True)
class SessionState:
    """What goes with a client to another node. `advised` is the run that they were last sent to."""

    stay: Stay | None
    subscriptions: list[bytes]
    advised: int
