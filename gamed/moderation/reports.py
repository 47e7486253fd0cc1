"""Opens and closes reports, and tells those whom that concerns."""

from collections.abc import Callable
from enum import StrEnum

from twisted.logger import Logger

from gamed.accounts.players import Player, Players
from gamed.accounts.roles import Actor, Role
from gamed.limits import Limits
from gamed.moderation.notices import Notices
from gamed.times import utc_minute
from protocols.chat import OpenReports
from protocols.lobby import Notice
from protocols.refusal import Refusal
from storage import reports
from storage.database import Database
from storage.reports import Closed, Filing, Target

_REFUSALS = {
    Filing.REPEATED: (
        "reported",
        "You have already reported that. You will hear what comes of it.",
    ),
    Filing.ENOUGH: ("reported", "Many players have reported that already, so the moderators know."),
    Filing.NO_SPACE: ("open_reports", "The moderators have too many reports. Try again later."),
}

_log = Logger()


class Outcome(StrEnum):
    ACTED = "acted"
    DISMISSED = "dismissed"


class Reports:
    """The stored reports. Nobody hears of one about themselves, or an equal or higher role."""

    def __init__(
        self,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        players: Players,
        notices: Notices,
    ) -> None:
        self._wall = wall
        self._limits = limits
        self._database = database
        self._online = players.online
        self._notices = notices
        self._open_by_role: dict[int, int] = {}

    def open_count(self, rank: int = Role.OPERATOR) -> int:
        return sum(count for role, count in self._open_by_role.items() if role < rank)

    def player_arrived(self, player: Player) -> None:
        if player.role:
            player.send(OpenReports(self.open_count(player.role)))

    async def recount(self) -> None:
        counts = await self._database.run(reports.open_by_role)
        before = {role: self.open_count(role) for role in map(int, Role)}
        self._open_by_role = counts
        for player in self._online.values():
            if player.role and (count := self.open_count(player.role)) != before[player.role]:
                player.send(OpenReports(count))
                if count > before[player.role]:
                    player.send(Notice("report", "A new report is waiting in the console."))

    async def file(self, target: Target, reporter: int, offence: str, note: str) -> None:
        now, most = self._wall(), self._limits.open_reports
        filing, report = await self._database.run(
            reports.file, target, reporter, str(offence), note, now, most
        )
        if filing in _REFUSALS:
            raise Refusal(*_REFUSALS[filing])
        if filing is Filing.OPENED:
            _log.warn(
                "Report {report} is open, for {offence}; see `gamedctl report {report}`",
                report=report,
                offence=str(offence),
            )
            await self.recount()

    async def resolve(
        self, actor: Actor, report: int | None, player: int | None, outcome: Outcome, note: str
    ) -> list[Closed]:
        """Closes that report, or else every open one about that player."""
        verdict = str(outcome), actor.player, note, self._wall()
        closed = await self._database.run(reports.resolve, actor.role, report, player, *verdict)
        acted = outcome == Outcome.ACTED
        end = "acted on it. Thank you." if acted else "saw no need to act."
        for each in closed:
            for reporter, at in each.reporters.items():
                what = f"your report of a {'room' if each.room else 'player'}"
                when = utc_minute(at)
                detail = f"A moderator has read {what} ({when}), and {end}"
                self._notices.tell(reporter, "report_resolved", detail)
        await self.recount()
        return closed
