"""The lines of chat and news, and whom the player can write to."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from gamed.terminal.drawing import ACCENT, BOLD, FAINT, WARNING, ink, width_of
from gamed.terminal.view import Markup
from protocols import chat
from protocols.accounts import Renamed
from protocols.friends import Untold
from protocols.lobby import Notice, Tell, Told
from protocols.matches import Resigned
from protocols.messages import (
    Aborted,
    Achieved,
    Capacity,
    Finished,
    Left,
    Refused,
    Said,
    Say,
    Stakes,
    Welcome,
)
from protocols.moderation import Staff
from protocols.vocabulary import Command

LINES_KEPT = 200

_PRIVATE = ink("h176")
# A name is only text, so none can look like this, with colours or without.
_BADGE = ink("h16,bold,underline", "h114", "standout")


@dataclass(frozen=True)
class Line:
    """Somebody's words, or with no `name` a piece of news. `private` ones have their own ids."""

    text: Markup
    name: str = ""
    tag: Markup = ""
    id: int = 0
    private: bool = False

    @property
    def identity(self) -> Hashable:
        return self.id and (self.id, self.private)


@dataclass(frozen=True)
class Channel:
    label: str
    command: Callable[[str], Command]


LOBBY = Channel("Lobby", lambda text: chat.Post(chat.LOBBY, text))
ROOM = Channel("Room", Say)
SIDE = Channel("Your side", lambda text: Say(text, team=True))
TEAM = Channel("Your team", lambda text: Tell("", text))


def private(name: str) -> Channel:
    return Channel(f"To {name}", lambda text: Tell(name, text))


class Chat:
    """The lobby's lines are kept apart, so that a crowd cannot push the player's own news away."""

    def __init__(self) -> None:
        self.lines: deque[Line] = deque(maxlen=LINES_KEPT)
        self.lobby: list[Line] = []
        self.correspondent = ""
        self._roles: dict[str, str] = {}
        self._latest_match = self._repeats = 0

    def badged(self, name: str, columns: int = 0) -> Markup:
        """A person's name with their role, if they have one, padded to that width."""
        badge = f" {self._roles[name]} " if name in self._roles else ""
        name += " " * bool(badge)
        padding = " " * max(bool(columns), columns - width_of(name + badge))
        return [name, (_BADGE, badge), padding]

    def shown(self, line: Line) -> Markup:
        return (
            [line.tag, (BOLD, [self.badged(line.name), ": "]), line.text]
            if line.name
            else line.text
        )

    def note(self, text: str) -> None:
        self._add_news([(ACCENT, "» "), text])

    def hear(self, event: object, own_name: str) -> None:
        match event:
            case Said(_, name, text, team):
                self.lines.append(Line(text, name, (FAINT, "[side] " * team), event.line))
            case Told(sender, to, text):
                if to:
                    self.correspondent = to if sender == own_name else sender
                tag = f"[to {'you' if to == own_name else to}] " if to else "[team] "
                self.lines.append(Line(text, sender, (_PRIVATE, tag), event.line, bool(to)))
            case chat.ChatLines():
                self._update_lobby(event)
            case chat.Unsaid(lines):
                self._remove({(line, False) for line in lines})
            case Untold(line):
                self._remove({(line, True)})
            case Welcome():
                self._roles = {}
            case Staff(members):
                self._roles = {member.name: member.role for member in members}
            case chat.Reported():
                self.note("Your report has gone to the moderators.")
            case Renamed(name):
                self.note(f"You are now called {name}.")
            case Resigned(names):
                self.note(f"{', '.join(names)} resigned.")
            case Refused(detail=detail):
                self._add_news((WARNING, f"! {detail}"))
            case Notice(detail=detail):
                self.note(detail)
            case Capacity(full):
                self.note("The server is full: no new rooms." if full else "The server has room.")
            case Left(reason, detail) if reason != "left":
                self.note(detail)
            case Stakes(rated=True):
                self.note("This match is rated.")
            case Achieved(title=title, level=level, promoted=True):
                self.note(f"Achievement: {title}, level {level}.")
            case Aborted(detail):
                self.note(f"Aborted, and unrated. {detail}")
            case Finished(match, ratings) if match != self._latest_match:
                self._latest_match = match
                for own in (rating for rating in ratings if rating.name == own_name):
                    self.note(f"Your rating is now {own.rating} ({own.change:+}).")

    def _update_lobby(self, news: chat.ChatLines) -> None:
        lines = {} if news.whole else {line.id: line for line in self.lobby}
        lines |= {line.id: Line(line.text, line.name, id=line.id) for line in news.lines}
        self.lobby = [lines[id] for id in sorted(lines.keys() - news.removed)][-LINES_KEPT:]

    def _remove(self, identities: set[Hashable]) -> None:
        self.lines = deque(
            (one for one in self.lines if one.identity not in identities), LINES_KEPT
        )

    def _add_news(self, line: Markup) -> None:
        """Repeats are counted, so that a held key or a looping rule cannot push the chat away."""
        if self.lines and self.lines[-1] == _counted(line, self._repeats):
            self.lines.pop()
            self._repeats += 1
        else:
            self._repeats = 1
        self.lines.append(_counted(line, self._repeats))


def _counted(line: Markup, times: int) -> Line:
    return Line([line, (FAINT, f" ({times} times)" * (times > 1))])
