"""The privileged command that renames a player."""

from gamed.accounts.renaming import Renaming
from gamed.accounts.roles import Actor, Role
from gamed.admin.arguments import Name, Reason, checked_reason
from gamed.admin.table import open_to
from gamed.moderation.audit import Audit
from gamed.moderation.notices import Notices
from gamed.moderation.targets import Targets


class NameCommands:
    """Commands about names."""

    def __init__(
        self, targets: Targets, renaming: Renaming, notices: Notices, audit: Audit
    ) -> None:
        self._targets = targets
        self._renaming = renaming
        self._notices = notices
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_rename(self, actor: Actor, name: Name, new: Name, reason: Reason = "") -> str:
        """Gives the new name, as it is stored."""
        reason, player = checked_reason(reason), await self._targets.below(actor, name)
        new = await self._renaming.impose(player.id, new)
        self._audit.record(actor, "rename", player.id, reason=reason)
        told = f"A moderator has changed your name to {new}. {reason}"
        self._notices.tell(player.id, "renamed", told.strip())
        return new
