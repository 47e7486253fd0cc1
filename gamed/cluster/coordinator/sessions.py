"""Where the coordinator serves the clients of every node."""

from collections.abc import Callable
from contextlib import suppress

from twisted.internet.defer import Deferred

from gamed.accounts.bans import Bans
from gamed.accounts.players import Player, Players
from gamed.cluster.coordinator.far_clients import FarConnection, FarVisitor
from gamed.cluster.edge.records import Identity, PeerInfo, Stay
from gamed.cluster.edge.seams import CoordinatorEnd
from gamed.cluster.mesh.calls import UNREACHABLE, Calls, unreachable
from gamed.cluster.mesh.viewers import Viewers
from gamed.lobby.lobby import Lobby
from gamed.sessions.commands import Commands
from gamed.sessions.greeter import Greeter
from gamed.tournaments.screens.screen import Screen
from gamed.tournaments.screens.screens import Screens
from protocols.cluster import run_of
from protocols.limits.budget import Budget
from protocols.messages import VOCABULARY, Hello
from protocols.refusal import Refusal
from protocols.screens import Watch
from protocols.vocabulary import Packet, encode, type_of
from storage.database import Unavailable


class FarSessions(CoordinatorEnd):
    """
    It forgets a node's clients when their link breaks. Their logins and their visits go on.
    `relocated` hear of a player who has been rerouted from another address or device, and
    `watching` of one who has begun to watch a room.
    """

    def __init__(
        self,
        calls: Calls,
        viewers: Viewers,
        budget: Budget,
        players: Players,
        bans: Bans,
        lobby: Lobby,
        greeter: Greeter[FarVisitor],
        commands: Commands,
        screens: Screens,
    ) -> None:
        self.relocated: list[Callable[[Player], None]] = []
        self.watching: list[Callable[[Player, int], None]] = []
        self._calls = calls
        self._viewers = viewers
        self._budget = budget
        self._players = players
        self._bans = bans
        self._lobby = lobby
        self._greeter = greeter
        self._commands = commands
        self._screens = screens
        self._connections: dict[int, FarConnection] = {}
        self._served: dict[FarConnection, FarVisitor | Screen] = {}

    async def greet(self, peer: PeerInfo, payload: bytes) -> None:
        connection = await self._in_turn(self._accept(peer))
        if type_of(payload) == Watch.type:
            self._served[connection] = await self._greeter.let_watch(connection, payload)
            return
        visitor, key = await self._greeter.log_in(connection, payload)
        self._served[connection] = visitor
        connection.order().admit(Identity.of(visitor.player), visitor.player.token)
        self._budget.call(connection.payer, self._greeter.welcome, visitor, key)

    async def attach(self, peer: PeerInfo, token: str, stay: Stay | None) -> None:
        connection = self._accept(peer)
        connection.stay = stay
        await self._budget.turn(connection.payer)
        if not connection.open or self._players.by_token(token).connection:
            # One of the two is dead. If it is the other, this client will come back and replace it.
            raise unreachable()
        visitor, _ = await self._greeter.log_in(connection, encode(Hello(token=token)))
        self._served[connection] = visitor
        self._greeter.bring_in(visitor, in_a_room=connection.stay is not None)
        self._note_stay(visitor.player, connection.stay)

    async def reroute(self, peer: PeerInfo, token: str) -> None:
        new = await self._in_turn(self._accept(peer))
        player = self._players.by_token(token)
        self._bans.check(player, peer.address, peer.device)
        self._budget.check(payer := new.payer._replace(player=player.id))
        if not isinstance(connection := player.connection, FarConnection):
            raise unreachable()
        exporting, orders = connection.order().export_state(), connection.orders
        state = await exporting
        if not (new.open and connection.open) or connection.orders != orders:
            connection.close(UNREACHABLE, "You could not be moved. Connect again.")
            raise unreachable()
        old = connection.number
        self._take_over(connection, player, peer)
        # The player pays for the room's whole view, wherever it is made.
        self._budget.call(
            payer, connection.order().take_over, Identity.of(player), token, state, old
        )

    async def handle(self, number: int, payload: bytes) -> None:
        if (connection := self._connections.get(number)) not in self._served:
            raise unreachable()
        assert connection
        served = self._served[await self._in_turn(connection)]
        if isinstance(served, Screen):
            self._screens.handle(served, payload)
        else:
            await self._commands.handle(served, VOCABULARY.decode_command(payload))

    def subscribe(self, number: int, payloads: list[bytes]) -> None:
        Deferred.fromCoroutine(self._subscribe(number, payloads))

    def moved(self, number: int, stay: Stay | None) -> None:
        if connection := self._connections.get(number):
            connection.stay = stay
        if visitor := self._visitor(number):
            (self._lobby.leave_hall if stay else self._lobby.enter_hall)(visitor)
            self._note_stay(visitor.player, stay)

    def hear(self, number: int, visit: int, speaker: int, packet: Packet) -> None:
        if visitor := self._visitor(number):
            self._lobby.hear(visitor, self._viewers.stand_in(visit), speaker, packet)

    def gone(self, number: int) -> None:
        if connection := self._connections.get(number):
            connection.end()

    def forget(self, run: int | None) -> None:
        """The clients of that run, or of all."""
        for connection in list(self._connections.values()):
            if run in (None, run_of(connection.number)):
                connection.stay = None
                connection.end()

    async def _subscribe(self, number: int, payloads: list[bytes]) -> None:
        """No budget is checked, since it is not their doing."""
        for payload in payloads:
            if visitor := self._visitor(number):
                with suppress(Refusal, Unavailable):
                    await self._commands.handle(visitor, VOCABULARY.decode_command(payload))

    def _note_stay(self, player: Player, stay: Stay | None) -> None:
        if stay and stay.spectating:
            for listener in self.watching:
                listener(player, stay.room)

    def _accept(self, peer: PeerInfo) -> FarConnection:
        self.gone(peer.number)
        payer = self._budget.payer_at(peer.address)
        connection = FarConnection(self._calls, self._viewers, peer, payer, self._closed)
        self._connections[peer.number] = connection
        return connection

    def _take_over(self, connection: FarConnection, player: Player, peer: PeerInfo) -> None:
        self._connections[peer.number] = self._connections.pop(connection.number)
        connection.follow(peer)
        player.payer = connection.payer = self._budget.payer_at(peer.address, player.id)
        if (player.address, player.device) != (peer.address, peer.device):
            player.address, player.device = peer.address, peer.device
            for listener in self.relocated:
                listener(player)

    async def _in_turn(self, connection: FarConnection) -> FarConnection:
        await self._budget.turn(connection.payer)
        self._budget.check(connection.payer)
        if not connection.open:
            raise Refusal("disconnected", "The connection has closed.")
        return connection

    def _visitor(self, number: int) -> FarVisitor | None:
        connection = self._connections.get(number)
        served = self._served.get(connection) if connection else None
        return served if isinstance(served, FarVisitor) else None

    def _closed(self, connection: FarConnection) -> None:
        del self._connections[connection.number]
        if isinstance(served := self._served.pop(connection, None), Screen):
            self._screens.leave(served)
        elif served:
            self._budget.call(connection.payer, self._greeter.see_off, served)
