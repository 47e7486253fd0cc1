"""The far end of a room's audience: it decodes what it is sent, as a client would."""

from zope.interface import implementer

from gamed.rooms.seams import IViewer
from protocols import messages
from protocols.refusal import Refusal
from protocols.vocabulary import FIRST_GAME_TYPE, Event, Packet, Vocabulary, type_of


@implementer(IViewer)
class Inbox:
    """A viewer who is never behind. `events` are the game's, and `core_events` all the others."""

    congested = False
    lane = None

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.events: list[Event] = []
        self.core_events: list[Event] = []
        self.refusal: Refusal | None = None
        self._vocabulary = vocabulary

    def send(self, packet: Packet) -> None:
        event = decoded(self._vocabulary, packet.payload)
        (self.events if event.type >= FIRST_GAME_TYPE else self.core_events).append(event)

    def hear(self, speaker: int, packet: Packet) -> None:
        self.send(packet)

    def refused(self, command: int, reason: str, detail: str) -> None:
        self.refusal = Refusal(reason, detail)

    def evicted(self, reason: str, detail: str) -> None:
        pass  # Only a fault closes the room, and that is raised.


def decoded(vocabulary: Vocabulary, payload: bytes) -> Event:
    """An event of the game's or of the core's."""
    number = type_of(payload)
    event = (vocabulary if number >= FIRST_GAME_TYPE else messages.VOCABULARY).decode_event(payload)
    assert event, (
        f"The game sent an event of type {number:#06x}, which no client could read. Give it a type"
        f" from {FIRST_GAME_TYPE:#06x}, and define it above `VOCABULARY = Vocabulary(globals())`."
    )
    return event
