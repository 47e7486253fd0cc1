"""The layer of tournaments."""

from gamed.game import IGame
from gamed.lobby.lobby import Lobby
from gamed.rooms.games import ByGame
from gamed.service.assembly.games import GameLayer
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.rooms import RoomSide
from gamed.service.assembly.social import SocialLayer
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.tournaments.api import TournamentApi
from gamed.tournaments.commands import TournamentHandlers
from gamed.tournaments.creation import Creation
from gamed.tournaments.fetcher import Fetcher
from gamed.tournaments.lists import Lists
from gamed.tournaments.registry import Registry
from gamed.tournaments.schedules import Schedules
from gamed.tournaments.screens.screens import Screens
from gamed.tournaments.services import Services
from protocols.limits.rates import Quota


class TournamentLayer:
    """The tournaments in memory, the ways to create and change them, and their routes."""

    def __init__(
        self,
        around: Surroundings,
        games: ByGame[IGame],
        storage: StorageLayer,
        people: PeopleLayer,
        rooms: RoomSide,
        lobby: Lobby,
        hosting: GameLayer,
        social: SocialLayer,
    ) -> None:
        players, check_words = people.players, around.settings.check_words
        self.games = games
        self.services = services = Services(
            clock=around.clock,
            wall=around.wall,
            limits=around.limits,
            offload=around.offload,
            database=around.database,
            writes=storage.writes,
            rooms=rooms.opener,
            index=rooms.index,
            deals=rooms.deals,
            admission=rooms.admission,
            fetcher=Fetcher(players, lobby.presence, rooms.opener, rooms.index, lobby.engaged),
            online=players.online,
            games=games,
            dealt=Quota(around.clock, lambda: around.limits.deals_per_minute),
        )
        self.registry = registry = Registry(services, social.channels, people.bans)
        rooms.index.observers.append(registry.room_changed)
        hosting.events.decided.append(registry.decided)
        lobby.presence.arrived.append(registry.player_arrived)
        players.renamed.append(registry.player_renamed)
        players.deleted.append(registry.player_deleted)
        people.accounts.forgotten.append(registry.names_erased)
        people.bans.changed.append(registry.ban_changed)

        self.creation = creation = Creation(services, registry, check_words)
        self.schedules = Schedules(services, registry)
        self.lists = Lists(services, check_words)
        self.api = TournamentApi(services, registry, players, self.lists)
        self.screens = Screens(services, around.budget, people.bans, registry, self.api)
        rooms.index.observers.append(self.screens.room_changed)
        commands = TournamentHandlers(services, registry, creation, check_words, around.random)
        self.handlers = {**commands.handlers, **self.api.handlers}
