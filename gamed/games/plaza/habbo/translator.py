"""One Habbo client's conversation: its packets become commands, and events become packets."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache

from zope.interface import implementer

from gamed.game import Host
from gamed.games.plaza import messages, workshop_messages
from gamed.games.plaza.habbo import gestures, notices, spelling
from gamed.games.plaza.habbo.navigator import GAME, TABS, Navigator
from gamed.games.plaza.habbo.sprites import sprites
from gamed.games.plaza.habbo.visit import Visit
from protocols import building, lobby, moderation, routes
from protocols import messages as core
from protocols.foreign import ITranslator, Line
from protocols.habbo import commands, hotel
from protocols.habbo.stream import Stream, framed
from protocols.refusal import Refusal
from protocols.vocabulary import FIRST_GAME_TYPE, Command, Event, type_of

# A player's own is known only in a room.
_LOBBY_FIGURE = "hd-180-1.hr-100-61.ch-210-66.lg-270-82.sh-290-62"

_TOP_CLUB = 2  # Nitro's wardrobe locks the clothes of any club that a user is not in.
_WRONG_PASSWORD = -100002
_FULL, _CLOSED = 1, 2
_STILL_THERE = "out_of_turn", "no_room", "busy"
_LOGGED_OUT, _JUST_BANNED = 0, 1
_DISCONNECTS = {
    "replaced": 2,
    "banned": 10,
    "draining": 12,
    "stopping": 19,
    "bad_key": 22,
    "no_hello": 22,
    "failed_logins_per_minute": 22,
    "hello_seconds": 112,
    "silence_seconds": 113,
}


_MOST_UNHEARD = 250  # The private lines of a login, and its notices.


@lru_cache(maxsize=8)
def _decoded(payload: bytes) -> Event | None:
    """Everyone in a room is sent the same event, one after another."""
    vocabulary = core.VOCABULARY if type_of(payload) < FIRST_GAME_TYPE else messages.VOCABULARY
    return vocabulary.decode_event(payload)


@implementer(ITranslator)
class Translator:
    """
    A command may be answered before it returns, so all packets go through one outbox, in order.
    Nitro would lose any that came before it has asked who it is.
    """

    def __init__(self, host: Host) -> None:
        self._sprites = sprites(host.settings.sprites)
        self._navigator = Navigator(host.settings.room_players)
        self._stream: Stream | None = None
        self._outbox: list[Event] = []
        self._held: list[Command] | None = None  # What comes while a ticket is being checked.
        self._welcome: core.Welcome | None = None
        self._listening = False
        self._unheard: deque[Event] = deque(maxlen=_MOST_UNHEARD)  # Until it is listening.
        self._asked_for: int | None = None
        self._gave_key = False
        self._alerted = ""
        self._warned = False
        self._visit: Visit | None = None
        self._new_look: messages.Dress | None = None

    def connected(self, line: Line) -> None:
        self._command, self._reply = line.command, line.reply
        self._stream = Stream(line, self._received)

    def data_received(self, data: bytes) -> None:
        assert self._stream
        self._stream.dataReceived(data)
        if answer := self._flush():
            self._reply(answer)

    def translate(self, payload: bytes) -> bytes:
        event = _decoded(payload) if self._visit or type_of(payload) < FIRST_GAME_TYPE else None
        self._send(self._heard(event) if event else ())
        return self._flush()

    def _send(self, packets: Iterable[Event]) -> None:
        for packet in packets:  # One by one, since making the next may flush this one.
            self._outbox.append(packet)

    def _flush(self) -> bytes:
        packets, self._outbox = self._outbox, []
        return b"".join(map(framed, packets))

    def _received(self, packet: Command) -> None:
        self._alerted = ""
        if self._warned:  # It has no button for that, so the next sign of life will do.
            self._warned = False
            self._command(moderation.Acknowledge())
        if self._welcome:
            self._send(self._answer(self._welcome, packet))
        elif self._held is not None:
            self._held.append(packet)
        elif isinstance(packet, commands.LogIn):
            self._held = []
            ticket = packet.ticket.strip().removeprefix(core.TICKET_PREFIX)
            self._command(core.Hello(key=core.TICKET_PREFIX + ticket))  # A key will not do.
        elif not isinstance(packet, commands.Hello | commands.Pong):
            raise Refusal("no_hello", "Log in first.")

    def _answer(self, welcome: core.Welcome, packet: Command) -> Iterator[Event]:
        visit = self._visit
        match packet:
            case commands.AskUser():
                self._listening = True
                yield hotel.User(welcome.player, spelling.name(welcome.name), _LOBBY_FIGURE, "M")
                yield hotel.Permissions(_TOP_CLUB)
                yield hotel.Home(0, visit.entered.room if visit else 0)
                while self._unheard:
                    yield from self._heard(self._unheard.popleft())
            case commands.OpenNavigator():
                yield TABS
            case commands.Search():
                self._navigator.searches.append(packet)
                self._command(core.BrowseRooms())
                self._command(building.BrowseBuilt())
            case commands.AskDetails(room, entered, forward):
                described = self._navigator.describe(room, visit)
                yield hotel.Details(bool(entered), described, bool(forward))
            case commands.Enter(room, password):
                self._asked_for, self._gave_key = room, bool(password)
                self._command(core.Join(max(0, room), password))
            case commands.AskAliases():
                yield hotel.Aliases()
            case commands.AskContents() if visit:
                yield from visit.contents()
                if look := self._new_look:
                    self._new_look = None
                    self._command(look)
            case commands.Dress(gender, figure):
                look = messages.Dress(spelling.gender(gender), spelling.figure(figure))
                if visit:
                    self._command(look)
                else:
                    self._new_look = look
            case commands.Leave() if visit:
                self._command(core.Leave())
            case commands.Leave():
                yield hotel.Out()
            case _ if visit and (command := _in_room(visit, packet)):
                self._command(command)

    def _heard(self, event: Event) -> Iterator[Event]:
        match event:
            case core.Welcome():
                self._welcome = event
                yield hotel.LoggedIn()
                for packet in self._held or ():
                    yield from self._answer(event, packet)
            case core.Goodbye(reason) if not (self._stream and self._stream.asked_for_policy):
                just_banned = reason == "banned" and self._welcome
                code = _JUST_BANNED if just_banned else _DISCONNECTS.get(reason, _LOGGED_OUT)
                yield notices.alert(event.detail)  # Nitro does nothing about the code.
                yield hotel.Disconnect(code)
            case core.Ping() if self._listening:
                yield hotel.Ping()
            case core.Rooms(rooms):
                self._navigator.public = rooms
            case building.BuiltRooms():
                self._navigator.built = event
                yield from self._navigator.answer_search()
            case core.Refused(building.BrowseBuilt.type, _, detail):
                yield from self._navigator.answer_search()
                yield from self._say(detail)
            case core.Refused(core.Join.type, reason, detail):
                yield from self._turned_away(reason, detail)
            case core.Entered():
                yield from self._entered(event)
            case core.Left():
                self._visit = None
                yield from [hotel.Out()] * self._listening
                yield from self._say(notices.words_for(event))
            case lobby.Told() | lobby.Notice() | moderation.Muted() if not self._listening:
                self._unheard.append(event)
            case lobby.Notice("warning" | "muted") | moderation.Muted():
                self._warned |= isinstance(event, lobby.Notice) and event.reason == "warning"
                yield from self._alert(event.detail)
            case lobby.Notice("friend_request", detail):  # Any stranger can cause one.
                yield notices.bubble(detail)
            case routes.Outage() if self._listening and (event.lobby or event.room):
                missing = "Your room" if event.room else "The lobby"
                yield notices.bubble(f"{missing} is out of reach. Reconnecting…")
            case lobby.Told():
                yield from self._told(event)
            case _:
                yield from self._visit.translate(event) if self._visit else ()
                yield from self._say(notices.words_for(event))

    def _say(self, text: str) -> Iterator[Event]:
        """As a whisper in a room, and as an alert outside one."""
        if text and self._visit and self._visit.shown:
            yield from self._visit.whisper(text)
        else:
            yield from self._alert(text)

    def _alert(self, text: str) -> Iterator[Event]:
        """Not twice running: a search is two commands, and a mute two events."""
        if text and self._listening and text != self._alerted:
            self._alerted = text
            yield notices.alert(text)

    def _told(self, told: lobby.Told) -> Iterator[Event]:
        """Never as an alert, or strangers could fill the screen with windows."""
        assert self._welcome
        own = told.to and told.sender == self._welcome.name
        line = f"To {told.to}: {told.text}" if own else f"{told.sender}: {told.text}"
        if not (self._visit and self._visit.shown):
            yield notices.bubble(line)
        elif not own and (seat := self._visit.seat_of(told.sender)):
            yield from self._visit.whisper(told.text, seat)
        else:
            yield from self._visit.whisper(line)

    def _entered(self, entered: core.Entered) -> Iterator[Event]:
        """They may not have asked: the lobby seats teams, and a seat is held after a drop."""
        assert self._welcome
        asked, old = entered.room == self._asked_for, self._visit and self._visit.entered
        if old and (old.room, old.seat) == (entered.room, entered.seat) and not asked:
            return  # Another node has brought the room back, and its scene follows.
        self._visit = None
        if entered.game == GAME:
            self._visit = Visit(entered, self._welcome.player, self._sprites)
            yield from (
                self._visit.admit() if asked else [hotel.GoTo(entered.room)] * self._listening
            )
        elif asked:
            yield hotel.TurnedAway(_CLOSED, "")
            yield notices.alert("That room is another game's, which this client cannot show.")
            self._command(core.Leave())
        else:
            yield from [hotel.Out()] * self._listening
        self._asked_for = None

    def _turned_away(self, reason: str, detail: str) -> Iterator[Event]:
        """The client has already thrown away the room that it was in."""
        visit, asked_for, self._asked_for = self._visit, self._asked_for, None
        if visit and visit.entered.room == asked_for and reason in _STILL_THERE:
            yield from visit.admit()  # It is there already, and may not have the room's key.
        elif visit and visit.entered.arranged:  # A slip must not count as walking out.
            yield hotel.GoTo(visit.entered.room)
            yield notices.alert(detail)
        else:
            if reason == "no_room" and self._gave_key:  # A wrong key looks like no room.
                yield from (hotel.Error(_WRONG_PASSWORD), hotel.Out())
            elif reason == "room_full":
                yield hotel.TurnedAway(_FULL, detail)
            else:  # Nitro does not show this packet's detail.
                yield from (hotel.TurnedAway(_CLOSED, detail), notices.alert(detail))
            if visit:
                self._command(core.Leave())


def _in_room(visit: Visit, packet: Command) -> Command | None:
    match packet:
        case commands.Walk(x, y) | commands.Look(x, y) if 0 <= min(x, y) <= max(x, y) < 256:
            return (messages.Walk if isinstance(packet, commands.Walk) else messages.Face)(x, y)
        case commands.Express() | commands.Dance() | commands.Posture():
            return gestures.asked_for(packet)
        case commands.Say(text) | commands.Shout(text):
            visit.shouting = isinstance(packet, commands.Shout)
            return core.Say(text)
        case commands.Whisper(text):
            return visit.tell(text)
        case commands.Use(item, param):
            return visit.use(item, param)
        case commands.SetKit(item, _, figure) if item > 0:
            return workshop_messages.SetKit(item, spelling.figure(figure))
    return None
