"""Finds the player whom a key, a ticket or a password stands for, and counts the failures."""

from collections.abc import Callable
from contextlib import suppress

from twisted.cred.error import UnauthorizedLogin
from twisted.cred.portal import Portal

from gamed.accounts.credentials import IPlayer, Key, Password
from gamed.accounts.passwords import Failures
from gamed.accounts.tickets import Tickets
from gamed.limits import Limits
from gamed.text import sought
from protocols.messages import Hello
from protocols.refusal import Refusal
from storage import players
from storage.database import Database, Unavailable


class Proofs:
    """Checks of keys, tickets and passwords."""

    def __init__(
        self,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        portal: Portal,
        failures: Failures,
        tickets: Tickets,
    ) -> None:
        self._wall = wall
        self._limits = limits
        self._database = database
        self._portal = portal
        self._failures = failures
        self._tickets = tickets

    def redeem(self, ticket: str) -> Key:
        """The key that it stands for, or else one that is nobody's."""
        return Key(self._tickets.redeem(ticket) or b"")

    async def by_key(self, key: Key, address: str, if_not: str) -> players.StoredPlayer:
        with suppress(Unavailable):  # Before they are read, so that no pruning slips in between.
            await self._database.run(players.note_visit, key.hash, self._wall())
        if stored := await self._avatar(key):
            return stored
        self._failures.check(address)  # Only now: no key can be guessed, and addresses are shared.
        self._failures.count(address)
        raise Refusal("bad_key", if_not)

    async def by_password(self, hello: Hello, key: Key, address: str) -> players.StoredPlayer:
        self._failures.check(address)
        name = sought(hello.name, self._limits.name_characters)
        if stored := await self._avatar(Password(name, hello.password, address, key)):
            return stored
        raise Refusal("bad_login", "That name and password do not match.")

    async def _avatar(self, credentials: Key | Password) -> players.StoredPlayer | None:
        try:
            _, avatar, _ = await self._portal.login(credentials, None, IPlayer)
        except UnauthorizedLogin:
            return None
        assert isinstance(avatar, players.StoredPlayer)
        return avatar
