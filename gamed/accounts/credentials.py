"""
The ways to prove who one is, for `twisted.cred`.

An avatar's id is the hash of a key, so a login that is revoked while it is checked fails.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from twisted.cred.checkers import ICredentialsChecker
from twisted.cred.credentials import ICredentials
from twisted.cred.error import UnauthorizedLogin
from twisted.cred.portal import IRealm, Portal
from twisted.internet.defer import Deferred, succeed
from zope.interface import Interface, implementer

from gamed.accounts.passwords import Passwords
from protocols.limits.budget import Budget
from storage import keys, players
from storage.database import Database


class IPlayer(Interface):
    """The avatar, which is a `StoredPlayer`."""


class IKey(ICredentials):
    pass


class IPassword(ICredentials):
    pass


@implementer(IKey)
@dataclass(frozen=True)
class Key:
    """A key, as its hash."""

    hash: bytes


@implementer(IPassword)
@dataclass(frozen=True)
class Password:
    """A name and a password. If it is right, `new_key` becomes one of the player's."""

    folded_name: str
    password: str = field(repr=False)
    address: str
    new_key: Key


@implementer(ICredentialsChecker)
class KeyChecker:
    credentialInterfaces = [IKey]  # noqa: RUF012

    def requestAvatarId(self, credentials: Key) -> Deferred[Any]:
        return succeed(credentials.hash)


@implementer(ICredentialsChecker)
class PasswordChecker:
    credentialInterfaces = [IPassword]  # noqa: RUF012

    def __init__(
        self, database: Database, passwords: Passwords, budget: Budget, wall: Callable[[], float]
    ) -> None:
        self._database = database
        self._passwords = passwords
        self._budget = budget
        self._wall = wall

    def requestAvatarId(self, credentials: Password) -> Deferred[Any]:
        return Deferred.fromCoroutine(
            self._budget.follow(self._budget.payer, self._check(credentials))
        )

    async def _check(self, given: Password) -> bytes:
        # Someone who was renamed while they were away knows only their old name.
        player = await self._database.run(players.by_any_name, given.folded_name, self._wall())
        stored = player.password if player else None
        if not await self._passwords.matches(stored, given.password, given.address):
            raise UnauthorizedLogin
        assert player
        await self._database.run(keys.add, player.id, stored, given.new_key.hash, self._wall())
        return given.new_key.hash


@implementer(IRealm)
class Realm:
    """Gives the player who owns a key."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def requestAvatar(self, avatarId: Any, mind: object, *interfaces: object) -> Deferred[Any]:
        def avatar(player: players.StoredPlayer | None) -> object:
            if player is None:
                raise UnauthorizedLogin
            return IPlayer, player, lambda: None

        return self._database.run(players.by_key, avatarId).addCallback(avatar)


def key_of(text: str) -> Key:
    """A key is random and long, so a fast hash is enough."""
    return Key(hashlib.sha256(text.encode()).digest())


def portal(
    database: Database, passwords: Passwords, budget: Budget, wall: Callable[[], float]
) -> Portal:
    return Portal(
        Realm(database), (KeyChecker(), PasswordChecker(database, passwords, budget, wall))
    )
