"""Records a match as its replay's audience is sent it."""

from collections.abc import Awaitable, Callable, Iterable

from protocols.recording import Entry, Writer
from protocols.vocabulary import Event, encode

KEYFRAME_SECONDS = 10


class Recorder:
    """One match's recording so far. A recording that grows past `most_bytes` is given up."""

    def __init__(
        self, seconds: Callable[[], float], most_bytes: int, began: float, so_far: bytes = b""
    ) -> None:
        self.began = began
        self.changed = False  # Since the last keyframe.
        self._seconds = seconds
        self._most_bytes = most_bytes
        self._writer: Writer | None = Writer(so_far)
        self._saved = 0
        self._meanwhile: list[Entry] | None = None  # While it is being rewritten.

    def send(self, payload: bytes) -> None:
        self._add(payload, keyframe=False)

    def keyframe(self, events: Iterable[Event]) -> None:
        for event in events:
            self._add(encode(event), keyframe=True)

    def take_unsaved(self) -> tuple[int, bytes]:
        """What has been written since the last call, and its place in the file."""
        if not self._writer:
            return 0, b""
        start, part = self._saved, self._writer.written_from(self._saved)
        self._saved += len(part)
        return start, part

    def forget_saved(self) -> None:
        self._saved = 0

    async def rewrite(self, change: Callable[[bytes], Awaitable[Writer]]) -> None:
        """Replaces all so far with what `change` makes of it. The match goes on meanwhile."""
        if not self._writer:
            return
        meanwhile: list[Entry] = []
        self._meanwhile = meanwhile
        try:
            writer = await change(self._writer.written_from(0))
        finally:
            self._meanwhile = None
        for entry in meanwhile:
            writer.add(*entry)
        self._writer, self._saved = self._writer and writer, 0

    def finish(self) -> bytes | None:
        return self._writer.finish() if self._writer else None

    def _add(self, payload: bytes, keyframe: bool) -> None:
        self.changed = not keyframe
        if self._writer:
            milliseconds = round((self._seconds() - self.began) * 1000)
            self._writer.add(milliseconds, keyframe, payload)
            if self._meanwhile is not None:
                self._meanwhile.append(Entry(milliseconds, keyframe, payload))
            if self._writer.size > self._most_bytes:
                self._writer = None
