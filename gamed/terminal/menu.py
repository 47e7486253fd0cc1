"""Lists to choose from, which follow the server while they are on show."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import urwid

from gamed.terminal.chat import Channel
from gamed.terminal.drawing import ACCENT, CHOSEN, FAINT
from gamed.terminal.view import Markup
from protocols.vocabulary import Command


@dataclass(frozen=True)
class Submenu:
    """A list in a box. Opening it sends its `request`, whose answer its rows then show."""

    title: str
    rows: Callable[[], list["Row"]]
    request: Command | None = None


@dataclass(frozen=True)
class Question:
    """Asks for a line of text. The answer may lead to a list."""

    label: str
    answered: Callable[[str], Submenu | None]


Action = Command | Submenu | Question | Channel | Callable[[], None]


@dataclass(frozen=True)
class Row:
    """With no action it is only text. `identity` keeps the cursor on a row whose label changes."""

    label: Markup
    action: Action | None = None
    identity: Hashable = None
    wraps: bool = False

    @property
    def key(self) -> Hashable:
        return self.identity or str(self.label)


def heading(text: str) -> Row:
    return Row((ACCENT, text))


def remark(text: str) -> Row:
    return Row((FAINT, f"  {text}"))


class Menu:
    def __init__(self, rows: Callable[[], list[Row]], act: Callable[[Action], None]) -> None:
        self.rows: list[Row] = []
        self._source = rows
        self._act = act
        self._walker = urwid.SimpleFocusListWalker[Any]([])
        self._list = urwid.ListBox(self._walker)
        self._looks: list[object] = []

    def widget(self) -> urwid.Widget:
        place = self._walker.focus or 0
        chosen = self.rows[place].key if self.rows and self.rows[place].action else None
        self.rows = self._source()
        looks: list[object] = [(row.label, bool(row.action)) for row in self.rows]
        if looks != self._looks:
            self._looks = looks
            self._walker[:] = [self._line(*numbered) for numbered in enumerate(self.rows)]
        choices = [number for number, row in enumerate(self.rows) if row.action]
        same = [number for number in choices if self.rows[number].key == chosen]
        if choices:  # Home and the like may have left the cursor on a heading.
            self._walker.set_focus(min(same or choices, key=lambda number: abs(number - place)))
            if self._walker.focus == choices[0]:  # The text above it says what it is about.
                self._list.set_focus_valign("bottom")
        return self._list

    def _line(self, number: int, row: Row) -> urwid.Widget:
        if not row.action:
            return urwid.Text(row.label or " ")
        wrap: Any = "space" if row.wraps else "ellipsis"
        button = _Button(row.label, lambda _: self._choose(number), wrap=wrap)
        return urwid.AttrMap(button, None, CHOSEN)

    def _choose(self, number: int) -> None:
        if action := self.rows[number].action:
            self._act(action)


class _Button(urwid.Button):
    button_left = button_right = urwid.Text("")
