"""The form that asks who is playing."""

import urwid

from gamed.terminal.drawing import ACCENT, BAR, CHOSEN, FAINT, WARNING
from gamed.terminal.link import Ended
from gamed.terminal.session import Session

_ADVICE = "A name is enough to play as a guest. If you have a password or a ticket, give it."


class Door:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._fields = [urwid.Edit(wrap="clip", mask=mask) for mask in (None, "*", None)]
        self._form = urwid.Pile(
            urwid.Columns([(10, urwid.Text(label)), urwid.AttrMap(field, BAR, CHOSEN)])
            for label, field in zip(("Name", "Password", "Ticket"), self._fields, strict=True)
        )

    def open(self) -> None:
        """Whoever was logged out comes back with one key."""
        for field, text in zip(self._fields, (self._session.name, "", ""), strict=True):
            field.set_edit_text(text)
            field.set_edit_pos(len(text))
        self._form.focus_position = 0

    def widget(self) -> urwid.Widget:
        state = self._session.state
        status = (WARNING, state.detail) if isinstance(state, Ended) else (FAINT, "Logging in…")
        texts = [urwid.Text((ACCENT, "Who is playing?")), urwid.Text((FAINT, _ADVICE))]
        gap = urwid.Divider()
        pile = urwid.Pile([*texts, gap, self._form, gap, urwid.Text(status)])
        return urwid.Filler(urwid.Padding(pile, "center", 46))

    def key_pressed(self, key: str) -> None:
        name, password, ticket = (field.edit_text for field in self._fields)
        if key in ("tab", "shift tab"):
            step = 1 if key == "tab" else -1
            self._form.focus_position = (self._form.focus_position + step) % len(self._fields)
        elif key != "enter":
            self._form.keypress((46,), key)
        elif self._session.state and (name.strip() or ticket.strip()):
            self._session.log_in(name.strip(), password, ticket.strip())
