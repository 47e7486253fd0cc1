"""Password hashes. One takes 64 MiB and a tenth of a second, so they take turns in a thread."""

import unicodedata
from contextlib import AbstractAsyncContextManager

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from twisted.internet.interfaces import IReactorTime

from gamed.game import Offload
from gamed.limits import Limits
from protocols.limits.addresses import subnet_of
from protocols.limits.budget import Payer
from protocols.limits.fair_queue import FairQueue
from protocols.limits.rates import AddressQuota
from protocols.refusal import Refusal

LENGTHS = range(8, 257)
WAITING_HASHES = 32

_HASHER = PasswordHasher()


class Failures:
    """The failed logins of each address."""

    def __init__(self, clock: IReactorTime, limits: Limits) -> None:
        self._quota = AddressQuota(clock, limits.exempts, lambda: limits.failed_logins_per_minute)

    def check(self, address: str) -> None:
        if not self._quota.allows(address):
            raise Refusal("failed_logins_per_minute", "Too many logins have failed. Wait a minute.")

    def count(self, address: str) -> None:
        self._quota.take(address)


class Passwords:
    """Makes and checks hashes, within each address's quota."""

    def __init__(
        self, clock: IReactorTime, limits: Limits, failures: Failures, offload: Offload
    ) -> None:
        self._failures = failures
        self._offload = offload
        self._quota = AddressQuota(clock, limits.exempts, lambda: limits.password_checks_per_minute)
        busy = "Too many passwords are being checked just now. Try again soon."
        self._queue = FairQueue(clock, 1, WAITING_HASHES, busy)

    async def hashed(self, password: str, address: str) -> str:
        if len(password) not in LENGTHS:
            rule = f"A password has from {LENGTHS[0]} to {LENGTHS[-1]} characters."
            raise Refusal("weak_password", rule)
        async with self._turn(address):
            return await self._offload(_HASHER.hash, _normal(password))

    async def matches(self, stored: str | None, password: str, address: str) -> bool:
        """A mismatch counts as a failed login."""
        async with self._turn(address):
            self._failures.check(address)  # Here, or guesses sent together would all be tried.
            if stored is not None and await self._offload(_verify, stored, password):
                return True
            self._failures.count(address)
            return False

    def _turn(self, address: str) -> AbstractAsyncContextManager[None]:
        if not self._quota.take(address):
            raise Refusal(
                "password_checks_per_minute",
                "Your address is sending passwords too fast. Wait a minute.",
            )
        return self._queue.turn(Payer(subnet_of(address)))


def _verify(stored: str, password: str) -> bool:
    try:
        return _HASHER.verify(stored, _normal(password))
    except VerifyMismatchError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password)
