"""What is around the lobby or the game: the header, the chat and the keys."""

from collections.abc import Sequence

import urwid

from gamed.terminal.chat import Chat
from gamed.terminal.drawing import ACCENT, ALERT, BAR, CHOSEN, FAINT, width_of
from gamed.terminal.link import Dropped
from gamed.terminal.offers import headline
from gamed.terminal.session import Session
from gamed.terminal.view import Markup


def header(session: Session, server: str) -> urwid.Widget:
    place, visit = "Lobby", session.visit
    if visit:
        title = session.title_of(visit.entered.game)
        place = visit.name if title in visit.name else f"{title}: {visit.name}"
        place += " (watching)" * (not visit.seat) + " (rated)" * visit.rated
    left = urwid.Text([(CHOSEN, " gamed "), f" {place}"], wrap="ellipsis")
    right = urwid.Text(f"{session.name} at {server} ", "right", "ellipsis")
    return urwid.AttrMap(urwid.Columns([("weight", 5, left), ("weight", 4, right)], 1), BAR)


def banner(session: Session) -> urwid.Widget:
    """With nothing to say it is the rule above the chat, so that the game never moves."""
    visit, outage = session.visit, session.link.outage
    if isinstance(session.state, Dropped):
        text = f"Reconnecting… {session.state.detail}"
    elif outage.room:
        missing = "Your room and the lobby are" if outage.lobby else "Your room is"
        text = f"Reconnecting… {missing} out of reach."
    elif visit and visit.paused:
        missing = ", ".join(visit.paused.missing)
        text = f"Paused, waiting for {missing}." if missing else "Paused. It goes on in a moment."
    elif outage.lobby:
        text = "Reconnecting… The lobby is out of reach." + " Play goes on." * bool(visit)
    elif text := headline(session):
        text = f"Esc: {text}"
    elif not (text := session.notices.mute):
        return urwid.AttrMap(urwid.Divider("─"), FAINT)
    return urwid.AttrMap(urwid.Text(f" {text}", wrap="ellipsis"), ALERT)


def latest(chat: Chat, rows: int) -> urwid.Widget:
    texts = [urwid.Text(chat.shown(line)) for line in list(chat.lines)[-rows:]] or [urwid.Text("")]
    box = urwid.ListBox(urwid.SimpleListWalker(texts))
    box.set_focus(len(texts) - 1)
    box.set_focus_valign("bottom")
    return box


def tabs(titles: Sequence[str], chosen: int, columns: int) -> urwid.Widget:
    """Where they do not all fit, only the chosen one has its title."""
    labels = [f" {number} {title} " for number, title in enumerate(titles, 1)]
    if width_of("".join(labels)) > columns:
        labels = [label if n == chosen else f" {n + 1} " for n, label in enumerate(labels)]
    markup: list[Markup] = [(CHOSEN if n == chosen else None, one) for n, one in enumerate(labels)]
    return urwid.Text(markup, wrap="clip")


def hints(keys: Sequence[tuple[str, str]], columns: int, kept: int = 0) -> urwid.Widget:
    """Those that do not fit are left out, from before the last that are `kept`."""
    shown = list(keys)
    while len(shown) > kept and width_of("  ".join(map(" ".join, shown))) > columns:
        del shown[-kept - 1]
    markup: list[Markup] = [[(ACCENT, key), f" {meaning}  "] for key, meaning in shown]
    return urwid.Text(markup or "", wrap="clip")
