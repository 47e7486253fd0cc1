"""What stays before the player until they have read it, or until it ends."""

from collections.abc import Callable
from math import inf

from protocols.accounts import RecoveryCode
from protocols.lobby import Notice
from protocols.messages import Welcome
from protocols.moderation import Acknowledge, Muted
from protocols.vocabulary import Command


class Notices:
    """Their warnings, their mute, and a recovery code that is new."""

    def __init__(self, seconds: Callable[[], float], send: Callable[[Command], None]) -> None:
        self.warnings: list[str] = []
        self.recovery_code = ""
        self._seconds = seconds
        self._send = send
        self._mute, self._mute_ends = "", inf

    @property
    def mute(self) -> str:
        """Its reason and its end, while it lasts."""
        return self._mute if self._seconds() < self._mute_ends else ""

    def acknowledge(self) -> None:
        self.warnings = []
        self._send(Acknowledge())

    def forget_code(self) -> None:
        self.recovery_code = ""

    def hear(self, event: object) -> None:
        match event:
            case Welcome():  # Those that still hold follow it.
                self.warnings, self._mute = [], ""
            case Notice("warning", detail) if detail not in self.warnings:
                self.warnings.append(detail)
            case Muted(detail, seconds):
                self._mute, self._mute_ends = detail, self._seconds() + (seconds or inf)
            case RecoveryCode(code):
                self.recovery_code = code
