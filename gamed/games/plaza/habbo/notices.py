"""Words for a Habbo client's user, where it has no packet for an event."""

from html import escape

from gamed.games.plaza import messages
from protocols import lobby
from protocols import messages as core
from protocols.habbo import hotel
from protocols.vocabulary import Event

_PLAIN_TO_SEE = {"unreachable", "frozen"}  # Why a click leads nowhere.


def words_for(event: Event) -> str:
    """Empty if it needs none."""
    match event:
        case core.Refused(messages.Walk.type, reason) if reason in _PLAIN_TO_SEE:
            return ""
        case core.Left(reason="left"):
            return ""
        case core.Refused() | core.Left() | core.Goodbye() | lobby.Notice():
            return event.detail
        case core.Achieved(title=title, level=level, promoted=True):
            return f"{title}, level {level}!"
        case core.Paused():
            return "The server has restarted. The match goes on in a moment."
    return ""


def alert(text: str) -> Event:
    """A window that stays until it is closed. Nitro shows its text as HTML."""
    return hotel.Alert(escape(text, quote=False))


def bubble(text: str) -> Event:
    """A note at the edge of the screen that goes by itself. This too is HTML."""
    values = {"display": "BUBBLE", "message": escape(text, quote=False)}
    return hotel.Notification("gamed", [hotel.Parameter(*value) for value in values.items()])
