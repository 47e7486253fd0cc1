"""The layer that players' sockets lead to."""

from collections.abc import Callable
from typing import Any, Generic

from gamed.accounts.players import Handlers, Player
from gamed.lobby.lobby import Lobby
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.rooms import RoomSide
from gamed.service.assembly.social import SocialLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.sessions.commands import Commands
from gamed.sessions.greeter import C, Greeter
from gamed.sessions.uploads import Uploads
from gamed.tournaments.screens.screens import Screens


class SessionLayer(Generic[C]):
    """What sessions ask for. `handlers` are the other layers'."""

    def __init__(
        self,
        around: Surroundings,
        people: PeopleLayer,
        rooms: RoomSide,
        lobby: Lobby,
        social: SocialLayer,
        screens: Screens,
        handlers: Handlers,
        new_visitor: Callable[[Any, Player], C],
    ) -> None:
        clock, limits, budget, opener = around.clock, around.limits, around.budget, rooms.opener
        self.greeter = Greeter(limits, people.logins, new_visitor, rooms.index, lobby, screens)
        self.commands = Commands(
            clock, limits, opener, rooms.built, lobby, social.chat, social.room_blocks, handlers
        )
        self.uploads = Uploads(clock, limits, people.players, opener, budget)
