"""The top layer: what the operator and the staff see and do."""

from gamed.admin.announcements import Announcements
from gamed.admin.chat_commands import LineCommands, RaidCommands
from gamed.admin.console import Console
from gamed.admin.content_commands import BuiltRoomCommands, VoidCommand
from gamed.admin.control import Control
from gamed.admin.load_history import LoadHistory
from gamed.admin.name_commands import NameCommands
from gamed.admin.player_commands import PlayerCommands
from gamed.admin.privacy_commands import PrivacyCommands
from gamed.admin.probes import Probes
from gamed.admin.query_commands import QueryCommands
from gamed.admin.report_commands import ReportCommands
from gamed.admin.room_commands import RoomCommands
from gamed.admin.sanction_commands import BanCommands, SanctionCommands, SanctionQueries
from gamed.admin.service_commands import Process, ServiceCommands
from gamed.admin.staff_commands import StaffCommands
from gamed.admin.status import Status
from gamed.admin.table import CommandTable
from gamed.admin.tournament_commands import TournamentCommands, TournamentCreationCommands
from gamed.lobby.lobby import Lobby
from gamed.service.assembly.moderation import ModerationLayer
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.privacy import PrivacyLayer
from gamed.service.assembly.rooms import RoomSide
from gamed.service.assembly.social import SocialLayer
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.assembly.tournaments import TournamentLayer
from protocols.transport.connection import Gateway


class AdminLayer:
    """The daemon's status, the privileged commands, and their two doors."""

    def __init__(
        self,
        around: Surroundings,
        storage: StorageLayer,
        people: PeopleLayer,
        rooms: RoomSide,
        lobby: Lobby,
        social: SocialLayer,
        moderation: ModerationLayer,
        events: TournamentLayer,
        privacy: PrivacyLayer,
        gateway: Gateway,
    ) -> None:
        wall, limits, database = around.wall, around.limits, around.database
        players, lookup, bans, mutes = people.players, people.lookup, people.bans, people.mutes
        audit, notices, targets = moderation.audit, moderation.notices, moderation.targets
        self.status = Status(
            gateway,
            players.online,
            rooms.index,
            rooms.admission,
            storage.health,
            rooms.timings,
            moderation.reports.open_count,
            around.last_backup,
        )
        self.load_history = LoadHistory(wall, self.status)
        self.probes = Probes(around.clock)
        announcements = Announcements(lobby.presence, audit)

        self.room_commands = RoomCommands(rooms.opener, rooms.index, moderation.staff, audit)
        self.commands = CommandTable(storage.writes)
        self.commands.add(
            self.load_history,
            self.probes,
            announcements,
            StaffCommands(moderation.staff, lookup, audit),
            QueryCommands(limits, database, targets, players, rooms.index),
            PlayerCommands(players, rooms.index, people.accounts, lookup, audit),
            NameCommands(targets, social.renaming, notices, audit),
            PrivacyCommands(lookup, people.accounts, privacy.exports, audit),
            self.room_commands,
            BuiltRoomCommands(database, rooms.built, targets, notices, audit),
            VoidCommand(limits, database, players, lobby, targets, notices, audit),
            ReportCommands(database, targets, moderation.reports, audit),
            LineCommands(database, targets, social.record, social.mailboxes, notices, audit),
            RaidCommands(people.raid, audit),
            SanctionCommands(wall, targets, moderation.sanctions, audit),
            BanCommands(wall, targets, moderation.enforcer, bans, audit),
            SanctionQueries(targets, bans, mutes, notices, moderation.traces),
            TournamentCreationCommands(
                events.games,
                events.creation,
                events.registry,
                events.schedules,
                events.lists,
                lookup,
                audit,
            ),
            TournamentCommands(
                events.services,
                events.registry,
                moderation.staff,
                audit,
                around.settings.check_words,
                around.random,
            ),
        )
        self.console = Console(
            self.commands,
            people.proofs,
            bans,
            people.mutes,
            around.budget,
            database,
            storage.health,
        )
        self._announce, self._database, self._audit = announcements.send, database, audit

    def control(self, process: Process) -> Control:
        """The control socket, which can also steer the process."""
        self.commands.add(
            ServiceCommands(process, self.status, self._announce, self._database, self._audit)
        )
        return Control(self.commands)
