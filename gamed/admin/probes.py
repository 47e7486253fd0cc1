"""The secret with which `gamedctl doctor` may ask how its request arrived."""

import secrets

from twisted.internet.interfaces import IReactorTime

LIFE_SECONDS = 120


class Probes:
    """The secret comes from the control socket, and lapses soon after it was last asked for."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._secret = ""
        self._until = 0.0

    async def do_probe(self) -> str:
        if not self.admits(self._secret):
            self._secret = secrets.token_urlsafe(24)
        self._until = self._clock.seconds() + LIFE_SECONDS
        return self._secret

    def admits(self, secret: str) -> bool:
        is_fresh = self._clock.seconds() < self._until
        return is_fresh and secrets.compare_digest(secret.encode(), self._secret.encode())
