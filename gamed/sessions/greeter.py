"""The start and the end of a session: its `Hello`, its `Welcome`, and its going."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from twisted.internet.defer import DeferredLock
from twisted.logger import Logger

from gamed.accounts.logins import Logins
from gamed.accounts.players import Player
from gamed.limits import Limits
from gamed.lobby.lobby import Lobby
from gamed.rooms.index import RoomIndex
from gamed.sessions.client import Client
from gamed.tournaments.screens.screen import Screen
from gamed.tournaments.screens.screens import Screens
from protocols.messages import VERSION, VOCABULARY, Hello, Welcome
from protocols.refusal import Refusal
from protocols.screens import Watch
from protocols.transport.interfaces import Peer
from protocols.vocabulary import TYPE_BYTES, type_of

C = TypeVar("C", bound=Client)

_log = Logger()


class Greeter(Generic[C]):
    """
    Logs sessions in and sees them off. `starting` is held until the rooms are back, so that a login
    finds its seat.
    """

    def __init__(
        self,
        limits: Limits,
        logins: Logins,
        new_visitor: Callable[[Any, Player], C],
        index: RoomIndex,
        lobby: Lobby,
        screens: Screens,
    ) -> None:
        self.starting = DeferredLock()
        self._limits = limits
        self._logins = logins
        self._new_visitor = new_visitor
        self._index = index
        self._lobby = lobby
        self._screens = screens

    async def log_in(self, connection: Peer, payload: bytes) -> tuple[C, str]:
        """Gives who it is, and their key if it is new. `welcome` must follow with no wait."""
        if type_of(payload) != Hello.type:
            raise Refusal("no_hello", "The first message must be Hello.")
        _check_version(payload)
        hello = VOCABULARY.decode_command(payload)
        assert isinstance(hello, Hello)
        await self.starting.run(lambda: None)
        player, key = await self._logins.log_in(hello, connection)
        return self._new_visitor(connection, player), key

    async def let_watch(self, connection: Peer, payload: bytes) -> Screen:
        """For a connection that begins with `Watch`."""
        _check_version(payload)
        watch = VOCABULARY.decode_command(payload)
        assert isinstance(watch, Watch)
        await self.starting.run(lambda: None)
        return await self._screens.admit(connection, watch)

    def welcome(self, visitor: Client, key: str) -> None:
        player, connection, limits = visitor.player, visitor.connection, self._limits
        _log.info(
            "{name!r} logged in from {address} over {transport}",
            name=player.name,
            player=player.id,
            address=connection.address,
            transport=connection.transport_name,
        )
        room = seating.id if (seating := self._index.seating(player.id)) else 0
        told = limits.chat_characters, limits.silence_seconds, limits.upload_bytes
        player.send(Welcome(player.id, player.name, key, player.token, room, *told))
        self.bring_in(visitor, in_a_room=False)

    def bring_in(self, visitor: Client, in_a_room: bool) -> None:
        """To the lobby, and to their seat."""
        player = visitor.player
        player.send_account()
        self._lobby.arrive(player, visitor)
        if in_a_room:
            return
        if seating := self._index.seating(player.id):
            visitor.resume(seating.id)
        else:
            self._lobby.enter_hall(visitor)

    def see_off(self, visitor: Client) -> None:
        visitor.drop()
        self._logins.disconnected(visitor.player)
        self._lobby.depart(visitor.player)


def _check_version(payload: bytes) -> None:
    """It is read alone, since the rest of another version's first message may differ."""
    if (version := type_of(payload[TYPE_BYTES:])) != VERSION:
        raise Refusal("version", f"This server speaks protocol {VERSION}, not {version}.")
