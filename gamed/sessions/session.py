"""One connection's conversation with the daemon: hello, then the lobby and rooms."""

from collections import deque
from dataclasses import dataclass

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from zope.interface import implementer

from gamed.accounts.logins import Logins
from gamed.accounts.players import Player, Players
from gamed.building.built_rooms import BuiltRooms
from gamed.limits import Limits
from gamed.lobby.lobby import Lobby
from gamed.rooms.admission import cannot_save
from gamed.rooms.directory import Directory
from gamed.rooms.room import Room
from protocols.building import Arrange, Befriend, BrowseBuilt, Build, Demolish
from protocols.limits.budget import Budget, Payer
from protocols.limits.move_meter import MoveMeter
from protocols.limits.rates import Quota, TokenBucket
from protocols.messages import (
    VERSION,
    VOCABULARY,
    AskTicket,
    DeleteAccount,
    Hello,
    Join,
    Leave,
    Left,
    LogOut,
    Open,
    Pong,
    Say,
    SetPassword,
    Ticket,
    Welcome,
)
from protocols.refusal import Refusal
from protocols.transport.connection import Connection
from protocols.transport.interfaces import IReceiver
from protocols.vocabulary import FIRST_GAME_TYPE, TYPE_BYTES, Packet, encode, type_of
from storage.database import Unavailable

# A click that crosses a summons to a match on the wire must not count as walking out of it.
SUMMONS_SECONDS = 1

# A client that goes on asking past its budget is cut off, as one that floods is.
REFUSALS_PER_SECOND, REFUSAL_BURST = 5, 60

_FIRST_GAME_BYTE = FIRST_GAME_TYPE >> 8
_PONG, _LEAVE = encode(Pong()), encode(Leave())
_log = Logger()


@dataclass
class Services:
    """What all sessions share. Quotas are by player, so that reconnecting does not reset them."""

    clock: IReactorTime
    limits: Limits
    budget: Budget
    players: Players
    logins: Logins
    directory: Directory
    lobby: Lobby
    built_rooms: BuiltRooms
    starting: DeferredLock  # Held until the rooms are back, so that a login finds its seat.

    def __post_init__(self) -> None:
        self.entries = Quota(self.clock, lambda: self.limits.room_entries_per_minute)

    def receive(self, connection: Connection) -> "Session":
        return Session(self, connection)


