"""Becoming a guest, logging in, and the password that lets a guest do so from elsewhere."""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress

from twisted.cred.error import UnauthorizedLogin
from twisted.cred.portal import Portal
from twisted.internet.interfaces import IReactorTime

from gamed.accounts.bans import Bans
from gamed.accounts.credentials import IPlayer, Key, KeyChecker, Password, PasswordChecker, Realm
from gamed.accounts.passwords import Failures, Passwords
from gamed.accounts.players import Player, Players
from gamed.accounts.tickets import Tickets
from gamed.game import Offload
from gamed.limits import Limits
from gamed.persistence.space import Space
from gamed.text import checked_name, folded, sought
from protocols.limits.addresses import LOCAL
from protocols.limits.budget import Budget
from protocols.limits.rates import AddressQuota, Quota
from protocols.messages import TICKET_PREFIX, Hello
from protocols.refusal import Refusal
from protocols.transport.connection import Connection
from storage import keys, players
from storage.database import Database, Unavailable
from storage.write_queue import WriteQueue
from storage.writes import DeletePlayer

_LOGGED_OUT = "logged_out", "You have been logged out."


class Logins:
    """Keys end in the database first, and only then is their login ended, so none slips between."""

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        writes: WriteQueue,
        budget: Budget,
        offload: Offload,
        online: Players,
        bans: Bans,
        space: Space,
    ) -> None:
        self._wall = wall
        self._limits = limits
        self._database = database
        self._writes = writes
        self._budget = budget
        self._players = online
        self._bans = bans
        self._space = space
        self._new_guests = AddressQuota(clock, limits.exempts, lambda: limits.new_guests_per_minute)
        self._tickets = Tickets(clock, limits)
        self._own_tickets = Quota(clock, lambda: limits.requests_per_minute)
        self._failures = Failures(clock, limits)
        self._passwords = Passwords(clock, limits, self._failures, offload)
        checkers = KeyChecker(), PasswordChecker(database, self._passwords, budget, wall)
        self._portal = Portal(Realm(database), checkers)

    async def log_in(self, hello: Hello, connection: Connection) -> tuple[Player, str]:
        """The player, now on this connection, and their key if it is a new one."""
        self._bans.check(None, connection.address)
        if hello.token:  # A player's ban has ended theirs.
            player = self._players.by_token(hello.token)
            self._budget.check(connection.payer._replace(player=player.id))
            return self._players.resume(player, connection), ""
        new_key = "" if hello.key else secrets.token_urlsafe(24)
        key, address = _key(hello.key or new_key), connection.address
        if hello.key.startswith(TICKET_PREFIX):
            key = Key(self._tickets.redeem(hello.key) or b"")
            stored = await self._by_key(key, address, "That ticket has been used, or has expired.")
        elif hello.key:
            stored = await self._by_key(key, address, "This server does not know that key.")
        elif hello.password:
            stored = await self._by_password(hello, key, address)
        else:
            stored = await self._new_guest(hello.name, key, address)
        if not connection.open:
            if new_key and not stored.password:  # The name would be lost to everyone.
                self._writes.put(DeletePlayer(stored.id))
            raise Refusal("disconnected", "The connection closed during login.")
        self._bans.check(stored.id, address)
        if not new_key:
            self._budget.check(connection.payer._replace(player=stored.id))
        return self._players.admit(stored, key.hash, connection), new_key

    def own_ticket(self, player: Player) -> str:
        if not self._own_tickets.take(player.id):
            raise Refusal("requests_per_minute", "You are asking too fast. Wait a minute.")
        return self._tickets.issue(player.key_hash)

    async def ticket_for(self, name: str) -> str:
        """An operator's. If nobody has that name, a new player gets it."""
        spare, wanted = _key(secrets.token_urlsafe(24)), sought(name, self._limits.name_characters)
        player = await self._database.run(players.by_name, wanted) or await self._create(
            name, spare
        )
        key_hash = await self._database.run(keys.any_of, player.id, spare.hash, self._wall())
        return self._tickets.issue(key_hash)

    async def set_password(self, player: Player, old: str, new: str, address: str) -> None:
        key_hash = player.key_hash
        await self._confirm(player, old, address)
        password = await self._passwords.hashed(new, address)
        if not await self._database.run(players.set_password, key_hash, password):
            raise Refusal(*_LOGGED_OUT)
        player.password = password
        if player.key_hash != key_hash:
            self._players.expel(player, *_LOGGED_OUT)

    async def reset_password(self, player_id: int, new: str) -> None:
        password = await self._passwords.hashed(new, LOCAL)
        await self._database.run(players.reset_password, player_id, password)
        if player := self._players.online.get(player_id):
            player.password = password
            self._players.expel(player, *_LOGGED_OUT)

    async def log_out(self, player: Player, everywhere: bool) -> None:
        if not player.password:
            raise Refusal("no_password", "Add a password first, or you could never log in again.")
        key_hash = player.key_hash
        await (
            self._database.run(keys.end_all, player.id)
            if everywhere
            else self._database.run(keys.end, key_hash)
        )
        if everywhere or player.key_hash == key_hash:
            self._players.expel(player, *_LOGGED_OUT)

    async def delete(self, player: Player, password: str, address: str) -> None:
        key_hash = player.key_hash
        await self._confirm(player, password, address)
        if not await self._database.run(players.delete_owner, key_hash):
            raise Refusal(*_LOGGED_OUT)
        for other in self._players.online.values():
            if other.blocked.pop(player.id, None):
                other.send_account()
        self._players.expel(player, "deleted", "Your account has been deleted.")

    async def _confirm(self, player: Player, password: str, address: str) -> None:
        stored = player.password
        if stored and not await self._passwords.matches(stored, password, address):
            raise Refusal("bad_password", "That is not your password.")

    async def _by_key(self, key: Key, address: str, if_not: str) -> players.StoredPlayer:
        with suppress(Unavailable):  # Before they are read, so that no pruning slips in between.
            await self._database.run(players.note_visit, key.hash, self._wall())
        if stored := await self._avatar(key):
            return stored
        self._failures.check(address)  # Only now: no key can be guessed, and addresses are shared.
        self._failures.count(address)
        raise Refusal("bad_key", if_not)

    async def _by_password(self, hello: Hello, key: Key, address: str) -> players.StoredPlayer:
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

    async def _new_guest(self, typed: str, key: Key, address: str) -> players.StoredPlayer:
        checked_name(typed, self._limits.name_characters)  # A slip should not count as a guest.
        self._space.check()
        if not self._new_guests.take(address):
            raise Refusal("new_guests_per_minute", "Too many new guests from here. Wait a minute.")
        return await self._create(typed, key)

    async def _create(self, typed: str, key: Key) -> players.StoredPlayer:
        name = checked_name(typed, self._limits.name_characters)
        if folded(name) == players.DELETED:
            raise Refusal("bad_name", "That name stands for deleted accounts.")
        creating = self._database.run(players.create, name, folded(name), key.hash, self._wall())
        if stored := await creating:
            return stored
        raise Refusal("name_taken", f"Somebody is already called {name}.")


def _key(text: str) -> Key:
    """A key is random and long, so a fast hash is enough."""
    return Key(hashlib.sha256(text.encode()).digest())
