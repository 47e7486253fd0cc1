"""The privileged commands that do for a player what they may do with their own data."""

from gamed.accounts.accounts import Accounts
from gamed.accounts.lookup import Lookup
from gamed.accounts.roles import Actor, Role
from gamed.admin.table import open_to
from gamed.moderation.audit import Audit
from gamed.privacy.exports import Exports


class PrivacyCommands:
    """Commands about a player's data."""

    def __init__(self, lookup: Lookup, accounts: Accounts, exports: Exports, audit: Audit) -> None:
        self._lookup = lookup
        self._accounts = accounts
        self._exports = exports
        self._audit = audit

    @open_to(Role.ADMIN)
    async def do_export(self, actor: Actor, name: str) -> str:
        """Gives the text of a JSON file. It has private messages, so it counts as an action."""
        player = await self._lookup.named(name)
        actor.check_outranks(player.role)
        self._audit.record(actor, "export", player.id)
        return await self._exports.of(player.id)

    @open_to(Role.ADMIN)
    async def do_erase(self, actor: Actor, name: str) -> None:
        player = await self._lookup.named(name)
        actor.check_outranks(player.role)
        await self._accounts.erase(player.id)
        self._audit.record(actor, "erase", player.id)