@implementer(IReceiver)
class Session:
    """Messages are handled in order: while one waits, for its turn or the database, all do."""

    _moves: MoveMeter  # From the login on.

    def __init__(self, services: Services, connection: Connection) -> None:
        self.send = connection.send
        self._services = services
        self._budget = services.budget
        self._refusals = TokenBucket(REFUSALS_PER_SECOND, REFUSAL_BURST)
        self._connection = connection
        self._player: Player | None = None
        self._room: Room | None = None
        self._kept_until = 0.0
        self._backlog: deque[bytes] = deque()

    @property
    def congested(self) -> bool:
        return self._connection.congested

    @property
    def payer(self) -> Payer:
        return self._connection.payer

    @property
    def player_id(self) -> int:
        return self._player.id if self._player else 0

    def blocks(self, player: int) -> bool:
        return bool(self._player and player in self._player.blocked)

    def evicted(self, reason: str, detail: str) -> None:
        self._room = None
        self.send(Packet(Left(reason, detail)))
        self._services.lobby.enter_hall(self)

    def step_out(self) -> None:
        if self._room:
            self._room.leave(self)
        self._room = None

    def summon(self, room: Room) -> None:
        assert self._player
        if not room.charter.bots:
            self._kept_until = self._services.clock.seconds() + SUMMONS_SECONDS
        self._enter(self._player, room)

    def payload_received(self, payload: bytes) -> None:
        if payload[0] >= _FIRST_GAME_BYTE and self._room and not self._backlog:
            # A light player's move never waits, so it is spared the cost of a coroutine.
            if self._moves.play_at_once(payload):
                return
        elif payload == _PONG and self._player:  # Its coming was all that mattered.
            return
        self._backlog.append(payload)
        if len(self._backlog) == 1:
            Deferred.fromCoroutine(self._work())
        elif len(self._backlog) > 2 * self._services.limits.message_burst:
            self._connection.close("busy", "The server cannot keep up with your messages.")

    def connection_closed(self) -> None:
        self._budget.call(self.payer, self._depart)

    def _depart(self) -> None:
        if self._room:
            self._room.drop(self)
        if self._player:
            self._services.players.disconnected(self._player)
            self._services.lobby.depart(self._player)

    async def _work(self) -> None:
        while self._backlog and self._connection.open:
            payload = self._backlog[0]
            move = payload[0] >= _FIRST_GAME_BYTE
            try:
                await self._budget.turn(self.payer, move)
                if self._connection.open and self._affords(payload, move):
                    await self._serve(payload, move)
            except Exception as error:
                self._failed(payload, error)
            self._backlog.popleft()

    def _affords(self, payload: bytes, move: bool) -> bool:
        try:
            if payload != _LEAVE:
                self._budget.check(self.payer, move)
        except Refusal as refusal:
            if not self._refusals.take(self._services.clock.seconds()):
                self._connection.close(refusal.reason, refusal.detail)
            self._budget.call(self.payer, self._failed, payload, refusal)
            return False
        return True

    async def _serve(self, payload: bytes, move: bool) -> None:
        if self._player is None:
            await self._greet(payload)
        elif move:
            self._moves.play(payload)
        else:
            await self._budget.follow(self.payer, self._handle(self._player, payload))

    def _play(self, payload: bytes) -> None:
        try:
            room = self._room or self._current_room()
            room.command(self, room.game.vocabulary.decode_command(payload))
        except Exception as error:
            self._failed(payload, error)

    def _failed(self, payload: bytes, error: Exception) -> None:
        if isinstance(error, Unavailable):
            error = cannot_save()
        if not isinstance(error, Refusal):
            _log.failure("A message from {address} failed", address=self._connection.address)
            self._connection.close("server_failed", "Something went wrong on the server.")
        elif self._player:
            self._connection.refuse(type_of(payload), error)
        else:
            self._connection.close(error.reason, error.detail)

    async def _greet(self, payload: bytes) -> None:
        if type_of(payload) != Hello.type:
            raise Refusal("no_hello", "The first message must be Hello.")
        # The version is read alone, since the rest of another version's Hello may differ.
        if (version := type_of(payload[TYPE_BYTES:])) != VERSION:
            raise Refusal("version", f"This server speaks protocol {VERSION}, not {version}.")
        hello = VOCABULARY.decode_command(payload)
        assert isinstance(hello, Hello)
        await self._services.starting.run(lambda: None)
        logging_in = self._services.logins.log_in(hello, self._connection)
        player, key = await self._budget.follow(self.payer, logging_in)
        self._player = player
        self._moves = MoveMeter(self._services.clock, self._budget, self.payer, self._play)
        self._budget.call(self.payer, self._welcome, player, key)

    def _welcome(self, player: Player, key: str) -> None:
        _log.info(
            "{name!r} logged in from {address} over {transport}",
            name=player.name,
            player=player.id,
            address=self._connection.address,
            transport=self._connection.framing.name,
        )
        room, limits = self._services.directory.seating(player.id), self._services.limits
        welcome = Welcome(
            player.id,
            player.name,
            key,
            player.token,
            room.charter.id if room else 0,
            limits.chat_characters,
            limits.silence_seconds,
            limits.upload_bytes,
        )
        self.send(Packet(welcome))
        player.send_account()
        self._services.lobby.arrive(player, self)
        if room:
            self._enter(player, room)
        else:
            self._services.lobby.enter_hall(self)

    async def _handle(self, player: Player, payload: bytes) -> None:
        services, address = self._services, self._connection.address
        directory, logins, lobby = services.directory, services.logins, services.lobby
        built_rooms = services.built_rooms
        match VOCABULARY.decode_command(payload):
            case Hello():
                raise Refusal("out_of_turn", "You have already said hello.")
            case Join(room_id, key, spectate):
                self._count_entry(player)
                self._move(player, await built_rooms.visit(player, room_id, key), spectate)
            case Open(game, options, private, bots):
                self._count_entry(player)
                values = {option.name: option.value for option in options}
                room = await directory.open(game, values, bots, self.payer, private)
                self._move(player, room)
            case Build() as order:
                self._count_entry(player)
                self._move(player, await built_rooms.found(player, order))
            case Arrange(name, entry):
                self._count_entry(player)
                await built_rooms.arrange(player, self._current_room(), name, entry)
            case Befriend(name, trust):
                self._count_entry(player)
                await built_rooms.befriend(player, self._current_room(), name, trust)
            case Demolish(room_id):
                await built_rooms.demolish(room_id, player.id)
                player.send(await built_rooms.browse(player, 0))
            case BrowseBuilt(page):
                player.send(await built_rooms.browse(player, page))
            case Leave():
                self._check_may_move()
                self._current_room().leave(self)
                self.evicted("left", "You left the room.")
            case Say(text, to_team):
                room = self._current_room()
                room.say(self, player, lobby.chat.admit_line(player, text), to_team)
            case SetPassword(old, new):
                await logins.set_password(player, old, new, address)
                player.send_account()
            case AskTicket():
                player.send(Ticket(logins.own_ticket(player), services.limits.ticket_seconds))
            case LogOut(everywhere):
                await logins.log_out(player, everywhere)
            case DeleteAccount(password):
                await logins.delete(player, password, address)
                lobby.forget(player)
                built_rooms.forget(player)
                if held := directory.seating(player.id):
                    held.release(player.id)
            case command:
                await lobby.handle(player, command)

    def _current_room(self) -> Room:
        if self._room is None:
            raise Refusal("no_room", "You are not in a room.")
        return self._room

    def _count_entry(self, player: Player) -> None:
        """Each entry, or change to a deed, costs a whole view and a message to everyone there."""
        if not self._services.entries.take(player.id):
            raise Refusal("room_entries_per_minute", "You are changing rooms too fast.")

    def _check_may_move(self) -> None:
        if self._room and self._services.clock.seconds() < self._kept_until:
            raise Refusal("out_of_turn", "Your match is just starting.")

    def _move(self, player: Player, room: Room, spectate: bool = False) -> None:
        if not self._connection.open:  # It closed while the room was being opened.
            return
        self._check_may_move()
        if room is self._room and spectate != bool(room.seat_of(player.id)):
            raise Refusal("out_of_turn", "You are already there.")
        room.check_space(spectate)
        self.step_out()
        self._enter(player, room, spectate)

    def _enter(self, player: Player, room: Room, spectate: bool = False) -> None:
        self._services.lobby.leave_hall(self)
        self._room = room
        try:
            room.enter(self, player, spectate)
        except Refusal as refusal:
            if self._room:  # Unless the room failed, and has evicted us itself.
                self.evicted(refusal.reason, refusal.detail)
