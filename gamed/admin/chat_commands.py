"""The privileged commands that keep order in chat: removing lines, and measures against a raid."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from gamed.accounts.raid import Mode, Raid
from gamed.accounts.roles import Actor, Role
from gamed.admin.arguments import Id, Name, Reason, checked_reason
from gamed.admin.table import open_to
from gamed.host import Json
from gamed.moderation.audit import Audit
from gamed.moderation.notices import Notices
from gamed.moderation.targets import Targets
from gamed.social.chat_record import ChatRecord, Line, no_such_line
from gamed.social.mailboxes import Mailboxes
from protocols.refusal import Refusal
from storage import mail, reports
from storage.database import Database

LISTED_LINES = 100


class LineCommands:
    """Commands about lines of chat."""

    def __init__(
        self,
        database: Database,
        targets: Targets,
        record: ChatRecord,
        mailboxes: Mailboxes,
        notices: Notices,
        audit: Audit,
    ) -> None:
        self._database = database
        self._targets = targets
        self._record = record
        self._mailboxes = mailboxes
        self._notices = notices
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_chat(self) -> list[Json]:
        """The latest lines that anyone can read. Any other is seen only in a report."""
        public = [line for line in self._record if line.hearers is None and not line.removed]
        return [
            {"line": one.id, "at": one.at, "name": one.author.name, "text": one.text}
            for one in public[-LISTED_LINES:]
        ]

    @open_to(Role.MODERATOR)
    async def do_remove_line(
        self,
        actor: Actor,
        line: Id,
        reason: Reason = "",
        everything: bool = False,
        private: bool = False,
    ) -> int:
        """
        With `everything`, all its author's recent lines. A `private` one must have been reported.
        Says how many went.
        """
        if private:
            return await self._remove_message(actor, line, checked_reason(reason))
        found = self._record.line(line)
        actor.check_outranks((await self._targets.by_id(found.author.id)).role)
        lines = self._record.by(found.author.id) if everything else [found]
        return self._remove(actor, lines, reason)

    @open_to(Role.MODERATOR)
    async def do_remove_lines(self, actor: Actor, name: Name, reason: Reason = "") -> int:
        """All that player's recent lines. Says how many went."""
        author = await self._targets.below(actor, name)
        return self._remove(actor, self._record.by(author.id), reason)

    async def _remove_message(self, actor: Actor, line: int, reason: str) -> int:
        if (message := await self._database.run(mail.by_id, line)) is None:
            raise no_such_line()
        if not await self._database.run(reports.is_reported, line, message.sender):
            raise no_such_line()
        actor.check_outranks((await self._targets.by_id(message.sender)).role)
        if not await self._mailboxes.remove(line):
            raise no_such_line()
        detail = f"A moderator has removed a private message of yours. {reason}"
        self._notices.tell(message.sender, "line_removed", detail.strip())
        self._audit.record(actor, "remove_line", message.sender, "a private message", reason)
        return 1

    def _remove(self, actor: Actor, lines: list[Line], reason: str) -> int:
        reason = checked_reason(reason)
        if not (lines := [line for line in lines if not line.removed]):
            raise Refusal("no_line", "There is nothing left to remove.")
        self._record.remove(lines)
        author, one = lines[0].author.id, len(lines) == 1
        what = "a line" if one else f"{len(lines)} lines"
        detail = f"A moderator has removed {what} of your chat. {reason}"
        self._notices.tell(author, "line_removed", detail.strip())
        subject = f"{what} in {lines[0].place}" if one else what
        self._audit.record(actor, "remove_line", author, subject, reason)
        return len(lines)


class RaidCommands:
    """Commands about a raid. Each gives the measures that are then on."""

    def __init__(self, raid: Raid, audit: Audit) -> None:
        self._raid = raid
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_raid_modes(self) -> list[Json]:
        return [asdict(measure) for measure in self._raid.current()]

    @open_to(Role.MODERATOR)
    async def do_raid(
        self,
        actor: Actor,
        modes: Annotated[list[Mode], Field(min_length=1, max_length=len(Mode))],
        on: bool = True,
        seconds: Annotated[int, Field(ge=1, le=10**9)] | None = None,
        pace_seconds: Annotated[int, Field(ge=1, le=3600)] = 30,
        reason: Reason = "",
    ) -> list[Json]:
        reason = checked_reason(reason)
        for mode in map(Mode, modes):
            if on:
                measure = self._raid.start(mode, seconds, pace_seconds, reason)
                self._audit.record(actor, "raid", None, f"{mode} on", reason, measure.until)
            elif self._raid.end(mode):
                self._audit.record(actor, "raid", None, f"{mode} off", reason)
        return await self.do_raid_modes()
