"""Tells systemd how the daemon is doing, if systemd has asked (see sd_notify(3))."""

import os
import socket
from contextlib import suppress


class Notifier:
    """A socket to systemd. It keeps its socket, so that it works when descriptors have run out."""

    def __init__(self) -> None:
        path = os.environ.get("NOTIFY_SOCKET", "")
        self._path = "\0" + path[1:] if path.startswith("@") else path
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) if path else None

    def notify(self, state: str) -> None:
        if self._socket:
            with suppress(OSError):
                self._socket.sendto(state.encode(), socket.MSG_DONTWAIT, self._path)

    def feed_watchdog(self) -> None:
        if "WATCHDOG_USEC" in os.environ:
            self.notify("WATCHDOG=1")
