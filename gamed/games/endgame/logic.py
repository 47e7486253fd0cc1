"""An Endgame room: inputs go to the helms, and each tick comes back as a frame and news."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gamed.game import Json, Logic
from gamed.games.endgame import messages, projection
from gamed.games.endgame.bots.sight import Sight
from gamed.games.endgame.crew import Crew
from gamed.games.endgame.frames import frame
from gamed.games.endgame.helm import Helm, controls_at
from gamed.games.endgame.messages import NOBODY, Phase
from gamed.games.endgame.rules import stored
from gamed.games.endgame.rules.events import Died, Ended, Event, Took
from gamed.games.endgame.rules.step import step
from gamed.games.endgame.rules.terms import PILOTS, TEAMS, Ending
from gamed.games.endgame.rules.world import World
from gamed.games.endgame.settings import Briefing, EndgameOptions
from gamed.state import dumped
from gamed.table import DELETED, Headline, Seat, Table
from protocols.refusal import Refusal
from protocols.vocabulary import Command

_START = "start"
_PLAYING = Phase.PLAYING


@dataclass
class EndgameState:
    """All but the world."""

    options: EndgameOptions
    crew: Crew
    phase: Phase = Phase.GATHERING
    result: messages.Result | None = None


class EndgameLogic(Logic):
    capacity = len(PILOTS)

    def __init__(
        self, table: Table, state: EndgameState, world: World, helms: Sequence[list[Any]] = ()
    ) -> None:
        self.name = f"Arena {table.charter.id}"
        self._table = table
        self._state = state
        self._crew = state.crew
        self._pilot_of = {flyer.seat: pilot for pilot, flyer in state.crew.seated.items()}
        self._world = world
        self._helms = self._fresh_helms()
        for helm, dump in zip(self._helms, helms, strict=False):
            helm.load(dump)

    def tick(self) -> None:
        if self._state.phase is _PLAYING:
            world, helms = self._world, self._helms
            events = step(world, controls_at(world.tick + 1, helms))
            self._table.send_frame(frame(world, helms))
            for event in events:
                self._act_on(event)

    def join(self, seat: Seat, profile: Json) -> None:
        team = self._table.charter.side_of(seat)
        if team is None and self._state.phase is Phase.PLAYING:
            team = self._crew.old_team(seat)  # Or a loser could leave, and come back a winner.
        self._crew.admit(seat, team)
        self._crew_changed()
        if self._state.phase is Phase.GATHERING:
            self._table.set_deadline(_START, 0)  # By then the bots have come or gone.

    def leave(self, seat: Seat) -> None:
        self._crew.of(seat).seat = 0
        if self._state.phase is Phase.GATHERING:
            self._crew.start_afresh()
        self._crew_changed()

    def presence_changed(self, seat: Seat) -> None:
        self._helms[self._pilot_of[seat.id]] = self._helm_for(seat.id)
        self._crew_changed()

    def name_changed(self, seat: Seat) -> None:
        self._crew.of(seat).name = seat.name
        self._crew_changed()

    def forget(self, player: int) -> bool:
        named = [f for f in self._crew.flyers if f.player == player and f.name != DELETED]
        for flyer in named:
            flyer.name = DELETED
        if named:
            self._crew_changed()
        return bool(named)

    def deadline(self, name: str) -> None:
        if self._starts_with(len(self._table.seats)) and not self._table.draining:
            self._start()

    def forfeit(self, winner: str) -> None:
        self._end(TEAMS.index(winner), Ending.FORFEIT)

    def score_of(self, team: str) -> int:
        return self._world.lives[TEAMS.index(team)]

    def plays_on(self) -> bool:
        return self._state.phase is Phase.PLAYING or self._starts_with(self._table.charter.bots)

    def bots_needed(self) -> int:
        return self.capacity - self._people() if self._state.phase is Phase.PLAYING else 0

    def spare_bot(self, bots: Sequence[Seat]) -> Seat:
        """One of the team with more bots, so that a newcomer evens the sides."""
        teams = [self.team(bot) for bot in bots]
        return max(bots, key=lambda bot: teams.count(self.team(bot)))

    def command(self, seat: Seat, command: Command) -> None:
        if self._state.phase is Phase.PLAYING:
            raise Refusal("out_of_turn", "A match is under way.")
        match command:
            case messages.Choose(team):
                self._table.check_sides_are_free()
                self._crew.choose(seat, team)
                self._crew_changed()
            case messages.Start():
                self._table.check_leader(seat)
                self._table.check_not_draining()
                self._start()

    def view(self, seat: Seat | None) -> messages.Arena:
        state, world = self._state, self._world
        return messages.Arena(
            state.phase,
            state.options.level,
            projection.laws(world, state.options.booleit_speed),
            projection.rocks(world),
            projection.pickups(world),
            self._crew_view(),
            projection.whole_frame(world, self._helms),
            state.result,
        )

    def view_extras(self, seat: Seat | None) -> list[messages.Brief]:
        briefing = self._state.options.briefing
        due = briefing is not Briefing.NONE and self._state.phase is Phase.GATHERING
        hosting = seat is not None and seat.id == self._table.leader
        return [messages.Brief(briefing is Briefing.FLIGHT)] if due and hosting else []

    def bot_view(self, seat: Seat) -> Sight | None:
        if self._state.phase is not Phase.PLAYING:
            return None
        return Sight(
            self._world, self._world.pilots[self._pilot_of[seat.id]], self._state.options.level
        )

    def team(self, seat: Seat) -> str:
        return TEAMS[self._pilot_of[seat.id] // 2]

    def dump(self) -> Json:
        helms = [helm.dump() for helm in self._helms]
        return {"room": dumped(self._state), "world": stored.dump(self._world), "helms": helms}

    def _fresh_helms(self) -> list[Helm]:
        seats = {pilot: seat for seat, pilot in self._pilot_of.items()}
        return [self._helm_for(seats.get(pilot, 0)) for pilot in range(len(PILOTS))]

    def _helm_for(self, seat: int) -> Helm:
        """It knows nothing of what was sent before now."""
        if seat not in self._table.seats:
            return Helm(None)
        inputs = self._table.inputs(self._table.seats[seat])
        inputs.take()
        return Helm(inputs)

    def _people(self) -> int:
        return sum(not seat.bot for seat in self._table.seats.values())

    def _starts_with(self, seats: int) -> bool:
        charter, options = self._table.charter, self._state.options
        reading = options.briefing is not Briefing.NONE and self._people() == 1
        full = seats == self.capacity and not (options.wait or charter.key or reading)
        return self._state.phase is Phase.GATHERING and (full or bool(charter.sides))

    def _start(self) -> None:
        table, state = self._table, self._state
        if state.phase is Phase.OVER:
            self._world = state.options.world(table.random.getrandbits(32))
        state.phase, state.result = Phase.PLAYING, None
        table.release_away_seats()
        table.settle()
        self._crew.start_afresh()
        self._helms = self._fresh_helms()
        table.send(self.view(None))
        table.begin_match()

    def _act_on(self, event: Event) -> None:
        table = self._table
        match event:
            case Took(pilot, kind):
                table.send(messages.Collected(pilot, kind))
            case Died(pilot, cause, shooter):
                self._crew.count(event)
                table.send(messages.LifeLost(pilot, cause, NOBODY if shooter is None else shooter))
                self._crew_changed()
            case Ended(winner, ending):
                self._end(winner, ending)

    def _end(self, winner: int | None, ending: Ending) -> None:
        table, state = self._table, self._state
        state.phase = Phase.OVER
        state.result = messages.Result(NOBODY if winner is None else winner, ending)
        table.send(self.view(None))
        headline = Headline({team: self.score_of(team) for team in TEAMS})
        won = None if winner is None else TEAMS[winner]
        table.record_match(self._crew.scores(), won, headline=headline)

    def _crew_changed(self) -> None:
        before = self._pilot_of
        self._pilot_of = {flyer.seat: pilot for pilot, flyer in self._crew.seated.items()}
        for seat, pilot in self._pilot_of.items() - before.items():
            self._helms[pilot] = self._helm_for(seat)
        self._table.send(self._crew_view())

    def _crew_view(self) -> messages.Crew:
        return messages.Crew(self._table.leader, self._crew.members())
