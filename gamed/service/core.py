"""The daemon without its sockets. This is the one place where its parts are put together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random

from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.interfaces import IReactorTime

from gamed.accounts.accounts import Accounts
from gamed.accounts.bans import Bans
from gamed.accounts.commands import AccountCommands
from gamed.accounts.credentials import portal
from gamed.accounts.guests import Guests
from gamed.accounts.logins import Logins
from gamed.accounts.lookup import Lookup
from gamed.accounts.mutes import Mutes
from gamed.accounts.names import Names
from gamed.accounts.passwords import Failures, Passwords
from gamed.accounts.players import Handlers, Player, Players
from gamed.accounts.proofs import Proofs
from gamed.accounts.raid import Raid
from gamed.accounts.recovery_codes import RecoveryCodes
from gamed.accounts.renaming import Renaming
from gamed.accounts.tickets import Tickets
from gamed.admin.announcements import Announcements
from gamed.admin.chat_commands import LineCommands, RaidCommands
from gamed.admin.commands import Process, ServiceCommands
from gamed.admin.console import Console
from gamed.admin.content_commands import BuiltRoomCommands, VoidCommand
from gamed.admin.control import Control
from gamed.admin.load_history import LoadHistory
from gamed.admin.name_commands import NameCommands
from gamed.admin.player_commands import PlayerCommands
from gamed.admin.privacy_commands import PrivacyCommands
from gamed.admin.records import RecordCommands
from gamed.admin.report_commands import ReportCommands
from gamed.admin.room_commands import RoomCommands
from gamed.admin.sanction_commands import BanCommands, SanctionCommands, SanctionQueries
from gamed.admin.staff_commands import StaffCommands
from gamed.admin.status import Status
from gamed.admin.table import CommandTable
from gamed.building.built_rooms import BuiltRooms
from gamed.game import IGame
from gamed.host import Host, Offload
from gamed.lobby.lobby import Lobby
from gamed.lobby.player_events import PlayerEvents
from gamed.lobby.room_access import RoomAccess
from gamed.moderation.audit import Audit
from gamed.moderation.banning import Banning
from gamed.moderation.evidence import Evidence
from gamed.moderation.inbox import Inbox
from gamed.moderation.reporting import Reporting
from gamed.moderation.reports import Reports
from gamed.moderation.sanctions import Sanctions
from gamed.moderation.staff import StaffList
from gamed.moderation.targets import Targets
from gamed.moderation.traces import Traces
from gamed.persistence import unsaved
from gamed.persistence.blueprints import Blueprints
from gamed.persistence.checkpoints import Checkpoints
from gamed.persistence.handover import Handover
from gamed.persistence.health import StorageHealth
from gamed.persistence.pruning import Pruning
from gamed.persistence.recovery import restore_rooms
from gamed.persistence.room_store import RoomStore, Stores
from gamed.persistence.space import Space
from gamed.privacy.eraser import Eraser
from gamed.privacy.exports import Exports
from gamed.privacy.open_pages import OpenPages
from gamed.privacy.stored_names import StoredNames
from gamed.rooms.admission import Admission
from gamed.rooms.deserted import DesertedRooms
from gamed.rooms.directory import Directory
from gamed.rooms.drain import Drain
from gamed.rooms.forgetting import Forgetting
from gamed.rooms.games import ByGame
from gamed.rooms.ids import RoomIds
from gamed.rooms.index import RoomIndex, release
from gamed.rooms.load_gauge import LoadGauge
from gamed.rooms.opener import Opener
from gamed.rooms.room import Room, Runtime
from gamed.rooms.seams import IPlayerEvents, Seam, direct
from gamed.rooms.standing import StandingRooms
from gamed.rooms.ticker import Ticker, Timings
from gamed.service.api import Api
from gamed.service.history import History
from gamed.service.settings import Settings
from gamed.sessions.commands import Commands
from gamed.sessions.greeter import Greeter
from gamed.sessions.session import Services, Session
from gamed.sessions.uploads import Uploads
from gamed.social.blocks import Blocks
from gamed.social.channels import Channels
from gamed.social.chat import Chat
from gamed.social.friend_lists import FriendLists
from gamed.social.friends import Friendships
from gamed.social.inboxes import Inboxes
from gamed.social.inherited_blocks import InheritedBlocks
from gamed.social.mail import Mail
from gamed.social.record import Record
from gamed.social.room_blocks import RoomBlocks
from gamed.social.speech import Speech
from gamed.social.strangers import Strangers
from protocols.chat import LOBBY
from protocols.limits.budget import Budget
from protocols.transport.connection import Gateway
from storage import ratings
from storage.database import Database
from storage.unsaved import UnsavedFile
from storage.write_queue import WriteQueue


@dataclass(frozen=True)
class Surroundings:
    """
    What the daemon gives the core, and a test replaces. `clock` is monotonic and times everything;
    `wall` only dates what is stored.
    """

    clock: IReactorTime
    wall: Callable[[], float]
    random: Random
    budget: Budget
    database: Database
    unsaved: UnsavedFile
    offload: Offload
    seam: Seam = direct


class Core:
    """The assembly. It makes each part and hands it what it uses. No part is handed the core."""

    def __init__(
        self, around: Surroundings, settings: Settings, games: Mapping[str, IGame]
    ) -> None:
        self.games = ByGame(
            {name: game for name, game in games.items() if settings.site.offers(name)}
        )
        self._around = around
        self._settings = settings
        self._limits = settings.limits
        self._handlers: Handlers = {}
        self.commands = CommandTable()
        self._assemble_storage()
        self._assemble_rooms()
        self._assemble_accounts()
        self._assemble_lobby()
        self._assemble_social()
        self._assemble_moderation()
        self._assemble_reports()
        self._assemble_sanctions()
        self._assemble_console()
        self._assemble_privacy(games)
        self._assemble_games()
        self._assemble_doors()

    def control(self, process: Process) -> Control:
        self.commands.add(
            ServiceCommands(
                process, self.status, self._announcements, self._around.database, self.audit
            )
        )
        return Control(self.commands)

    async def start(self) -> None:
        database = self._around.database
        async with self._greeter.starting:
            await unsaved.apply(database, self._around.unsaved)
            limits = self._limits
            await database.run(ratings.relist, limits.listed_matches, limits.listed_rivals)
            await self.staff.load()
            await self.bans.load()
            await self.mutes.load()
            await self.inbox.load()
            await self._raid.load()
            await self.record.load()
            self.channels.open(LOBBY)
            await self.reports.recount()
            await self._eraser.start()
            await restore_rooms(database, self.opener, self._standing.named)
            # The index must have heard who sits where before anyone asks it.
            await gatherResults([self.directory.handle(n).ping() for n in self.directory.rooms])
            await self.lobby.restore_teams()
            await self.lobby.queues.restore(self.games)
            await self._standing.start()
            self.opener.ids.reserve()
            self.pruning.start()
            self._eraser.resume()
            Deferred.fromCoroutine(self.names.start())
            self.status.ready = True

    async def stop(self) -> None:
        """The rooms are kept as they are with everyone in them, and the database closes last."""
        await self._greeter.starting.run(lambda: None)
        self.status.ready = False
        self._stores.checkpoints.stop()
        gone = self.gateway.close("stopping", "The server is stopping. Your place is saved.")
        self.admission.drain.cancel()
        for part in (
            self.admission.load,
            self.directory,
            self._standing,
            self.lobby,
            self.players,
            self.pruning,
            self._eraser,
            self._open_pages,
            self.names,
        ):
            part.stop()
        await gone
        await self.writes.drained()
        await self._around.database.close()

    def set_aside_unsaved(self) -> None:
        """For a stop that cannot wait any longer."""
        unsaved.set_aside(self.writes, self._around.unsaved)

    def _assemble_storage(self) -> None:
        clock, wall, database = self._around.clock, self._around.wall, self._around.database
        self.writes = writes = WriteQueue(clock, database, self._around.budget.stored)
        self.bans = Bans(wall, database, writes, self._settings.site)
        self.space = Space(self._limits, database)
        self._storage = StorageHealth(self._limits, database, writes, self.space)
        blueprints = Blueprints(clock, wall, database, writes)
        self._stores = Stores(wall, database, writes, Checkpoints(clock, writes), blueprints)

    def _assemble_rooms(self) -> None:
        around, clock, limits, stores = self._around, self._around.clock, self._limits, self._stores
        self.index = RoomIndex(lambda room, player: release(self.directory.handle, room, player))
        self.directory: Directory = Directory(around.seam, self.index, self.bans.of)
        self.bans.changed.append(self.directory.ban_changed)
        load, deserted = LoadGauge(clock, limits, around.budget), DesertedRooms(clock, limits)
        load.shed.append(deserted.shed)
        self.directory.observers += [
            deserted.room_changed,
            stores.checkpoints.keep,
            stores.blueprints.room_changed,
        ]
        self.timings = Timings(clock, load.tick_began)
        self.admission = Admission(
            Drain(clock, self.index), load, self._storage, lambda player: self.mutes.check(player)
        )
        ids = RoomIds(around.database)
        self.opener = Opener(limits, around.random, self.directory, ids, self.admission)
        self.handover = Handover(self.directory, stores, deserted.forget)
        self.built_rooms = BuiltRooms(
            clock,
            around.wall,
            limits,
            around.database,
            self.opener,
            stores.blueprints,
            self.admission,
        )

    def _assemble_accounts(self) -> None:
        around, limits = self._around, self._limits
        clock, wall, database, budget = around.clock, around.wall, around.database, around.budget
        self.players = players = Players(clock, limits, self._is_awaited)
        self._lookup = Lookup(wall, limits, database)
        self.names = names = Names(wall, limits, database, self._settings.check_words)
        self.mutes: Mutes = Mutes(wall, database, self.writes, players)
        failures, tickets = Failures(clock, limits), Tickets(clock, limits)
        self.passwords = passwords = Passwords(clock, limits, failures, around.offload)
        self._raid = Raid(clock, wall, limits, database, self.writes)
        guests = Guests(clock, limits, names, self.writes, self.space.check, self._raid)
        checkers = portal(database, passwords, budget, wall)
        self._proofs = proofs = Proofs(wall, limits, database, checkers, failures, tickets)
        codes = RecoveryCodes(wall, database, players, passwords, failures)
        self._logins = Logins(proofs, budget, players, self.bans, guests, codes)
        self.accounts = Accounts(wall, limits, database, players, passwords, tickets, names)
        self._handlers |= AccountCommands(limits, self.accounts).handlers
        renaming = self._renaming = Renaming(wall, limits, database, names, players, self.index)
        renaming.checks += [
            lambda player: self.mutes.check(player.id),
            lambda _: self.space.check(),
        ]
        self._handlers |= renaming.handlers
        self.pruning = Pruning(clock, wall, limits, database, self.space, players.online)

    def _assemble_lobby(self) -> None:
        clock, database, players = self._around.clock, self._around.database, self.players
        access = RoomAccess(
            self.games, self.opener, self.index, self.admission, self._around.budget
        )
        self.lobby = Lobby(
            clock, self._around.wall, self._limits, database, self.writes, access, players
        )
        players.renamed += [self.built_rooms.player_renamed, self.lobby.player_renamed]
        players.deleted += [self.built_rooms.forget, self.lobby.remove]

    def _assemble_social(self) -> None:
        clock, limits, lobby = self._around.clock, self._limits, self.lobby
        speech = Speech(clock, limits, self._settings.check_words, self._raid, self.mutes.check)

        wall, database, players = self._around.wall, self._around.database, self.players
        writes, lookup, check_growth = self.writes, self._lookup, self._storage.check_growth
        strangers = Strangers(clock, limits, players)
        self.inboxes = Inboxes(wall, limits, database, writes, players, lobby.presence)
        mail = Mail(clock, limits, lookup, speech, strangers, self.inboxes, check_growth)
        lists = FriendLists(clock, database, players, lobby.presence, self.index, self.bans)
        friendships = Friendships(
            wall, limits, database, writes, lookup, strangers, lists, check_growth
        )
        self._handlers |= self.inboxes.handlers | mail.handlers | friendships.handlers

        self.record = Record(wall, limits, database, writes, players)
        self._chat = Chat(players, lobby.teams, speech, self.record, mail)
        self.channels = Channels(clock, limits, speech, self.record)
        lobby.presence.arrived.append(self.record.player_arrived)
        lobby.presence.departed.append(self.channels.player_departed)
        self._handlers |= self._chat.handlers | self.channels.handlers

        blocks = Blocks(limits, self._lookup, self.writes, self._storage.check_write)
        blocks.added += [friendships.player_blocked, self.inboxes.player_blocked]
        blocks.added.append(self.channels.player_blocked)

        self._room_blocks = RoomBlocks(database, players.online, self.opener, self.index)
        blocks.added += [lobby.player_blocked, self._room_blocks.block_added]
        self._handlers |= blocks.handlers
        inherited = InheritedBlocks(limits, database, players)
        self._logins.guest_made.append(inherited.guest_made)

    def _assemble_moderation(self) -> None:
        wall, database, players = self._around.wall, self._around.database, self.players
        self.audit = Audit(wall, self.writes)
        self.staff = StaffList(self._limits, database, players, self.lobby.presence)
        self.inbox = Inbox(wall, database, self.writes, players)
        self.lobby.presence.arrived.append(self.inbox.deliver)
        self.lobby.queues.lapsed.append(self.inbox.tell)
        self._handlers |= self.inbox.handlers
        self.commands.add(NameCommands(self._lookup, self._renaming, self.inbox, self.audit))

    def _assemble_sanctions(self) -> None:
        wall, database, limits = self._around.wall, self._around.database, self._limits
        players, lobby, bans, mutes = self.players, self.lobby, self.bans, self.mutes
        inbox, audit = self.inbox, self.audit
        traces = Traces(wall, database, self.writes, players)
        targets = Targets(database, self._lookup)
        lobby.presence.arrived += [traces.note, mutes.arrived]
        self._logins.guest_made.append(mutes.guest_made)
        self.pruning.began += [bans.drop_ended, mutes.drop_ended]
        sanctions = Sanctions(players, lobby, inbox, mutes, traces, targets)
        banning = Banning(wall, limits, self._settings.access.trusts, players, lobby, bans, traces)
        self.commands.add(
            SanctionCommands(wall, targets, sanctions, audit),
            BanCommands(wall, targets, banning, bans, audit),
            SanctionQueries(targets, bans, mutes, inbox, traces),
            BuiltRoomCommands(database, self.built_rooms, targets, inbox, audit),
            VoidCommand(limits, database, players, lobby, targets, inbox, audit),
        )

    def _assemble_reports(self) -> None:
        clock, wall, database = self._around.clock, self._around.wall, self._around.database
        limits, lookup, audit = self._limits, self._lookup, self.audit
        self.reports = reports = Reports(wall, limits, database, self.players, self.inbox)
        self.lobby.presence.arrived.append(reports.player_arrived)
        self.staff.appointed.append(reports.player_arrived)
        self.pruning.pruned.append(reports.recount)
        evidence = Evidence(database, lookup, self.record)
        reporting = Reporting(clock, limits, evidence, reports, self._storage.check_growth)
        self._handlers |= reporting.handlers
        self.commands.add(
            ReportCommands(database, lookup, reports, audit),
            LineCommands(database, lookup, self.record, self.inboxes, self.inbox, audit),
            RaidCommands(self._raid, audit),
        )

    def _assemble_console(self) -> None:
        audit, staff, lookup = self.audit, self.staff, self._lookup
        targets = Targets(self._around.database, lookup)
        self._announcements = Announcements(self.lobby.presence, audit)
        self.commands.add(
            self._announcements,
            StaffCommands(staff, lookup, audit),
            RecordCommands(self._limits, self._around.database, targets, self.players, self.index),
            RoomCommands(self.opener, self.index, staff, audit),
            PlayerCommands(self.players, self.index, self.accounts, lookup, audit),
        )

    def _assemble_privacy(self, installed: Mapping[str, IGame]) -> None:
        clock, database, players = self._around.clock, self._around.database, self.players
        self._stored_names = stored = StoredNames(database, self._around.offload, installed)
        self._eraser = Eraser(clock, database, self.writes, Forgetting(self.directory), stored)
        self._stores.unerased.append(self._eraser.wake)
        self._open_pages = OpenPages(clock, self.lobby.presence, players.online)
        # The name goes before the seat does, which may end a match.
        players.deleted[:0] = [self._eraser.player_deleted, self._open_pages.player_deleted]
        self._exports = Exports(clock, self._limits, database, players)
        self.commands.add(PrivacyCommands(self._lookup, self.accounts, self._exports, self.audit))

    def _assemble_games(self) -> None:
        around, settings, runtimes = self._around, self._settings, self.opener.runtimes
        events = PlayerEvents(self.players, self.lobby.aborts, self.lobby.player_changed)

        def store(room: Room) -> RoomStore:
            return RoomStore(
                self._stores, room, around.seam(IPlayerEvents, events, room.charter.id)
            )

        for name, game in self.games.items():
            runtimes[name] = Runtime(
                game,
                Host(
                    settings.data,
                    settings.games[name],
                    around.offload,
                    around.wall,
                    settings.check_words,
                ),
                around.clock,
                self._limits,
                around.budget,
                self.admission,
                Ticker(around.clock, game, around.budget, self.timings),
                store,
                self.directory.room_changed,
            )
        self.translators = {
            dialect.name: partial(dialect.translator, runtime.host)
            for runtime in runtimes.values()
            for dialect in runtime.game.dialects
            if dialect.name in settings.endpoints
        }
        self._standing = StandingRooms(around.clock, self.opener)
        self.directory.observers.append(self._standing.room_changed)

    def _assemble_doors(self) -> None:
        """What the sockets lead to: sessions, and HTTP."""
        clock, budget, limits = self._around.clock, self._around.budget, self._limits
        rooms, lobby, players = self.opener, self.lobby, self.players
        self._greeter = Greeter(clock, limits, self._logins, rooms, self.index, lobby)
        commands = Commands(
            clock,
            limits,
            rooms,
            self.built_rooms,
            lobby,
            self._chat,
            self._room_blocks,
            self._handlers,
        )
        session = partial(Session, Services(clock, limits, budget, self._greeter, commands))
        self.gateway = Gateway(clock, limits, self._settings.access, budget, session)
        self.status = Status(
            self.gateway,
            players,
            self.index,
            self.admission,
            self._storage,
            self.timings,
            self.reports.open_count,
        )
        uploads = Uploads(clock, limits, players, rooms, budget)
        history = History(
            self._around.database, rooms.runtimes, players, lobby, limits, self._stored_names
        )
        self.load_history = LoadHistory(self._around.wall, self.status)
        self.commands.add(self.load_history)
        console = Console(
            self.commands, self._proofs, self.bans, budget, self._around.database, self._storage
        )
        self.api = Api(
            self.status,
            rooms.runtimes,
            self.translators,
            rooms,
            self._standing,
            uploads,
            history,
            console,
            self._settings.site,
            self._exports,
        )

    def _is_awaited(self, player: Player) -> bool:
        """During a storage fault everyone is, since what is stored of them may be out of date."""
        held = player in self.lobby.teams.of or player in self.lobby.queues.of
        return bool(held or self.index.seating(player.id) or self.writes.fault)
