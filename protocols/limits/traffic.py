"""Totals of what has passed through the daemon's sockets since it started."""

from collections import Counter


class Traffic:
    def __init__(self) -> None:
        self.received_bytes = 0
        self.sent_bytes = 0
        self.refusals: Counter[str] = Counter()
