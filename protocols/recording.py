"""
The file that a match is recorded in: gzip of a magic string, a u16 version, and then entries.

An entry is a u32 of milliseconds, a keyframe flag, a u32 length, and an event as the wire has it.
"""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from isal import isal_zlib

VERSION = 1
HEADER = b"gamedrec" + VERSION.to_bytes(2)

_ENTRY = struct.Struct(">I?I")
_WAITING_BYTES = 32 * 1024
_GZIP, _LEVEL = 16, 1
_GZIP_HEAD, _GZIP_TAIL = bytes.fromhex("1f8b08000000000000ff"), struct.Struct("<II")
_REMEMBERED_BYTES = 1024  # Frames are only like the last few.


class Entry(NamedTuple):
    milliseconds: int
    keyframe: bool
    payload: bytes


class Writer:
    """
    Builds a recording, compressing as it goes. `size` counts the bytes before compression.

    Each piece has a new compressor, primed with the end of the last. Hundreds of rooms that each
    kept one would use far more memory, and find it cold every time.
    """

    def __init__(self, unfinished: bytes = b"") -> None:
        """Starts a recording, or carries on from all that another writer had written."""
        content = _content(unfinished) or HEADER
        self.size = len(content)
        self._file = bytearray(_GZIP_HEAD)
        self._waiting = bytearray(content)
        self._remembered, self._checksum = b"", 0

    def add(self, milliseconds: int, keyframe: bool, payload: bytes) -> None:
        entry = _ENTRY.pack(milliseconds, keyframe, len(payload)) + payload
        self.size += len(entry)
        self._waiting += entry
        if len(self._waiting) > _WAITING_BYTES:
            self._compress(isal_zlib.Z_SYNC_FLUSH)

    def written_from(self, start: int) -> bytes:
        """The file so far, from that offset. It can be read, though it has no end."""
        if self._waiting:
            self._compress(isal_zlib.Z_SYNC_FLUSH)
        return bytes(self._file[start:])

    def finish(self) -> bytes:
        self._compress(isal_zlib.Z_FINISH)
        return bytes(self._file) + _GZIP_TAIL.pack(self._checksum, self.size)

    def _compress(self, flush: int) -> None:
        compressor = isal_zlib.compressobj(_LEVEL, wbits=-zlib.MAX_WBITS, zdict=self._remembered)
        self._file += compressor.compress(self._waiting) + compressor.flush(flush)
        self._checksum = isal_zlib.crc32(self._waiting, self._checksum)
        self._remembered = (self._remembered + self._waiting)[-_REMEMBERED_BYTES:]
        self._waiting.clear()


def read(file: bytes) -> Iterator[Entry]:
    """The file may be unfinished. A damaged one raises `ValueError` or `zlib.error`."""
    content, at = _content(file), len(HEADER)
    if not content.startswith(HEADER):
        raise ValueError(f"not a gamed recording of version {VERSION}")
    while at + _ENTRY.size <= len(content):
        milliseconds, keyframe, length = _ENTRY.unpack_from(content, at)
        at += _ENTRY.size + length
        yield Entry(milliseconds, keyframe, content[at - length : at])


def _content(file: bytes) -> bytes:
    return zlib.decompressobj(_GZIP + zlib.MAX_WBITS).decompress(file)
