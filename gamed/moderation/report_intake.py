"""Takes players' reports."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Handlers, Player
from gamed.limits import Limits
from gamed.moderation.evidence import Evidence
from gamed.moderation.reports import Reports
from gamed.text import checked_note
from protocols.chat import Reported, ReportLine, ReportPlayer, ReportRoom
from protocols.limits.rates import AddressQuota, Quota
from protocols.refusal import Refusal
from storage.players import HOUR_SECONDS
from storage.reports import Target

NOTE_CHARACTERS = 300

_Report = ReportPlayer | ReportLine | ReportRoom


class ReportIntake:
    """The handler of reports. `check_growth` raises `Refusal` when storage takes nothing new."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        evidence: Evidence,
        reports: Reports,
        check_growth: Callable[[], None],
    ) -> None:
        self.handlers: Handlers = dict.fromkeys((ReportPlayer, ReportLine, ReportRoom), self._take)
        self._evidence = evidence
        self._reports = reports
        self._check_growth = check_growth
        self._by_player = Quota(clock, lambda: limits.reports_per_hour, lambda: HOUR_SECONDS)
        self._by_address = AddressQuota(
            clock, limits.exempts, lambda: limits.address_reports_per_hour, lambda: HOUR_SECONDS
        )

    async def _take(self, player: Player, command: _Report) -> None:
        note = checked_note(command.note, NOTE_CHARACTERS)
        self._check_growth()
        self._count(player)
        if (target := await self._target(player, command)).player == player.id:
            raise Refusal("no_player", "You cannot report yourself.")
        await self._reports.file(target, player.id, command.offence, note)
        player.send(Reported())

    def _count(self, player: Player) -> None:
        if not self._by_player.allows(player.id):
            raise Refusal(
                "reports_per_hour", "You have sent too many reports. Try again in an hour."
            )
        if not self._by_address.take(player.address):
            detail = "Your address has sent too many reports. Try again in an hour."
            raise Refusal("address_reports_per_hour", detail)
        self._by_player.take(player.id)

    async def _target(self, player: Player, command: _Report) -> Target:
        if isinstance(command, ReportPlayer):
            return await self._evidence.of_player(player, command.name)
        if isinstance(command, ReportRoom):
            return await self._evidence.of_room(player, command.room, command.key)
        if command.private:
            return await self._evidence.of_message(player, command.line)
        return self._evidence.of_line(player, command.line)
