"""What is around the lobby or the game: the header, the chat and the keys."""

from collections.abc import Iterable, Sequence

import urwid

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
    visit = session.visit
    if isinstance(session.state, Dropped):
        text = f"Reconnecting… {session.state.detail}"
    elif visit and visit.paused:
        missing = ", ".join(visit.paused.missing)
        text = f"Paused, waiting for {missing}." if missing else "Paused. It goes on in a moment."
    elif text := headline(session):
        text = f"Esc: {text}"
    else:
        return urwid.AttrMap(urwid.Divider("─"), FAINT)
    return urwid.AttrMap(urwid.Text(f" {text}", wrap="ellipsis"), ALERT)


def latest(lines: Sequence[Markup], rows: int) -> urwid.Widget:
    texts = [urwid.Text(line) for line in list(lines)[-rows:]] or [urwid.Text("")]
    box = urwid.ListBox(urwid.SimpleListWalker(texts))
    box.set_focus(len(texts) - 1)
    box.set_focus_valign("bottom")
    return box


def tabs(titles: Iterable[str], chosen: int) -> urwid.Widget:
    markup: list[Markup] = [
        (CHOSEN if number == chosen else None, f" {number + 1} {title} ")
        for number, title in enumerate(titles)
    ]
    return urwid.Text(markup, wrap="clip")


def hints(keys: Sequence[tuple[str, str]], columns: int, kept: int = 0) -> urwid.Widget:
    """Those that do not fit are left out, from before the last that are `kept`."""
    shown = list(keys)
    while len(shown) > kept and width_of("  ".join(map(" ".join, shown))) > columns:
        del shown[-kept - 1]
    markup: list[Markup] = [[(ACCENT, key), f" {meaning}  "] for key, meaning in shown]
    return urwid.Text(markup or "", wrap="clip")
