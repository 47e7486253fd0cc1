"""The privileged commands about roles."""

from dataclasses import asdict
from typing import Literal

from gamed.accounts.lookup import Lookup
from gamed.accounts.roles import Actor, Role
from gamed.admin.table import open_to
from gamed.host import Json
from gamed.moderation.audit import Audit
from gamed.moderation.staff import StaffList
from protocols.refusal import Refusal


class StaffCommands:
    """Commands about roles."""

    def __init__(self, staff: StaffList, lookup: Lookup, audit: Audit) -> None:
        self._staff = staff
        self._lookup = lookup
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_staff(self) -> list[Json]:
        return [asdict(member) for member in self._staff.members()]

    @open_to(Role.ADMIN)
    async def do_role(
        self, actor: Actor, name: str, role: Literal["player", "moderator", "admin"]
    ) -> None:
        player, given = await self._lookup.named(name), Role[role.upper()]
        actor.check_outranks(player.role)
        if given >= actor.role:
            raise Refusal("no_rights", "Only the operator can make an admin, with gamedctl.")
        await self._staff.appoint(player, given)
        self._audit.record(actor, "role", player.id, role)
