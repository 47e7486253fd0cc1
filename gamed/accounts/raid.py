"""The measures against a raid: slow mode, no chat for new players, and no new guests."""

from collections.abc import Callable
from enum import StrEnum
from math import ceil, inf

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Player
from gamed.limits import Limits
from gamed.times import utc_minute
from protocols.limits.rates import Quota
from protocols.refusal import Refusal
from storage import raid
from storage.database import Database
from storage.raid import Measure, SetMeasure
from storage.write_queue import WriteQueue


class Mode(StrEnum):
    SLOW = "slow"
    NO_NEW_CHAT = "no-new-chat"
    NO_NEW_GUESTS = "no-new-guests"


class Raid:
    """
    The measures that are on. They spare those with a role. A player is new by the age of their
    account, so adding a password changes nothing.
    """

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        writes: WriteQueue,
    ) -> None:
        self._wall = wall
        self._limits = limits
        self._database = database
        self._writes = writes
        self._measures: dict[str, Measure] = {}
        self._slowed = Quota(clock, lambda: 1, lambda: self._measures[Mode.SLOW].pace_seconds)

    async def load(self) -> None:
        self._measures = {each.mode: each for each in await self._database.run(raid.load)}

    def current(self) -> list[Measure]:
        return list(filter(None, map(self._holding, Mode)))

    def start(self, mode: Mode, seconds: int | None, pace_seconds: int, reason: str) -> Measure:
        until = self._wall() + seconds if seconds else None
        measure = Measure(str(mode), until, pace_seconds * (mode == Mode.SLOW), reason)
        self._measures[mode] = measure
        self._writes.put(SetMeasure(measure.mode, measure))
        return measure

    def end(self, mode: Mode) -> bool:
        """Says whether it was on."""
        held = self._holding(mode)
        if self._measures.pop(mode, None):
            self._writes.put(SetMeasure(str(mode), None))
        return held is not None

    def check_guest(self) -> None:
        if closed := self._holding(Mode.NO_NEW_GUESTS):
            what = "This server is taking no new players"
            raise Refusal("no_new_guests", self._explained(what, closed.until, closed))

    def admit_line(self, player: Player) -> None:
        """In slow mode it counts the line, so it comes after every other check."""
        if player.role:
            return
        known_at = player.created_at + self._limits.new_player_minutes * 60
        if (quiet := self._holding(Mode.NO_NEW_CHAT)) and self._wall() < known_at:
            until = min(known_at, quiet.until or inf)
            raise Refusal("no_new_chat", self._explained("New players cannot chat", until, quiet))
        if (slow := self._holding(Mode.SLOW)) and not self._slowed.take(player.id):
            what = f"Slow mode allows one line in {slow.pace_seconds} seconds"
            raise Refusal("slow_mode", self._explained(what, slow.until, slow))

    def _holding(self, mode: Mode) -> Measure | None:
        measure = self._measures.get(mode)
        return measure if measure and (measure.until or inf) > self._wall() else None

    def _explained(self, what: str, until: float | None, measure: Measure) -> str:
        why = measure.reason or "The moderators are dealing with a disturbance."
        if until is None:
            return f"{what} for now. {why}"
        end = utc_minute(until)
        minutes = ceil((until - self._wall()) / 60)
        return f"{what} until {end}{f', in {minutes} min' * (minutes <= 180)}. {why}"
