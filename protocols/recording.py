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
_GZIP = 16 + zlib.MAX_WBITS


class Entry(NamedTuple):
    milliseconds: int
    keyframe: bool
    payload: bytes


class Writer:
    """It compresses as it goes. `size` counts the bytes before that."""

    def __init__(self, unfinished: bytes = b"") -> None:
        """It may carry on from all that another had written."""
        content = zlib.decompressobj(_GZIP).decompress(unfinished) or HEADER
        self.size = len(content)
        self._compressor = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=_GZIP)
        self._file = bytearray(self._compressor.compress(content))

    def add(self, milliseconds: int, keyframe: bool, payload: bytes) -> None:
        entry = _ENTRY.pack(milliseconds, keyframe, len(payload)) + payload
        self.size += len(entry)
        self._file += self._compressor.compress(entry)

    def written_from(self, start: int) -> bytes:
        """The file so far can be read, though it has no end."""
        self._file += self._compressor.flush(zlib.Z_SYNC_FLUSH)
        return bytes(self._file[start:])

    def finish(self) -> bytes:
        return bytes(self._file) + self._compressor.flush()


def read(file: bytes) -> Iterator[Entry]:
    content, at = gzip.decompress(file), len(HEADER)
    if not content.startswith(HEADER):
        raise ValueError(f"not a gamed recording of version {VERSION}")
    while at < len(content):
        milliseconds, keyframe, length = _ENTRY.unpack_from(content, at)
        at += _ENTRY.size + length
        yield Entry(milliseconds, keyframe, content[at - length : at])
