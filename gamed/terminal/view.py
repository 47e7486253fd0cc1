"""What a game brings to the terminal client. `gamed.terminal.drawing` helps to draw it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Protocol

from protocols.vocabulary import Command, Event

if TYPE_CHECKING:  # The daemon imports this module, and has no use for urwid.
    import urwid

Markup = str | tuple[Hashable, "Markup"] | list["Markup"]  # As `urwid.Text` takes it.


class Stage(Protocol):
    """What the client lends a view."""

    @property
    def seat(self) -> int:
        """The player's, or 0 for a spectator."""

    def name_of(self, seat: int) -> str:
        """Whoever has that seat."""

    def now(self) -> float:
        """Seconds, on a clock that stands still while the room is paused."""

    def send(self, command: Command) -> None:
        """A refusal is shown to the player. While the connection is down, nothing is sent."""

    def note(self, text: str) -> None:
        """Adds a line to the chat, for this player alone."""


class GameView(ABC):
    """
    One stay in a room. The client keeps the header, the chat and the menu, and makes a new view
    at each entry, so also after a lost connection.
    """

    playable: ClassVar[bool] = True
    """If not, the client only watches: it takes no seat, and joins no team or queue."""

    presets: ClassVar[Mapping[str, Mapping[str, str]]] = {"Play bots": {}}
    """The lobby's ways to start against bots: room options, by label."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    @abstractmethod
    def event_received(self, event: Event) -> None:
        """Each of the game's events, and of the core's. All its text is safe to show."""

    @abstractmethod
    def draw(self, columns: int, rows: int) -> "urwid.Widget":
        """
        A box widget, for at least 40 x 6 and usually 80 x 18. It is asked for after keys and
        events, and four times a second besides, even before the game's first event.
        """

    def key_pressed(self, key: str) -> None:  # noqa: B027
        """By urwid's name for it. The client keeps `enter`, `esc` and `f1`."""

    def keys(self) -> Sequence[tuple[str, str]]:
        """The keys that matter now, each with a word or two, for the bottom line."""
        return ()

    def help(self) -> Sequence[Markup]:
        """Paragraphs on the rules, the keys and the symbols."""
        return ()
