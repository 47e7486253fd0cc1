"""Totals of what has passed through the daemon's sockets since it started."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Traffic:
    received_bytes: int = 0
    sent_bytes: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
