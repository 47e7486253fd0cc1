"""The lines of chat and news, and whom the player can write to."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from gamed.terminal.drawing import ACCENT, BOLD, FAINT, WARNING, ink
from gamed.terminal.view import Markup
from protocols.lobby import Notice, Tell, Told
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
)
from protocols.vocabulary import Command

LINES_KEPT = 200

_PRIVATE = ink("h176")


@dataclass(frozen=True)
class Channel:
    label: str
    command: Callable[[str], Command]


ROOM = Channel("Room", Say)
SIDE = Channel("Your side", lambda text: Say(text, team=True))
TEAM = Channel("Your team", lambda text: Tell("", text))


def private(name: str) -> Channel:
    return Channel(f"To {name}", lambda text: Tell(name, text))


class Chat:
    def __init__(self) -> None:
        self.lines: deque[Markup] = deque(maxlen=LINES_KEPT)
        self.correspondent = ""
        self._latest_match = self._repeats = 0

    def note(self, text: str) -> None:
        self._add_news([(ACCENT, "» "), text])

    def hear(self, event: object, own_name: str) -> None:
        match event:
            case Said(_, name, text, team):
                self.lines.append([(FAINT, "[side] " * team), (BOLD, f"{name}: "), text])
            case Told(sender, to, text):
                if to:
                    self.correspondent = to if sender == own_name else sender
                tag = f"[to {'you' if to == own_name else to}] " if to else "[team] "
                self.lines.append([(_PRIVATE, tag), (BOLD, f"{sender}: "), text])
            case Refused(detail=detail):
                self._add_news((WARNING, f"! {detail}"))
            case Notice(detail=detail):
                self.note(detail)
            case Capacity(full):
                self.note("The server is full: no new rooms." if full else "The server has room.")
            case Left(reason, detail) if reason != "left":
                self.note(detail)
            case Stakes(rated=True):
                self.note("This match is rated. Leaving it is a loss.")
            case Achieved(title=title, level=level, promoted=True):
                self.note(f"Achievement: {title}, level {level}.")
            case Aborted(detail):
                self.note(f"Aborted, and unrated. {detail}")
            case Finished(match, ratings) if match != self._latest_match:
                self._latest_match = match
                for own in (rating for rating in ratings if rating.name == own_name):
                    self.note(f"Your rating is now {own.rating} ({own.change:+}).")

    def _add_news(self, line: Markup) -> None:
        """Repeats are counted, so that a held key or a looping rule cannot push the chat away."""
        if self.lines and self.lines[-1] == _counted(line, self._repeats):
            self.lines.pop()
            self._repeats += 1
        else:
            self._repeats = 1
        self.lines.append(_counted(line, self._repeats))


def _counted(line: Markup, times: int) -> Markup:
    return [line, (FAINT, f" ({times} times)" * (times > 1))]
