"""Keeps the database within its bounds, in rounds of small transactions."""

from collections.abc import Awaitable, Callable, Container
from contextlib import suppress
from math import inf

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

from gamed.limits import Limits
from gamed.persistence.space import Space
from storage import boards, lines, notices, pruning, reports
from storage.database import Database, Unavailable
from storage.players import DAY_SECONDS, HOUR_SECONDS

ROUND_SECONDS = 60

_log = Logger()


class Pruning:
    """
    A round of pruning each minute. A storage fault skips the rest of a round. `online` has the ids
    of those logged in. `began` hears the time of each round, for what is pruned in memory.
    """

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        space: Space,
        online: Container[int],
    ) -> None:
        self.pruned: list[Callable[[], Awaitable[None]]] = []
        self.began: list[Callable[[float], None]] = []
        self._clock = clock
        self._wall = wall
        self._epoch = wall() - clock.seconds()
        self._limits = limits
        self._database = database
        self._space = space
        self._online = online
        self._guests_due = -inf
        self._rounds = LoopingCall(self._prune)
        self._rounds.clock = clock

    def start(self) -> None:
        self._rounds.start(ROUND_SECONDS)

    def stop(self) -> None:
        """A round that is under way ends with its chunk."""
        if self._rounds.running:
            self._rounds.stop()

    def _prune(self) -> Deferred[None]:
        ended = Deferred.fromCoroutine(self._round())
        return ended.addErrback(lambda failure: _log.failure("Pruning failed", failure))

    async def _round(self) -> None:
        # A system clock that leaps ahead must not take every recording and guest with it.
        now = min(self._wall(), self._epoch + self._clock.seconds())
        limits = self._limits
        for listener in self.began:
            listener(now)
        with suppress(Unavailable):
            await self._space.measure()
            oldest = now - limits.replay_days * DAY_SECONDS
            await self._repeat(pruning.recordings, oldest, limits.replay_store_bytes)
            await self._repeat(pruning.logs, limits.match_log_store_bytes)
            await self._repeat(pruning.matches, True, limits.stored_rated_matches)
            await self._repeat(pruning.matches, False, limits.stored_unrated_matches)
            await self._repeat(pruning.traces, now - limits.trace_days * DAY_SECONDS)
            await self._repeat(pruning.notices, now - notices.KEPT_DAYS * DAY_SECONDS)
            await self._repeat(pruning.resting_names, now)
            await self._repeat(pruning.audit, now - limits.audit_days * DAY_SECONDS)
            await self._repeat(pruning.board_entries, now - boards.KEPT_DAYS * DAY_SECONDS)
            oldest = now - limits.message_days * DAY_SECONDS
            await self._repeat(pruning.messages, oldest, limits.stored_messages)
            oldest = now - limits.friend_request_days * DAY_SECONDS
            await self._repeat(pruning.friend_requests, oldest)
            oldest = now - limits.chat_hours * HOUR_SECONDS
            await self._repeat(lines.prune, oldest, limits.stored_chat_lines)
            oldest = now - limits.report_days * DAY_SECONDS
            await self._repeat(reports.prune, oldest, limits.stored_closed_reports)
            oldest = now - limits.tournament_days * DAY_SECONDS
            await self._repeat(pruning.tournaments, oldest, limits.stored_tournaments)
            for follow_up in self.pruned if self._rounds.running else ():
                await follow_up()
            if self._clock.seconds() >= self._guests_due:
                await self._prune_guests(now)

    async def _repeat(self, chunk: Callable[..., bool], *bounds: object) -> None:
        while self._rounds.running and await self._database.run(chunk, *bounds):
            pass

    async def _prune_guests(self, now: float) -> None:
        """Once a day, since it looks at every player."""
        idle = now - self._limits.idle_guest_days * DAY_SECONDS
        after: int | None = 0
        while self._rounds.running and after is not None:
            after = await self._database.run(pruning.guests, after, now, idle, self._online)
        self._guests_due = self._clock.seconds() + DAY_SECONDS
