"""Takes each call of one tournament through its countdown and its wait, to a room or a forfeit."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from twisted.logger import Logger

from gamed.persistence.health import cannot_save
from gamed.rooms.seams import RoomSummary
from gamed.tournaments.deals import EventDeals
from gamed.tournaments.documents import MatchStage
from gamed.tournaments.formats.records import TeamId
from gamed.tournaments.held import Held
from gamed.tournaments.rules import rounds
from gamed.tournaments.rules.state import Call
from gamed.tournaments.services import Services, spawn
from protocols.refusal import Refusal
from storage.database import Unavailable
from storage.fixtures import FixtureResult

OPENINGS_PER_STEP = 32

_log = Logger()


class Stage(NamedTuple):
    """How far a call has got. A countdown or a wait lasts `until` a time on the daemon's clock."""

    name: MatchStage
    until: float = 0
    room: int = 0
    absent: tuple[TeamId, ...] = ()


class Matches:
    """
    Countdowns and waits are kept in memory alone. They begin again after a restart, a pause or any
    other delay, so that no time but a team's own forfeits it. `wake` asks for another `step`.
    """

    def __init__(self, services: Services, held: Held, wake: Callable[[], None]) -> None:
        self.stages: dict[Call, Stage] = {}
        self._services = services
        self._held = held
        self._wake = wake
        self._deals = EventDeals(services, held, wake)
        self._due: dict[Call, float] = {}
        self._rooms: dict[str, int] = {}  # By fixture. It is 0 while the room is being opened.
        self._decided: set[str] = set()
        self._openings = 0  # In this step.

    @property
    def hindrance(self) -> str:
        """Why nothing can begin just now, or empty."""
        if self._held.now.paused:
            return "The tournament is paused."
        if self._held.now.plan.game not in self._services.games:
            return "Its game is switched off."
        if self._services.writes.fault:
            return cannot_save().detail
        try:
            self._services.admission.check_match()
        except Refusal as refusal:
            return refusal.detail
        return ""

    @property
    def delay(self) -> str:
        """Why no countdown can begin. A full server holds up only the tournaments of players."""
        full = self._held.now.small and self._services.admission.load.full
        return self.hindrance or ("The server is full." if full else self._deals.trouble)

    @property
    def playing(self) -> set[TeamId]:
        event = self._held.now
        begun = (call for call in event.calls if event.fixture_id(call) in self._rooms)
        return {team for call in begun for team in call.teams}

    def room_changed(self, room: RoomSummary) -> None:
        if room.decided or room.closed:
            self._wake()  # Its people are free.
        if room.decided:
            if room.fixture in self._rooms or rounds.call_of(self._held.now, room.fixture):
                self._rooms[room.fixture] = room.id
                self._decided.add(room.fixture)
        elif room.closed:
            self._rooms.pop(room.fixture, None)
            self._held.change(rounds.with_failure, room.fixture, "Its room was closed.")
        else:
            self._rooms[room.fixture] = room.id

    def decided(self, result: FixtureResult) -> None:
        self._decided.add(result.fixture)
        self._held.change(rounds.with_result, result)

    def step(self) -> None:
        held, now = self._held, self._services.clock.seconds()
        self._close_unwanted()
        self._deals.step()
        current = set(held.now.calls)
        calls = [call for call in held.stored.calls if call in current]
        self._due = {} if self.hindrance else {c: self._due[c] for c in calls if c in self._due}
        if calls and not self.delay:
            begins = now + (0 if held.stored.bots_alone else held.stored.plan.countdown_seconds)
            for call in calls:
                if held.stored.deal_id(call) in self._deals.ready:
                    self._due.setdefault(call, begins)
        self._openings = 0
        stages = {call: self._advance(call, now) for call in calls}
        self.stages = {
            call: stages.get(call) or self.stages.get(call, Stage("paired"))
            for call in held.stored.calls
        }
        lapsed = {c: [*s.absent] for c, s in stages.items() if s.absent and s.until <= now}
        if lapsed := {call: teams for call, teams in lapsed.items() if call in held.now.calls}:
            held.change(rounds.with_no_shows, lapsed)

    def _advance(self, call: Call, now: float) -> Stage:
        event = self._held.now
        if (fixture := event.fixture_id(call)) not in self._rooms:
            if (due := self._due.get(call)) is None:
                return Stage("paired")
            if now < due:
                return Stage("countdown", due)
            has_come = self._services.fetcher.has_come
            if absent := tuple(team for team in call.teams if not has_come(event.teams[team])):
                return Stage("waiting", due + event.plan.wait_seconds, absent=absent)
            if self._openings < OPENINGS_PER_STEP:
                self._openings += 1
                self._rooms[fixture] = 0
                spawn(self._open(call, fixture))
            else:
                self._wake()
        if room := self._rooms.get(fixture):
            self._services.fetcher.add_latecomers(self._held.stored, call, room)
            return Stage("playing", room=room)
        return Stage("countdown", self._due.get(call, now))

    async def _open(self, call: Call, fixture: str) -> None:
        held, deal = self._held, self._deals.ready[self._held.now.deal_id(call)]
        try:
            self._rooms[fixture] = await self._services.fetcher.open(held, call, deal)
        except Exception as error:
            self._rooms.pop(fixture, None)
            self._due.pop(call, None)
            if isinstance(error, Unavailable) or not self._services.admission.takes_matches:
                return
            if not isinstance(error, Refusal):
                _log.failure("The room of fixture {fixture} did not open", fixture=fixture)
            cause = error.detail if isinstance(error, Refusal) else "Its room did not open."
            held.change(rounds.with_failure, fixture, cause)
        else:
            self._wake()

    def _close_unwanted(self) -> None:
        """A room whose match is over stays open for a while by itself."""
        events = self._held.stored, self._held.now
        wanted = {event.fixture_id(call) for event in events for call in event.calls}
        for fixture in self._rooms.keys() - wanted:
            if room := self._rooms[fixture]:
                del self._rooms[fixture]
                if fixture not in self._decided:
                    self._close(room)
        self._decided &= wanted

    def _close(self, room: int) -> None:
        with suppress(Refusal):  # It has just closed.
            closing = self._services.rooms.handle(room).close(
                "match_over", "The tournament no longer needs this match. Its log says why."
            )
            closing.addErrback(lambda failure: failure.trap(Refusal))
