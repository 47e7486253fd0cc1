"""Roles, and the one who takes an action by virtue of theirs."""

from dataclasses import dataclass
from enum import IntEnum

from protocols.refusal import Refusal


class Role(IntEnum):
    """Each has the rights of those before it. Their numbers are stored."""

    PLAYER = 0
    MODERATOR = 1
    ADMIN = 2
    OPERATOR = 3  # Whoever can reach the control socket. No player has it.

    def __str__(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Actor:
    """Whoever gives a privileged command. `player` is None for the operator."""

    player: int | None
    role: Role

    @property
    def sees_addresses(self) -> bool:
        return self.role >= Role.ADMIN

    def check_outranks(self, role: int) -> None:
        if role >= self.role:
            raise Refusal("no_rights", "You cannot act on an equal or a higher role.")


OPERATOR = Actor(None, Role.OPERATOR)
