"""The daemon's load over the last hour and the last day, for the console's charts."""

import time
from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple

import psutil

from gamed.accounts.roles import Role
from gamed.admin.statistics import p99_ms
from gamed.admin.status import Status
from gamed.admin.table import open_to
from gamed.host import Json

SAMPLE_SECONDS = 10
POINTS = 360
SAMPLES_PER_PEAK = 24  # So that as many points cover a day.


class Sample(NamedTuple):
    """The load at one moment. Its rates are of the time since the sample before."""

    at: float
    players: int
    connections: int
    rooms: int
    matches: int
    tick_lateness_p99_ms: float
    rss_mb: int
    cpu_percent: float
    sent_kb_per_second: float
    refusals_per_minute: float


class LoadHistory:
    """A bounded series in memory. The day's has the peaks of the hour's samples."""

    def __init__(self, wall: Callable[[], float], status: Status) -> None:
        self._wall = wall
        self._status = status
        self._hour: deque[Sample] = deque(maxlen=POINTS)
        self._day: deque[Sample] = deque(maxlen=POINTS)
        self._unmerged: list[Sample] = []
        self._sampled_at = status.gateway.clock.seconds()
        self._totals = self._read_totals()

    def beat(self) -> None:
        """Takes a sample, if one is due."""
        now = self._status.gateway.clock.seconds()
        if now - self._sampled_at < SAMPLE_SECONDS:
            return
        self._hour.append(sample := self._sample(now - self._sampled_at))
        self._sampled_at = now
        self._unmerged.append(sample)
        if len(self._unmerged) == SAMPLES_PER_PEAK:
            self._day.append(Sample(*map(max, *self._unmerged)))
            self._unmerged.clear()

    @open_to(Role.MODERATOR)
    async def do_load(self, span: Literal["hour", "day"] = "hour") -> list[Json]:
        return [sample._asdict() for sample in (self._hour if span == "hour" else self._day)]

    def _sample(self, seconds: float) -> Sample:
        status, rooms = self._status, self._status.index.rooms.values()
        before, self._totals = self._totals, self._read_totals()
        rates = ((new - old) / seconds for old, new in zip(before, self._totals, strict=True))
        return Sample(
            round(self._wall()),
            len(status.players),
            len(status.gateway.connections),
            len(rooms),
            sum(bool(room.match) for room in rooms),
            p99_ms(status.timings.lateness_of_last(seconds)) or 0,
            round(psutil.Process().memory_info().rss / 2**20),
            *(round(rate, 1) for rate in rates),
        )

    def _read_totals(self) -> tuple[float, float, float]:
        """Scaled so that their rises in a second are a sample's last three fields."""
        traffic = self._status.gateway.traffic
        return time.process_time() * 100, traffic.sent_bytes / 1000, traffic.refusals.total() * 60
