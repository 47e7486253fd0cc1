"""The start and the end of a session: its `Hello`, its `Welcome`, and its going."""

from twisted.internet.defer import DeferredLock
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamed.accounts.logins import Logins
from gamed.limits import Limits
from gamed.lobby.lobby import Lobby
from gamed.rooms.index import RoomIndex
from gamed.rooms.seams import Rooms
from gamed.sessions.visitor import Visitor
from gamed.tournaments.screens.screen import Screen
from gamed.tournaments.screens.screens import Screens
from protocols.messages import VERSION, VOCABULARY, Hello, Welcome
from protocols.refusal import Refusal
from protocols.screens import Watch
from protocols.transport.connection import Connection
from protocols.vocabulary import TYPE_BYTES, type_of

_log = Logger()


class Greeter:
    """
    Logs sessions in and sees them off. `starting` is held until the rooms are back, so that a login
    finds its seat.
    """

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        logins: Logins,
        rooms: Rooms,
        index: RoomIndex,
        lobby: Lobby,
        screens: Screens,
    ) -> None:
        self.starting = DeferredLock()
        self._clock = clock
        self._limits = limits
        self._logins = logins
        self._rooms = rooms
        self._index = index
        self._lobby = lobby
        self._screens = screens

    async def log_in(self, connection: Connection, payload: bytes) -> tuple[Visitor, str]:
        """Gives who it is, and their key if it is new. `welcome` must follow with no wait."""
        if type_of(payload) != Hello.type:
            raise Refusal("no_hello", "The first message must be Hello.")
        _check_version(payload)
        hello = VOCABULARY.decode_command(payload)
        assert isinstance(hello, Hello)
        await self.starting.run(lambda: None)
        player, key = await self._logins.log_in(hello, connection)
        return Visitor(self._clock, self._rooms, self._lobby, connection, player), key

    async def let_watch(self, connection: Connection, payload: bytes) -> Screen:
        """For a connection that begins with `Watch`."""
        _check_version(payload)
        watch = VOCABULARY.decode_command(payload)
        assert isinstance(watch, Watch)
        await self.starting.run(lambda: None)
        return await self._screens.admit(connection, watch)

    def welcome(self, visitor: Visitor, key: str) -> None:
        player, connection, limits = visitor.player, visitor.connection, self._limits
        _log.info(
            "{name!r} logged in from {address} over {transport}",
            name=player.name,
            player=player.id,
            address=connection.address,
            transport=connection.framing.name,
        )
        room = seating.id if (seating := self._index.seating(player.id)) else 0
        told = limits.chat_characters, limits.silence_seconds, limits.upload_bytes
        player.send(Welcome(player.id, player.name, key, player.token, room, *told))
        player.send_account()
        self._lobby.arrive(player, visitor)
        if room:
            visitor.resume(room)
        else:
            self._lobby.enter_hall(visitor)

    def see_off(self, visitor: Visitor) -> None:
        visitor.drop()
        self._logins.disconnected(visitor.player)
        self._lobby.depart(visitor.player)


def _check_version(payload: bytes) -> None:
    """It is read alone, since the rest of another version's first message may differ."""
    if (version := type_of(payload[TYPE_BYTES:])) != VERSION:
        raise Refusal("version", f"This server speaks protocol {VERSION}, not {version}.")
