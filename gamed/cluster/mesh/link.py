"""One end of the stream of records to another node."""

from collections.abc import Callable
from typing import final

from protocols.records import PACKET, record


@final
class Link:
    """The stream to one run. What is put while it is not `up` is dropped."""

    def __init__(self, run: int, wanted: Callable[["Link"], None]) -> None:
        self.run = run
        self.up = False
        self.heard = False
        self.epoch, self.sent, self.received, self.silent_beats = 0, 0, 0, 0
        self._wanted = wanted
        self._records: list[bytes] = []
        self._last_packet = b""

    def put(self, kind: int, number: int, body: bytes) -> None:
        if self.up:
            if not self._records:
                self._wanted(self)
            self._records.append(record(kind, number, body))

    def put_packet(self, viewer: int, payload: bytes) -> None:
        """One that goes to several viewers crosses once."""
        if self.up:
            again, self._last_packet = payload is self._last_packet, payload
            self.put(PACKET, viewer, b"" if again else payload)

    def take(self) -> bytes:
        taken, self._records, self._last_packet = self._records, [], b""
        return b"".join(taken)

    def reset(self, epoch: int) -> None:
        self.take()
        self.up = self.heard = False
        self.epoch, self.sent, self.received, self.silent_beats = epoch, 0, 0, 0
