"""The layer that keeps order."""

from gamed.lobby.lobby import Lobby
from gamed.moderation.audit import Audit
from gamed.moderation.ban_enforcer import BanEnforcer
from gamed.moderation.evidence import Evidence
from gamed.moderation.notices import Notices
from gamed.moderation.report_intake import ReportIntake
from gamed.moderation.reports import Reports
from gamed.moderation.sanctions import Sanctions
from gamed.moderation.staff import StaffList
from gamed.moderation.targets import Targets
from gamed.moderation.traces import Traces
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.social import SocialLayer
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings


class ModerationLayer:
    """The staff and the audit log, reports, and sanctions."""

    def __init__(
        self,
        around: Surroundings,
        storage: StorageLayer,
        people: PeopleLayer,
        lobby: Lobby,
        social: SocialLayer,
    ) -> None:
        clock, wall, limits, database = around.clock, around.wall, around.limits, around.database
        writes, players, presence = storage.writes, people.players, lobby.presence
        self.audit = Audit(wall, writes)
        self.staff = StaffList(limits, database, players, presence)
        self.notices = notices = Notices(wall, database, writes, players)
        presence.arrived.append(notices.deliver)
        lobby.queues.lapsed.append(notices.tell)

        self.reports = reports = Reports(wall, limits, database, players, notices)
        presence.arrived.append(reports.player_arrived)
        self.staff.appointed.append(reports.player_arrived)
        people.pruning.pruned.append(reports.recount)
        evidence = Evidence(database, people.lookup, social.record)
        intake = ReportIntake(clock, limits, evidence, reports, storage.health.check_growth)

        self.traces = traces = Traces(wall, database, writes, players)
        presence.arrived += [traces.note, people.mutes.arrived]
        self.targets = Targets(database, people.lookup)
        self.sanctions = Sanctions(players, lobby, notices, people.mutes, traces, self.targets)
        is_proxy = around.settings.access.trusts
        self.enforcer = BanEnforcer(wall, limits, is_proxy, players, lobby, people.bans, traces)

        self.handlers = notices.handlers | intake.handlers
