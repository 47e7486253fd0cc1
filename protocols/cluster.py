"""
What the nodes of a cluster send each other: batches, each a `Head` and then records.

A record's number may name a viewer or a connection. It then has the run of that one's node in its
high bits.
"""

from enum import IntEnum
from typing import Annotated

from construct import Int64ub

from protocols import records
from protocols.schema import U16, U32
from protocols.vocabulary import Part

VERSION = 1  # Nodes of two versions cannot talk. A new service or method needs no new one.
RUN_SHIFT = 40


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
    PACKET = records.PACKET  # An event for that viewer.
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
