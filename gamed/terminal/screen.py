"""The whole screen, and where each key goes."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

import urwid

from gamed.terminal import bars, chat
from gamed.terminal.door import Door
from gamed.terminal.drawing import centred, key_table
from gamed.terminal.link import Dropped, Ended, News
from gamed.terminal.menu import Action, Menu, Question, Row, Submenu
from gamed.terminal.offers import offers, room_rows, team_rows
from gamed.terminal.pages import PAGES
from gamed.terminal.people import line_row
from gamed.terminal.prompt import Prompt
from gamed.terminal.session import Session
from gamed.terminal.social import friends, messages_row
from gamed.terminal.tournaments import tournament_rows
from gamed.terminal.view import Markup
from protocols.accounts import Rename
from protocols.building import BrowseBuilt
from protocols.messages import Entered, Left
from protocols.vocabulary import Command

LEAST_COLUMNS, LEAST_ROWS = 40, 10
DIALOG_COLUMNS = 72

_CHAT_PAGE = list(PAGES).index("Chat")
_HELP = [
    ("Esc", "Open or close the menu: requests, friends, leaving."),
    ("Enter", "In a room, chat; Tab then changes who hears it."),
    ("/", "In the lobby, chat, or answer a message."),
    ("Ctrl-C", "Quit. A seat is held for a while."),
]


class Screen(urwid.Widget):
    """It is laid out afresh from the session at each drawing."""

    no_cache: ClassVar[list[str]] = ["render"]
    _sizing = frozenset([urwid.Sizing.BOX])
    _selectable = True

    def __init__(self, session: Session, server: str) -> None:
        super().__init__()
        self._session = session
        self._server = server
        self._door = Door(session)
        self._pages = [Menu(partial(page, session), self._act) for page in PAGES.values()]
        self._page = 0
        self._dialog: tuple[str, Menu] | None = None
        self._prompt: Prompt | None = None

    def hear(self, news: News) -> None:
        if isinstance(news, Entered | Left | Ended):
            self._dialog = None
        if isinstance(news, Ended):
            self._prompt = None
            self._door.open()

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        return urwid.CompositeCanvas(self._layout(*size).render(size, focus=True))

    def keypress(self, size: Any, key: str) -> str | None:
        if key == "ctrl l":
            return key  # urwid draws everything again.
        if self._at_door:
            self._door.key_pressed(key)
        elif self._prompt:
            self._type(self._prompt, key, size[0])
        elif key == "esc" and self._dialog:
            self._dialog = None
        elif key == "esc":
            self._act(Submenu("Menu", self._main_menu))
        elif key == "f1":
            self._act(Submenu("Help", self._help))
        elif (visit := self._session.visit) and not self._dialog:
            if key == "enter":
                self._write(self._channels())
            else:
                visit.view.key_pressed(key)
        elif self._layout(*size).keypress(size, key) and not self._dialog:
            self._browse(key)
        return None

    @property
    def _at_door(self) -> bool:
        return self._session.state is None or isinstance(self._session.state, Ended)

    def _layout(self, columns: int, rows: int) -> urwid.Widget:
        session = self._session
        if columns < LEAST_COLUMNS or rows < LEAST_ROWS:
            return urwid.WidgetDisable(centred("Make the window larger."))
        if self._at_door:
            keys = [("Enter", "log in"), ("Tab", "next field"), ("Ctrl-C", "quit")]
            return urwid.Pile([self._door.widget(), ("pack", bars.hints(keys, columns))])
        chat_rows = max(1, min(8, (rows - 12) // 4))
        body = self._body(columns, rows - chat_rows - 3)
        last = self._prompt.edit if self._prompt else bars.hints(self._keys(), columns, kept=3)
        parts: list[Any] = [
            ("pack", bars.header(session, self._server)),
            body,
            ("pack", self._above_prompt(columns) or bars.banner(session)),
            (chat_rows, urwid.WidgetDisable(bars.latest(session.chat, chat_rows))),
            ("pack", last),
        ]
        return urwid.Pile(parts, focus_item=4 if self._prompt else 1)

    def _body(self, columns: int, rows: int) -> urwid.Widget:
        if visit := self._session.visit:
            body = visit.view.draw(columns, rows)
        else:
            tabs = urwid.Pile([bars.tabs(self._titles(), self._page, columns - 1), urwid.Divider()])
            body = urwid.Padding(urwid.Frame(self._pages[self._page].widget(), tabs), left=1)
        if not self._dialog:
            return body
        title, menu = self._dialog
        box = urwid.LineBox(urwid.Padding(menu.widget(), left=1, right=1), title)
        texts = [urwid.Text(row.label) for row in menu.rows]
        widest = max([30, len(title), *(text.pack()[0] for text in texts)])
        width = min(columns, DIALOG_COLUMNS + 4, widest + 8)
        spaces = [width - (8 if row.wraps else 4) for row in menu.rows]
        needed = sum(text.rows((space,)) for text, space in zip(texts, spaces, strict=True))
        height = min(rows, 2 + max(1, needed))
        return urwid.Overlay(box, body, "center", width, "middle", height)

    def _titles(self) -> list[str]:
        waiting = len(self._session.friends.asking) + self._session.mail.unread
        return [f"{one} ({waiting})" if waiting and one == "Friends" else one for one in PAGES]

    def _above_prompt(self, columns: int) -> urwid.Widget | None:
        if not self._prompt:
            return None
        others = [("Tab", question.label) for question in self._prompt.questions[1:2]]
        return bars.hints([("Enter", "send"), ("Esc", "cancel"), *others], columns)

    def _keys(self) -> Sequence[tuple[str, str]]:
        if self._dialog:
            return [("↑↓", "move"), ("Enter", "choose"), ("Esc", "close")]
        last = [("Esc", "menu"), ("F1", "help")]
        if visit := self._session.visit:
            return [*visit.view.keys(), ("Enter", "chat"), *last]
        return [("←→", "page"), ("↑↓", "move"), ("/", "chat"), ("Enter", "choose"), *last]

    def _act(self, action: Action) -> None:
        self._dialog = None
        match action:
            case Command():
                self._session.send(action)
            case Submenu(title, rows, request):
                if request:
                    self._session.send(request)
                self._dialog = title, Menu(rows, self._act)
            case Question():
                self._prompt = Prompt([action])
            case chat.Channel():
                self._write([action])
            case _:
                action()

    def _type(self, prompt: Prompt, key: str, columns: int) -> None:
        if key == "enter" and isinstance(self._session.state, Dropped):
            self._session.chat.note("That was not sent, as the connection is down.")
            return
        if key in ("enter", "esc"):
            self._prompt = None
        if key != "enter":
            prompt.key_pressed(key, columns)
        elif sequel := prompt.answer():
            self._act(sequel)

    def _browse(self, key: str) -> None:
        turns = {"left": -1, "shift tab": -1, "right": 1, "tab": 1}
        turns |= {str(page + 1): page - self._page for page in range(len(PAGES))}
        if key in turns:
            self._page = (self._page + turns[key]) % len(PAGES)
            if list(PAGES)[self._page] == "Built rooms":  # The server does not keep these fresh.
                self._session.send(BrowseBuilt())
        elif key == "/":
            self._write(self._channels())

    def _channels(self) -> list[chat.Channel]:
        session, channels = self._session, []
        if session.visit:
            channels += [chat.ROOM, chat.SIDE] if session.visit.seat else [chat.ROOM]
        if name := session.chat.correspondent:
            channels.append(chat.private(name))
        channels += [chat.TEAM] * bool(session.situation.team)
        if not session.visit:
            channels.insert(0 if self._page == _CHAT_PAGE else len(channels), chat.LOBBY)
        return channels

    def _write(self, channels: Sequence[chat.Channel]) -> None:
        def say(channel: chat.Channel, text: str) -> None:
            if text:
                self._session.send(channel.command(text))
                if channel is chat.LOBBY:
                    self._page = _CHAT_PAGE

        self._prompt = Prompt([Question(one.label, partial(say, one)) for one in channels])

    def _main_menu(self) -> list[Row]:
        session = self._session
        rows = offers(session) + (room_rows(session, session.visit) if session.visit else [])
        if session.situation.team:
            rows.append(Row("Your team", Submenu("Team", partial(team_rows, session))))
        return [
            *rows,
            Row("Friends", Submenu("Friends", partial(friends, session))),
            messages_row(session),
            *tournament_rows(session),
            Row("Earlier chat", Submenu("Chat, latest first", self._history)),
            Row("Change your name", Question("Your new name", self._rename)),
            Row("Help", Submenu("Help", self._help)),
            Row("Quit", _quit),
        ]

    def _history(self) -> list[Row]:
        lines = reversed(self._session.chat.lines)
        return [line_row(self._session, line) for line in lines] or [Row("Nothing yet.")]

    def _rename(self, name: str) -> None:
        if name:
            self._session.send(Rename(name))

    def _help(self) -> list[Row]:
        visit = self._session.visit
        paragraphs: list[Markup] = [*visit.view.help(), ""] if visit else []
        return [Row(paragraph) for paragraph in paragraphs + key_table(_HELP)]


def _quit() -> None:
    raise urwid.ExitMainLoop
