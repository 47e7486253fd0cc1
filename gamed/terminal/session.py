"""All that the server has told this player, and what follows from it by itself."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from gamed.game import IGame
from gamed.terminal.chat import Chat
from gamed.terminal.entries import Entries
from gamed.terminal.keyring import Keyring
from gamed.terminal.link import Dropped, Ended, Link, News
from gamed.terminal.mailbox import Mailbox
from gamed.terminal.notices import Notices
from gamed.terminal.view import GameView
from gamed.terminal.visit import NoView, Visit
from protocols import friends, lobby, matches
from protocols.accounts import RECOVERY_PREFIX, AskRecoveryCode, Renamed
from protocols.building import BrowseBuilt, BuiltRooms
from protocols.chat import LOBBY, FollowChat
from protocols.client import Client
from protocols.messages import (
    Account,
    BrowseGames,
    Entered,
    Games,
    Hello,
    Join,
    Left,
    Refused,
    Rooms,
    Welcome,
)
from protocols.refusal import Refusal
from protocols.routes import Outage
from protocols.vocabulary import Event


class Session:
    def __init__(
        self,
        clock: Any,
        dial: Callable[[], Awaitable[Client]],
        games: Mapping[str, IGame],
        keyring: Keyring,
    ) -> None:
        self.games = self._installed = games  # Until the server has said which are on.
        self.changed: Callable[[News], None] = lambda news: None
        self.link = Link(clock, dial, self._hear)
        self.send = self.link.send
        self.chat = Chat()
        self.mail = Mailbox(0, self.send)
        self.notices = Notices(clock.seconds, self.send)
        self.entries = Entries(clock.seconds, self.send)
        self.name = ""
        self.state: Welcome | Dropped | Ended | None = Ended("new", "")  # None while logging in.
        self.visit: Visit | None = None
        self.blocked: list[str] = []
        self.friends = friends.Friends([], [], [])
        self.found: list[friends.FoundPlayer] | None = []  # None while searching.
        self.rooms = Rooms([])
        self.built = BuiltRooms(0, False, [], [], [])
        self.people = lobby.People(0, False, [])
        self.teams = {formed: lobby.Teams(formed, "", 0, False, []) for formed in (False, True)}
        self.situation = lobby.Situation(None, "", None, [])
        self.queue_count: matches.QueueCount | None = None
        self.ready_check: matches.ReadyCheck | None = None
        self._clock = clock
        self._keyring = keyring
        self._key = ""
        self._situation_at = self._ready_check_at = 0.0
        self._wanted_seat: Join | None = None
        self._code_request: AskRecoveryCode | None = None

    def log_in(self, name: str, password: str = "", ticket: str = "") -> None:
        self._key = "" if password or ticket else self._keyring.key_of(name)
        self.name, self.state = name, None
        key = ticket or self._key
        self.notices.forget_code()
        self._code_request = AskRecoveryCode(password) if key.startswith(RECOVERY_PREFIX) else None
        if self._code_request:  # The login uses their code up.
            self.link.log_in(Hello(key=key, password=password))
        else:
            self.link.log_in(Hello(key=key) if key else Hello(name=name, password=password))

    def title_of(self, game: str) -> str:
        return self.games[game].title if game in self.games else game

    def view_of(self, game: str) -> type[GameView]:
        return (self.games[game].terminal_view() if game in self.games else None) or NoView

    def can_play(self, game: str) -> bool:
        return self.view_of(game).playable

    def follow_link(self, room: int, key: str) -> None:
        """A link does not say what the game is, so the room is watched first."""
        self._wanted_seat = Join(room, key)
        self.send(Join(room, key, spectate=True))

    def find(self, start: str) -> None:
        self.found = None
        self.send(friends.FindPlayers(start))

    @property
    def ready_check_age(self) -> float:
        return float(self._clock.seconds() - self._ready_check_at)

    @property
    def situation_age(self) -> float:
        return float(self._clock.seconds() - self._situation_at)

    def _hear(self, news: News) -> None:
        match news:
            case Dropped():
                self.state = news
            case Ended():
                self.state, self.visit = news, None
                if self._key and news.reason in ("bad_key", "logged_out", "deleted"):
                    self._keep_key("")
            case Welcome():
                self._welcomed(news)
            case Renamed():
                self._follow_name(news.name)
            case Entered():
                self._enter(news)
            case Left():
                self.visit = None
                self._browse()
            case Refused(command=Join.type):
                self._wanted_seat = None
            case Refused(command=friends.FindPlayers.type):
                self.found = []
            case friends.FoundPlayers():
                self.found = news.players
            case friends.Friends():
                self.friends = news
            case friends.FriendMoved(moved):
                known = self.friends.friends
                known[:] = [moved if one.player == moved.player else one for one in known]
            case Games(names):
                self.games = {name: game for name, game in self._installed.items() if name in names}
            case matches.QueueCount():
                self.queue_count = news
            case matches.ReadyCheck():
                if not (self.ready_check or news.answered):  # The banner is hidden while they type.
                    self.chat.note("A match is found. Say in the menu that you are ready.")
                self.ready_check, self._ready_check_at = news, self._clock.seconds()
            case matches.ReadyCheckOver() | Outage(lobby=True):
                self.ready_check = None
            case Account():
                self.blocked = news.blocked
            case Rooms():
                self.rooms = news
            case BuiltRooms():
                self.built = news
            case lobby.People():
                self.people = news
            case lobby.Teams():
                self.teams[news.formed] = news
            case lobby.Situation():
                self._situated(news)
        self.chat.hear(news, self.name)
        self.mail.hear(news)
        self.notices.hear(news)
        self.entries.hear(news)
        if self.visit and isinstance(news, Event):
            self.visit.hear(news)
        self.changed(news)

    def _welcomed(self, welcome: Welcome) -> None:
        if self.state is None and (key := welcome.key or self._key):
            self.name = welcome.name
            self._keep_key(key)
        self.state = welcome
        self._follow_name(welcome.name)
        self.mail = Mailbox(welcome.player, self.send)
        self.ready_check = self.queue_count = None
        if request := self._code_request:
            self._code_request = None
            self.send(request)
        self.send(matches.WantReadyChecks())
        self.send(BrowseGames())
        self.send(friends.BrowseFriends())
        self.send(friends.BrowseThreads())
        visit, self.visit = self.visit, None
        if not welcome.room:
            self._browse()
            if visit:  # No place is held for a spectator, nor a seat for ever.
                watching = not (visit.seat and visit.view.playable)
                self.send(Join(visit.entered.room, visit.key, watching))

    def _follow_name(self, name: str) -> None:
        old, self.name = self.name, name
        if self._key and name != old:
            self._keep_key(self._key)

    def _keep_key(self, key: str) -> None:
        self._key = key
        try:
            self._keyring.keep(self.name, key)
        except (OSError, Refusal) as error:
            self.chat.note(f"You will not be remembered: {error}")

    def _browse(self) -> None:
        self.send(FollowChat(LOBBY))
        self.send(lobby.BrowsePeople())
        self.send(BrowseBuilt())
        for formed in self.teams:
            self.send(lobby.BrowseTeams(formed))

    def _enter(self, entered: Entered) -> None:
        if not self.visit:
            self.send(FollowChat(LOBBY, follow=False))
        view = self.view_of(entered.game)
        self.visit = Visit(entered, view, self._clock.seconds, self.send, self.chat.note)
        wanted, self._wanted_seat = self._wanted_seat, None
        if wanted and wanted.room == entered.room and view.playable:
            self.send(wanted)
        elif entered.seat and not view.playable:  # Giving it up unasked could be a rated loss.
            self.chat.note("You still have a seat here. Log in with a browser to play, or leave.")

    def _situated(self, situation: lobby.Situation) -> None:
        """A team or a queue that was joined in a browser could lead to a seat."""
        self.situation, self._situation_at = situation, self._clock.seconds()
        if not situation.waiting:
            self.queue_count = None
        for place, way_out, noun in (
            (situation.waiting, lobby.Unqueue(), "queue"),
            (situation.team, lobby.Quit(), "team"),
        ):
            if place and not self.can_play(place.game):
                self.send(way_out)
                title = self.title_of(place.game)
                self.chat.note(f"You have left your {noun}: {title} needs a browser.")
