"""Records a match as its replay's audience is sent it."""

from collections.abc import Callable, Iterable

from protocols.recording import Writer
from protocols.vocabulary import Event, Packet, encode

KEYFRAME_SECONDS = 10


class Recorder:
    """A recording that grows past `most_bytes` is given up."""

    def __init__(self, seconds: Callable[[], float], most_bytes: int) -> None:
        self.changed = False  # Since the last keyframe.
        self._seconds = seconds
        self._began = seconds()
        self._most_bytes = most_bytes
        self._writer: Writer | None = Writer()

    def send(self, packet: Packet) -> None:
        self._add(packet.payload, keyframe=False)

    def keyframe(self, events: Iterable[Event]) -> None:
        for event in events:
            self._add(encode(event), keyframe=True)

    def finish(self) -> bytes | None:
        return self._writer.finish() if self._writer else None

    def _add(self, payload: bytes, keyframe: bool) -> None:
        self.changed = not keyframe
        if self._writer:
            self._writer.add(round((self._seconds() - self._began) * 1000), keyframe, payload)
            if self._writer.size > self._most_bytes:
                self._writer = None
