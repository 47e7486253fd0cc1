"""The privileged commands that read and close reports."""

from gamed.accounts.roles import Actor, Role
from gamed.admin.arguments import Id
from gamed.admin.table import open_to
from gamed.host import Json
from gamed.moderation.audit import Audit
from gamed.moderation.report_intake import NOTE_CHARACTERS
from gamed.moderation.reports import Outcome, Reports
from gamed.moderation.targets import Targets
from gamed.text import checked_note
from protocols.refusal import Refusal
from storage import reports
from storage.database import Database


class ReportCommands:
    """Commands about reports. One about an equal or a higher role is neither found nor closed."""

    def __init__(
        self, database: Database, targets: Targets, reports: Reports, audit: Audit
    ) -> None:
        self._database = database
        self._targets = targets
        self._reports = reports
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_reports(
        self, reader: Actor, closed: bool = False, name: str = "", before: Id | None = None
    ) -> list[Json]:
        """A page, newest first: the open or the `closed` ones, or all about that player."""
        player = (await self._targets.named(name)).id if name else None
        return await self._database.run(reports.page, reader.role, closed, player, before)

    @open_to(Role.MODERATOR)
    async def do_report(self, reader: Actor, report: Id) -> Json:
        if whole := await self._database.run(reports.whole, reader.role, report):
            return whole
        raise Refusal("no_report", f"There is no report {report}.")

    @open_to(Role.MODERATOR)
    async def do_resolve(
        self,
        actor: Actor,
        report: Id | None = None,
        outcome: Outcome = Outcome.ACTED,
        note: str = "",
        name: str = "",
    ) -> list[int]:
        """Closes one report, or all that are open about that player, and gives their ids."""
        if bool(report) == bool(name):
            raise Refusal("bad_value", "Give either a report or a player's name.")
        note = checked_note(note, NOTE_CHARACTERS)
        player = (await self._targets.named(name)).id if name else None
        if not (closed := await self._reports.resolve(actor, report, player, outcome, note)):
            which = f"report {report}" if report else f"report about {name}"
            raise Refusal("no_report", f"There is no open {which}.")
        for each in closed:
            self._audit.record(actor, "resolve", each.player, f"report {each.id}: {outcome}", note)
        return [each.id for each in closed]
