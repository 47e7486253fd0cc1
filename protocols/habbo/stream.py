"""Splits a Habbo client's bytes into packets, and frames those that it is sent."""

from collections.abc import Callable

from twisted.protocols.basic import Int32StringReceiver

from protocols.foreign import Line
from protocols.habbo.commands import VOCABULARY
from protocols.refusal import Refusal
from protocols.vocabulary import Command, Event, encode

_POLICY = '<cross-domain-policy><allow-access-from domain="*" to-ports="{}"/></cross-domain-policy>'


def framed(packet: Event) -> bytes:
    payload = encode(packet)
    return len(payload).to_bytes(Stream.prefixLength) + payload


class Stream(Int32StringReceiver):
    """A reader of one client's packets. A negative length reads as one that is far too long."""

    def __init__(self, line: Line, received: Callable[[Command], None]) -> None:
        self.MAX_LENGTH = line.limits.message_bytes
        self.asked_for_policy = False
        self._line = line
        self._received = received
        self._begun = False

    def dataReceived(self, data: bytes) -> None:
        """Reads packets, or tells Flash which ports it may use, after which it connects again."""
        self.asked_for_policy = not self._begun and data.startswith(b"<")
        self._begun |= bool(data)
        if self.asked_for_policy:
            self._line.reply(_POLICY.format(self._line.port or "*").encode() + b"\0")
            self._line.connection.close("flash_policy", "Connect again.")
        else:
            super().dataReceived(data)

    def stringReceived(self, string: bytes) -> None:
        try:
            if self._line.message_began() and (packet := VOCABULARY.skim_command(string)):
                self._received(packet)
        except Refusal as refusal:
            self._line.connection.close(refusal.reason, refusal.detail)
        self.paused = not self._line.connection.open

    def lengthLimitExceeded(self, length: int) -> None:
        self._line.connection.length_announced(length)
