"""Tournaments that the operator has scheduled to repeat."""

import secrets
from dataclasses import dataclass, replace
from math import floor

from pydantic import TypeAdapter
from twisted.internet.interfaces import IDelayedCall

from gamed.tournaments.registry import Registry
from gamed.tournaments.rules.state import FORMAT, Tournament
from gamed.tournaments.services import Services
from protocols.refusal import Refusal
from storage import tournaments
from storage.players import DAY_SECONDS

CHECK_SECONDS = 10
MOST_SCHEDULES = 100


@dataclass(frozen=True)
class Schedule:
    """`pattern` is copied for each tournament. The next that is not yet made starts `next_at`."""

    pattern: Tournament
    every_seconds: int
    next_at: float

    @property
    def opens_at(self) -> float:
        """It takes entries for a day, or from the start of the one before."""
        return self.next_at - min(self.every_seconds, DAY_SECONDS)

    def after(self, time: float) -> "Schedule":
        passed = max(floor((time - self.next_at) / self.every_seconds) + 1, 0)
        return replace(self, next_at=self.next_at + passed * self.every_seconds)


_DOCUMENT = TypeAdapter(Schedule)


class Schedules:
    """A schedule is moved on before its tournament is made, so that none is made twice."""

    def __init__(self, services: Services, registry: Registry) -> None:
        self.all: dict[int, Schedule] = {}
        self._services = services
        self._registry = registry
        self._timer: IDelayedCall | None = None

    async def start(self) -> None:
        for number, document in await self._services.database.run(tournaments.schedules, FORMAT):
            self.all[number] = _DOCUMENT.validate_json(document)
        self._check()

    def stop(self) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()

    async def add(self, schedule: Schedule) -> int:
        if len(self.all) >= MOST_SCHEDULES:
            raise Refusal("bad_value", f"There are {MOST_SCHEDULES} schedules already.")
        document = _DOCUMENT.dump_json(schedule).decode()
        number = await self._services.database.run(tournaments.add_schedule, FORMAT, document)
        self.all[number] = schedule
        self._check()
        return number

    async def remove(self, number: int) -> None:
        """A tournament that it has made stays."""
        if number not in self.all:
            raise Refusal("no_schedule", f"There is no schedule {number}.")
        await self._services.database.run(tournaments.drop_schedule, number)
        self.all.pop(number, None)

    def _check(self) -> None:
        self.stop()
        if self.all:
            self._timer = self._services.clock.callLater(CHECK_SECONDS, self._check)
        now = self._services.wall()
        for number, schedule in self.all.items():
            schedule = schedule.after(now)  # One whose time has passed is skipped.
            game_on = schedule.pattern.plan.game in self._services.games
            if now >= schedule.opens_at and game_on and not self._services.writes.fault:
                self.all[number] = later = schedule.after(schedule.next_at)
                document = _DOCUMENT.dump_json(later).decode()
                self._services.writes.put(tournaments.SaveSchedule(number, document))
                secret, starts_at = secrets.token_hex(16), schedule.next_at
                self._registry.add(
                    replace(schedule.pattern, secret=secret, starts_at=starts_at), {}
                )
