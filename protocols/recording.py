"""
The file that a match is recorded in: gzip of a magic string, a u16 version, and then entries.

An entry is a u32 of milliseconds, a keyframe flag, a u32 length, and an event as the wire has it.
"""

import gzip
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

VERSION = 1
HEADER = b"gamedrec" + VERSION.to_bytes(2)

_ENTRY = struct.Struct(">I?I")
_WAITING_BYTES = 32 * 1024
_GZIP = 16
# Hundreds of compressors take turns, so small ones are quicker, and frames are only like the last.
_WINDOW_BITS, _MEMORY_LEVEL = 12, 5


class Entry(NamedTuple):
    milliseconds: int
    keyframe: bool
    payload: bytes


class Writer:
    """Builds a recording, compressing as it goes. `size` counts the bytes before compression."""

    def __init__(self, unfinished: bytes = b"") -> None:
        """Starts a recording, or carries on from all that another writer had written."""
        content = zlib.decompressobj(_GZIP + zlib.MAX_WBITS).decompress(unfinished) or HEADER
        self.size = len(content)
        self._compressor = zlib.compressobj(
            zlib.Z_BEST_SPEED, wbits=_GZIP + _WINDOW_BITS, memLevel=_MEMORY_LEVEL
        )
        self._file = bytearray(self._compressor.compress(content))
        self._waiting = bytearray()  # A compressor is slow to wake for each small entry.

    def add(self, milliseconds: int, keyframe: bool, payload: bytes) -> None:
        entry = _ENTRY.pack(milliseconds, keyframe, len(payload)) + payload
        self.size += len(entry)
        self._waiting += entry
        if len(self._waiting) > _WAITING_BYTES:
            self._compress(zlib.Z_NO_FLUSH)

    def written_from(self, start: int) -> bytes:
        """The file so far, from that offset. It can be read, though it has no end."""
        self._compress(zlib.Z_SYNC_FLUSH)
        return bytes(self._file[start:])

    def finish(self) -> bytes:
        self._compress(zlib.Z_FINISH)
        return bytes(self._file)

    def _compress(self, flush: int) -> None:
        self._file += self._compressor.compress(self._waiting) + self._compressor.flush(flush)
        self._waiting.clear()


def read(file: bytes) -> Iterator[Entry]:
    content, at = gzip.decompress(file), len(HEADER)
    if not content.startswith(HEADER):
        raise ValueError(f"not a gamed recording of version {VERSION}")
    while at < len(content):
        milliseconds, keyframe, length = _ENTRY.unpack_from(content, at)
        at += _ENTRY.size + length
        yield Entry(milliseconds, keyframe, content[at - length : at])
