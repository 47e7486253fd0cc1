"""Announcements: a line for everyone who is connected."""

from gamed.accounts.roles import Actor, Role
from gamed.admin.table import open_to
from gamed.lobby.presence import Presence
from gamed.moderation.audit import Audit
from gamed.text import checked_line
from protocols.lobby import Notice

LINE_CHARACTERS = 500


class Announcements:
    """Sends them, for the staff and for the daemon itself."""

    def __init__(self, presence: Presence, audit: Audit) -> None:
        self._presence = presence
        self._audit = audit

    def send(self, line: str) -> int:
        """Says how many were told."""
        notice = Notice("announcement", line)
        for player in self._presence.present:
            player.send(notice)
        return len(self._presence.present)

    @open_to(Role.MODERATOR)
    async def do_announce(self, actor: Actor, text: str) -> int:
        line = checked_line(text, LINE_CHARACTERS)
        self._audit.record(actor, "announce", reason=line)
        return self.send(line)
