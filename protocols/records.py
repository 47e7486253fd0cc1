"""The records in a batch between two nodes: each is a kind, a number and a body."""

from struct import Struct
from typing import Final

PACKET: Final = 0  # One of this kind that has no body has that of the batch's last.

_HEAD: Final = Struct(">BQI")
_HEAD_BYTES: Final[int] = _HEAD.size
_pack: Final = _HEAD.pack
_unpack_from: Final = _HEAD.unpack_from


def record(kind: int, number: int, body: bytes) -> bytes:
    return _pack(kind, number, len(body)) + body


def records(batch: bytes, at: int) -> list[tuple[int, int, bytes]]:
    found: list[tuple[int, int, bytes]] = []
    packet = b""
    while at < len(batch):
        head: tuple[int, int, int] = _unpack_from(batch, at)
        kind, number, length = head
        at += _HEAD_BYTES + length
        body = batch[at - length : at]
        if kind == PACKET:
            packet = body = body or packet
        found.append((kind, number, body))
    return found
