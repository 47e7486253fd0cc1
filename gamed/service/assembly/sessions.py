"""The layer that players' sockets lead to."""

from functools import partial

from gamed.accounts.players import Handlers
from gamed.lobby.lobby import Lobby
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.rooms import RoomLayer
from gamed.service.assembly.social import SocialLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.sessions.commands import Commands
from gamed.sessions.greeter import Greeter
from gamed.sessions.session import Services, Session
from gamed.sessions.uploads import Uploads
from gamed.tournaments.screens.screens import Screens
from protocols.transport.connection import Gateway


class SessionLayer:
    """The gateway, which gives each connection a session. `handlers` are the other layers'."""

    def __init__(
        self,
        around: Surroundings,
        people: PeopleLayer,
        rooms: RoomLayer,
        lobby: Lobby,
        social: SocialLayer,
        screens: Screens,
        handlers: Handlers,
    ) -> None:
        clock, limits, budget, opener = around.clock, around.limits, around.budget, rooms.opener
        self.greeter = Greeter(clock, limits, people.logins, opener, rooms.index, lobby, screens)
        commands = Commands(
            clock, limits, opener, rooms.built, lobby, social.chat, social.room_blocks, handlers
        )
        session = partial(Session, Services(clock, limits, budget, self.greeter, commands, screens))
        self.gateway = Gateway(clock, limits, around.settings.access, budget, session)
        self.uploads = Uploads(clock, limits, people.players, opener, budget)
