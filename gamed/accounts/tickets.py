"""One-use logins, for clients that can keep no key."""

import secrets

from twisted.internet.interfaces import IReactorTime

from gamed.limits import Limits
from protocols.limits.rates import Quota
from protocols.messages import TICKET_PREFIX
from protocols.refusal import Refusal


class Tickets:
    """
    The tickets that have been issued. Each stands for one of a player's keys, so whatever ends that
    key ends the ticket too.
    """

    def __init__(self, clock: IReactorTime, limits: Limits) -> None:
        self._clock = clock
        self._limits = limits
        self._asked = Quota(clock, lambda: limits.requests_per_minute)
        self._issued: dict[str, tuple[float, bytes]] = {}

    def issue_own(self, player: int, key_hash: bytes) -> str:
        if not self._asked.take(player):
            raise Refusal("requests_per_minute", "You are asking too fast. Wait a minute.")
        return self.issue(key_hash)

    def issue(self, key_hash: bytes) -> str:
        while (oldest := next(iter(self._issued), None)) and self._has_expired(oldest):
            del self._issued[oldest]
        ticket = TICKET_PREFIX + secrets.token_urlsafe(24)
        self._issued[ticket] = self._clock.seconds(), key_hash
        return ticket

    def redeem(self, ticket: str) -> bytes | None:
        if ticket not in self._issued or self._has_expired(ticket):
            return None
        return self._issued.pop(ticket)[1]

    def _has_expired(self, ticket: str) -> bool:
        return self._clock.seconds() >= self._issued[ticket][0] + self._limits.ticket_seconds
