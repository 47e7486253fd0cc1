"""What a node and the coordinator tell each other of a client."""

import hmac
import secrets
from dataclasses import dataclass
from typing import Self

from gamed.accounts.players import Player
from gamed.rooms.seams import Entrant
from protocols.refusal import Refusal

_MARK_CHARACTERS = 16


@dataclass(frozen=True)
class Line:
    """A connection."""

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
class Papers:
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
class Luggage:
    """What goes with a client to another node. `advised` is the run that they were last sent to."""

    stay: Stay | None
    standing: list[bytes]
    advised: int


class Marks:
    """Marks tokens, so that any node can tell at once that one was given by this cluster."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def new_token(self, player: int) -> str:
        return self._marked(f"{player}.{secrets.token_urlsafe(24)}")

    def player_of(self, token: str) -> int:
        """The login may have ended since."""
        marked = self._marked(token[:-_MARK_CHARACTERS])
        if not hmac.compare_digest(token.encode(), marked.encode()):
            raise Refusal("expired", "That login has ended. Log in again with your key.")
        return int(token.partition(".")[0])

    def _marked(self, text: str) -> str:
        return text + hmac.digest(self._secret, text.encode(), "sha256").hex()[:_MARK_CHARACTERS]
