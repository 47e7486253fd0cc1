"""Says when one tournament's next pairings are due, and has them made in a thread."""

from collections import Counter

from gamed.tournaments.formats.records import Progress, TeamId
from gamed.tournaments.held import Held
from gamed.tournaments.rules import rounds
from gamed.tournaments.services import Services, spawn

ARENA_BATCH_SECONDS = 1
ARENA_SAVE_SECONDS = 30  # A kill gives an arena at most so much more time.


class Pairer:
    """It also ends the tournament. `next_round_at` is on the daemon's clock."""

    def __init__(self, services: Services, held: Held) -> None:
        self.next_round_at: float | None = None
        self._services = services
        self._held = held
        self._working = False
        self._goes_on_after: Progress | None = None
        self._played = held.now.arena_played
        self._counted_at: float | None = None
        self._batch_at = 0.0
        self._free_since: dict[TeamId, float] = {}

    @property
    def arena_seconds(self) -> float | None:
        event = self._held.stored
        if event.format.in_rounds or event.state != "running":
            return None
        return 0 if event.progress.time_up else max(event.plan.arena_seconds - self._played, 0)

    def step(self, hindered: bool) -> None:
        event, now = self._held.now, self._services.clock.seconds()
        if hindered or event.calls or event.state != "running":
            self.next_round_at = None
        if event.state != "running":
            return
        if not event.format.in_rounds:
            self._count_time(now, hindered)
        if self._working:
            return
        if not event.calls and self._is_over():
            self._working = True
            spawn(self._finish())
        elif not (hindered or event.format.in_rounds):
            self._pair_arena(now)
        elif not (hindered or event.calls) and self._round_is_due(now):
            self._working = True
            spawn(self._pair({}))

    def _is_over(self) -> bool:
        event = self._held.now
        if event.progress is not self._goes_on_after and event.format.is_over(event.progress):
            return True
        self._goes_on_after = event.progress
        return False

    def _round_is_due(self, now: float) -> bool:
        event = self._held.now
        if event.next_round_due or event.by_hand:
            return event.next_round_due
        if self.next_round_at is None:
            self.next_round_at = now + (0 if event.bots_alone else event.plan.break_seconds)
        return now >= self.next_round_at

    def _count_time(self, now: float, hindered: bool) -> None:
        """An arena's clock stands while nothing can begin, and while the daemon is down."""
        event = self._held.now
        if self._counted_at is not None:
            self._played += now - self._counted_at
        self._counted_at = None if hindered else now
        time_up = self._played >= event.plan.arena_seconds
        unsaved = self._played - event.arena_played
        if not event.progress.time_up and (time_up or unsaved >= ARENA_SAVE_SECONDS):
            self._held.change(rounds.with_arena_time, self._played, time_up)

    def _pair_arena(self, now: float) -> None:
        """Only teams that are here are paired."""
        event = self._held.now
        if event.progress.time_up or now < self._batch_at:
            return
        self._batch_at = now + ARENA_BATCH_SECONDS
        pairings, teams = event.progress.pairings, event.progress.remaining
        if most := event.plan.rounds:
            played = Counter(team for pairing in pairings for team in pairing.teams)
            teams = [team for team in teams if played[team] < most]
        if (most and len(teams) < 2) or len(pairings) >= self._services.limits.tournament_matches:
            self._held.change(rounds.with_arena_time, self._played, True)
            return
        busy, has_come = {t for c in event.calls for t in c.teams}, self._services.fetcher.has_come
        free = [team for team in teams if team not in busy and has_come(event.teams[team])]
        self._free_since = {team: self._free_since.get(team, now) for team in free}
        if len(free) > 1:
            self._working = True
            spawn(self._pair({team: now - since for team, since in self._free_since.items()}))

    async def _pair(self, waits: dict[TeamId, float]) -> None:
        event = self._held.now
        try:
            pairings = await self._services.offload(event.format.next_round, event.progress, waits)
            for team in (team for pairing in pairings for team in pairing.teams):
                self._free_since.pop(team, None)
            self._held.change(rounds.with_round, event.progress, pairings)
        finally:
            self._working = False

    async def _finish(self) -> None:
        event = self._held.now
        try:
            standings = await self._services.offload(event.format.standings, event.progress)
            self._held.change(rounds.finished, event.progress, standings)
        finally:
            self._working = False
