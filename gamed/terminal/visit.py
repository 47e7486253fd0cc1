"""A stay in a room: what the core says of it, and the game's view."""

from collections.abc import Callable

import urwid

from gamed.terminal.drawing import centred
from gamed.terminal.view import GameView
from protocols.building import Deed
from protocols.lobby import Hosted
from protocols.matches import Concession, Consequence, InFixture, Prospects
from protocols.messages import Entered, Finished, Paused, Resumed, Roster, Stakes
from protocols.vocabulary import Command, Event

_NO_PROSPECTS = Prospects(Consequence.NOTHING, Concession.NONE, 0, [], None)


class NoView(GameView):
    playable = False

    def event_received(self, event: Event) -> None:
        pass

    def draw(self, columns: int, rows: int) -> urwid.Widget:
        return centred("Sorry, this game cannot be shown in a terminal.\nYou can still chat here.")


class Visit:
    """It is the view's `Stage`."""

    def __init__(
        self,
        entered: Entered,
        view: type[GameView],
        seconds: Callable[[], float],
        send: Callable[[Command], None],
        note: Callable[[str], None],
    ) -> None:
        self.entered = entered
        self.seat, self.name, self.key = entered.seat, entered.name, entered.key
        self.roster = Roster([], 0)
        self.hosted = Hosted([], [])
        self.rated = False
        self.allows_rematch = entered.arranged
        self.prospects = _NO_PROSPECTS
        self.finished: Finished | None = None
        self.paused: Paused | None = None
        self._seconds, self._send, self._note = seconds, send, note
        self._paused_at = self._time_lost = self._prospects_at = 0.0
        self.view = view(self)

    @property
    def prospects_age(self) -> float:
        return self.now() - self._prospects_at

    def name_of(self, seat: int) -> str:
        return next((one.name for one in self.roster.occupants if one.seat == seat), "Someone")

    def now(self) -> float:
        return (self._paused_at if self.paused else self._seconds()) - self._time_lost

    def send(self, command: Command) -> None:
        self._send(command)

    def note(self, text: str) -> None:
        self._note(text)

    def hear(self, event: Event) -> None:
        match event:
            case Roster():
                self.roster = event
            case Deed():
                self.name, self.key = event.name, event.key
            case InFixture():
                self.allows_rematch = False
            case Stakes():
                self.rated, self.finished = event.rated, None
                self.prospects = _NO_PROSPECTS
            case Finished():
                self.rated, self.finished = False, event
                self.prospects = _NO_PROSPECTS
            case Prospects():
                self.prospects, self._prospects_at = event, self.now()
            case Hosted():
                self.hosted = event
            case Paused():
                self._paused_at = self._paused_at if self.paused else self._seconds()
                self.paused = event
            case Resumed() if self.paused:
                self._time_lost += self._seconds() - self._paused_at
                self.paused = None
        self.view.event_received(event)
