"""Moves one tournament on as time passes and things happen."""

from collections.abc import Callable
from math import inf

from twisted.internet.interfaces import IDelayedCall

from gamed.tournaments.held import Held
from gamed.tournaments.herald import Herald
from gamed.tournaments.matches import Matches
from gamed.tournaments.pages import CHECK_IN_SECONDS
from gamed.tournaments.pairer import Pairer
from gamed.tournaments.rules import directing, rounds
from gamed.tournaments.services import Services
from protocols.refusal import Refusal
from storage.players import DAY_SECONDS

STEP_SECONDS, ENDED_STEP_SECONDS = 1, 60
GATHER_SECONDS = 0.05  # A burst of changes, such as a round's rooms opening, takes few steps.
LINGER_SECONDS = 3600  # After its end, for its chat and for corrections.
LATE_START_SECONDS = 1800  # How long one that is due waits for its second team.


class Conductor:
    """
    Each step looks at how the tournament stands and does what is due, so one after a restart is
    like any other. `release` is called when nothing is left to do.
    """

    def __init__(self, services: Services, held: Held, release: Callable[[int], None]) -> None:
        self.held = held
        self.matches = Matches(services, held, self.wake)
        self.pairer = Pairer(services, held)
        self.herald = Herald(services, held, self.matches)
        self._services = services
        self._release = release
        self._timer: IDelayedCall | None = None
        self._stepped_at = -GATHER_SECONDS
        self._starts_from = 0.0
        self._lively_at = services.clock.seconds()
        self._due_since: float | None = None
        self._ended_since: float | None = None
        held.saved.append(self.wake)

    def start(self, restored: bool) -> None:
        """After a restart, people have as long to come and check in as they have for a match."""
        event, clock = self.held.now, self._services.clock
        if restored and not all(team.bots for team in event.teams.values()):
            self._starts_from = clock.seconds() + event.plan.wait_seconds
        self._timer = clock.callLater(0, self._step)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self.herald.stop()
        self.held.close()

    def wake(self) -> None:
        large = len(self.held.now.calls) > 16
        self._step_by(self._stepped_at + GATHER_SECONDS if large else 0)

    def _step_by(self, time: float) -> None:
        if self._timer and time < self._timer.getTime():
            self._timer.reset(max(time - self._services.clock.seconds(), 0))

    def _step(self) -> None:
        clock, held = self._services.clock, self.held
        self._stepped_at = now = clock.seconds()
        self._timer = clock.callLater(ENDED_STEP_SECONDS, self._step)
        if held.now.is_open or held.now.deals:
            self._step_by(now + STEP_SECONDS)
        if not held.stored.version:
            return
        if held.now.state == "signup":
            self._start_when_due(now)
        self._cancel_if_idle(now)
        self.pairer.step(hindered=bool(self.matches.hindrance))
        self.matches.step()
        self.herald.step()
        deadlines = [self.pairer.next_round_at, *(s.until for s in self.matches.stages.values())]
        self._step_by(min((time for time in deadlines if time and time > now), default=inf))
        self._release_when_done(now)

    def _start_when_due(self, now: float) -> None:
        event, wall = self.held.now, self._services.wall()
        if event.starts_at and wall >= event.starts_at - CHECK_IN_SECONDS:
            self.held.change(directing.with_check_in, None)
        if not event.starts_at or wall < event.starts_at or now < self._starts_from:
            self._due_since = None
        elif not self.matches.hindrance:
            self._due_since = self._due_since or now
            try:
                self.held.change(rounds.started, None)
            except Refusal:
                if now - self._due_since >= LATE_START_SECONDS:
                    text = "Too few teams came, so it is cancelled."
                    self.held.change(rounds.cancelled, None, text)

    def _cancel_if_idle(self, now: float) -> None:
        """The calendar may have leapt, so a match that is due or under way gets time to end."""
        event, limits = self.held.now, self._services.limits
        days = limits.tournament_idle_days
        idle = self._services.wall() - max(event.changed_at, event.starts_at or 0)
        if not event.is_open or idle <= days * DAY_SECONDS:
            self._lively_at = now
        elif now - self._lively_at > 2 * limits.fixture_seconds:
            text = f"Nothing has happened for {days} days, so it is cancelled."
            self.held.change(rounds.cancelled, None, text)

    def _release_when_done(self, now: float) -> None:
        held = self.held
        if held.now.is_open or held.now.deals or held.now is not held.stored:
            self._ended_since = None
        elif self._ended_since is None:
            self._ended_since = now
        elif now - self._ended_since >= LINGER_SECONDS:
            self._release(held.now.id)
