"""
What the nodes of a cluster send each other: batches, each a `Head` and then records.

A record is a kind, a number and a body. A number that names a viewer or a connection has the run
of its node in its high bits.
"""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated

from construct import Int64ub

from protocols.schema import U16, U32
from protocols.vocabulary import Part

VERSION = 1  # Nodes of two versions cannot talk. A new service or method needs no new one.
RUN_SHIFT = 40

_RECORD = struct.Struct(">BQI")


class Head(Part):
    """
    `serial` counts the batches of one `epoch`, which rises whenever either end finds a gap. `heard`
    says that the sender has had one of this epoch, and `ended` that the receiver's run is over.
    """

    version: U16
    sender: U32
    epoch: U32
    serial: U32
    heard: bool
    ended: bool


class Kind(IntEnum):
    PACKET = 0  # An event for that viewer. With no body, it is the batch's last one again.
    MOVE = 1  # A u32 of the room, and then a game command of that visit.
    CALL = 2  # A `Call`, and then its arguments as JSON. Number 0 wants no answer.
    ANSWER = 3  # JSON.
    REFUSAL = 4  # A `Refused`.


class Call(Part):
    """A method of one `subject` of a service, and who pays for it."""

    service: str
    subject: Annotated[int, Int64ub]
    method: str
    subnet: str
    player: U32
    exempt: bool


class Refused(Part):
    reason: str
    detail: str


def run_of(number: int) -> int:
    return number >> RUN_SHIFT


def record(kind: int, number: int, body: bytes) -> bytes:
    return _RECORD.pack(kind, number, len(body)) + body


def records(batch: bytes, at: int) -> Iterator[tuple[int, int, bytes]]:
    while at < len(batch):
        kind, number, length = _RECORD.unpack_from(batch, at)
        at += _RECORD.size + length
        yield kind, number, batch[at - length : at]
