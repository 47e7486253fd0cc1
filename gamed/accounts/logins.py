"""Logging in: by token, key, ticket, password or recovery code, or as a new guest."""

import secrets
from collections.abc import Callable

from gamed.accounts.bans import Bans
from gamed.accounts.credentials import key_of
from gamed.accounts.guests import Guests
from gamed.accounts.players import Player, Players
from gamed.accounts.proofs import Proofs
from gamed.accounts.recovery_codes import RecoveryCodes
from gamed.accounts.roles import Role
from protocols.accounts import RECOVERY_PREFIX
from protocols.limits.budget import Budget
from protocols.messages import TICKET_PREFIX, Hello
from protocols.refusal import Refusal
from protocols.transport.interfaces import Peer


class Logins:
    """Lets in whoever `proofs` knows, unless a ban or their budget forbids it."""

    def __init__(
        self,
        proofs: Proofs,
        budget: Budget,
        online: Players,
        bans: Bans,
        guests: Guests,
        codes: RecoveryCodes,
    ) -> None:
        self.guest_made: list[Callable[[int, str], None]] = []  # Their id, and their device.
        self._proofs = proofs
        self._budget = budget
        self._players = online
        self._bans = bans
        self._guests = guests
        self._codes = codes

    async def log_in(self, hello: Hello, connection: Peer) -> tuple[Player, str]:
        """The player, now on this connection, and their key if it is a new one."""
        self._bans.check_address(connection.address, Role.ADMIN)  # It may be anyone, so far.
        if hello.token:
            player = self._players.by_token(hello.token)
            self._bans.check(player, connection.address, connection.device)
            self._budget.check(connection.payer._replace(player=player.id))
            return self._players.resume(player, connection), ""
        recovering = hello.key.startswith(RECOVERY_PREFIX)
        new_key = secrets.token_urlsafe(24) if recovering or not hello.key else ""
        key, address = key_of(new_key or hello.key), connection.address
        if recovering:
            code = hello.key.removeprefix(RECOVERY_PREFIX)
            stored = await self._codes.redeem(code, hello.password, key, address)
        elif hello.key.startswith(TICKET_PREFIX):
            key = self._proofs.redeem(hello.key)
            stored = await self._proofs.by_key(
                key, address, "That ticket has been used, or has expired."
            )
        elif hello.key:
            stored = await self._proofs.by_key(key, address, "This server does not know that key.")
            self._bans.follow(stored.id, connection.device)
        elif hello.password:
            stored = await self._proofs.by_password(hello, key, address)
        else:
            self._bans.check(None, address, connection.device)
            stored = await self._guests.admit(hello.name, key, address)
            for listener in self.guest_made:
                listener(stored.id, connection.device)
        if not connection.open:
            if new_key and not stored.password:
                self._guests.abandon(stored.id)
            raise Refusal("disconnected", "The connection closed during login.")
        self._bans.check(stored, address, connection.device)
        if not new_key:
            self._budget.check(connection.payer._replace(player=stored.id))
        return self._players.admit(stored, key.hash, connection), new_key

    def disconnected(self, player: Player) -> None:
        self._players.disconnected(player)
