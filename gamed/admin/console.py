"""The way to the privileged commands over HTTP, for those with a role."""

import secrets

from twisted.internet.defer import Deferred
from zope.interface import implementer

from gamed.accounts.bans import Bans
from gamed.accounts.credentials import key_of
from gamed.accounts.mutes import Mutes
from gamed.accounts.proofs import Proofs
from gamed.accounts.roles import Actor, Role
from gamed.admin.table import CommandTable
from gamed.host import Json
from gamed.persistence.health import StorageHealth, cannot_save
from gamed.validation import Model, validate
from protocols.limits.budget import Budget
from protocols.limits.shield import shielded
from protocols.messages import Hello
from protocols.refusal import Refusal
from storage import keys
from storage.database import Database, Unavailable
from storage.players import StoredPlayer
from web.interfaces import IConsole


class _Login(Model):
    name: str
    password: str


@implementer(IConsole)
class Console:
    """
    Each request proves itself with a player's key, and the role is read afresh. It is no login, so
    that player's game goes on.
    """

    def __init__(
        self,
        table: CommandTable,
        proofs: Proofs,
        bans: Bans,
        mutes: Mutes,
        budget: Budget,
        database: Database,
        storage: StorageHealth,
    ) -> None:
        self._table = table
        self._proofs = proofs
        self._bans = bans
        self._mutes = mutes
        self._budget = budget
        self._database = database
        self._storage = storage

    def run(self, key: str, address: str, command: str, arguments: Json) -> Deferred[object]:
        # A client that hangs up cancels the answer. That must not part an action from its entry.
        work = self._budget.follow(self._budget.payer, self._run(key, address, command, arguments))
        return shielded(work)

    async def _run(self, key: str, address: str, command: str, arguments: Json) -> object:
        try:
            self._bans.check_address(address, Role.ADMIN)  # It may be anyone, so far.
            if command == "login":
                return await self._log_in(address, arguments)
            if not key:
                raise Refusal("bad_key", "Send your key, as `Authorization: Bearer KEY`.")
            unknown = "This server does not know that key."
            player = await self._proofs.by_key(key_of(key), address, unknown)
            actor = self._actor(player, address)
            self._budget.check(payer := self._budget.payer_at(address, player.id))
            if command == "me":
                return {"name": player.name, "role": str(actor.role)}
            if self._table.named(command).acts:
                self._mutes.check_own(player.id)  # Or any reason would be a way to speak.
                self._storage.check_write()
            return await self._budget.follow(payer, self._table.run(actor, command, arguments))
        except Unavailable:
            raise cannot_save() from None

    async def _log_in(self, address: str, arguments: Json) -> Json:
        given, key = validate(_Login, arguments, "login"), secrets.token_urlsafe(24)
        hello = Hello(name=given.name, password=given.password)
        player = await self._proofs.by_password(hello, key_of(key), address)
        try:
            self._actor(player, address)
        except Refusal:
            await self._database.run(keys.end, key_of(key).hash)
            raise
        return {"key": key}

    def _actor(self, player: StoredPlayer, address: str) -> Actor:
        self._bans.check(player, address, device="")
        if not player.role:
            raise Refusal("no_rights", f"{player.name} is not a moderator or an admin.")
        return Actor(player.id, Role(player.role))
