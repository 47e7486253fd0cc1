"""One room: its seats, and a match from its start to its result."""

from dataclasses import dataclass, field
from math import ceil

from gamed.game import Json, Logic
from gamed.state import dumped
from gamed.table import Headline, Seat, Table
from protocols.refusal import Refusal
from protocols.vocabulary import Command

from . import rules
from .messages import VOCABULARY, Again, Phase, Player, Point, Steer, View
from .rules import TEAMS, TICKS_PER_SECOND, Options, World

COUNTDOWN_SECONDS = 3


@dataclass
class State:
    """All that the room must remember. What is not in here is lost in a restart."""

    options: Options
    world: World = field(default_factory=World)
    phase: Phase = Phase.WAITING
    ticks_left: int = 0  # Of this phase.
    winner: int | None = None


class LivegameLogic(Logic):
    name = "Livegame"
    capacity = len(TEAMS)

    def __init__(self, table: Table, state: State) -> None:
        self.table, self.state = table, state

    def join(self, seat: Seat, profile: Json) -> None:
        """The seat gets the side that the lobby chose for it, or else a free one."""
        taken = {runner.side for runner in self.state.world.runners.values()}
        free = [side for side in range(len(TEAMS)) if side not in taken]
        chosen = self.table.charter.side_of(seat)
        rules.add_runner(self.state.world, seat.id, chosen if chosen in free else free[0])

    def leave(self, seat: Seat) -> None:
        del self.state.world.runners[seat.id]

    def command(self, seat: Seat, command: Command) -> None:
        """`Steer` never comes here. It is the game's input, and waits for the tick."""
        match command:
            case Again():
                self.table.check_leader(seat)
                if self.state.phase is not Phase.OVER:
                    raise Refusal("out_of_turn", "This match is not over.")
                earlier, self.state = self.state, State(self.state.options)
                for seat_id, runner in earlier.world.runners.items():
                    rules.add_runner(self.state.world, seat_id, runner.side)

    def tick(self) -> None:
        table, state = self.table, self.state
        self._take_inputs()
        state.ticks_left = max(0, state.ticks_left - 1)
        match state.phase:
            case Phase.WAITING if len(table.seats) >= 2 and not table.draining:
                self._enter(Phase.COUNTDOWN, COUNTDOWN_SECONDS)
                table.begin_match()
            case Phase.COUNTDOWN if state.ticks_left == 0:
                self._enter(Phase.PLAYING, state.options.seconds)
            case Phase.PLAYING:
                rules.step(state.world, state.options, table.random)
                if state.ticks_left == 0:
                    self._finish(rules.leader(state.world))
        table.send_frame(self.view(None))

    def view(self, seat: Seat | None) -> View:
        """What that seat may see. A spectator's seat is None."""
        state, world = self.state, self.state.world
        return View(
            phase=state.phase,
            seconds_left=ceil(state.ticks_left / TICKS_PER_SECOND),
            winner=state.winner,
            players=[
                Player(seat_id, runner.side, Point(*runner.square), runner.score)
                for seat_id, runner in world.runners.items()
            ],
            coins=[Point(*coin) for coin in world.coins],
        )

    def dump(self) -> Json:
        return dumped(self.state)

    def team(self, seat: Seat) -> str:
        return TEAMS[self.state.world.runners[seat.id].side]

    def score_of(self, team: str) -> int:
        runners = self.state.world.runners.values()
        return sum(runner.score for runner in runners if TEAMS[runner.side] == team)

    def forfeit(self, winner: str) -> None:
        """All the other sides have resigned, or have left a rated match."""
        self._finish(TEAMS.index(winner))

    def plays_on(self) -> bool:
        return self.state.phase is not Phase.OVER

    def _take_inputs(self) -> None:
        for seat in self.table.seats.values():
            for payload in self.table.inputs(seat).take():
                command = VOCABULARY.decode_command(payload)
                assert isinstance(command, Steer)
                rules.steer(self.state.world.runners[seat.id], command.direction)

    def _enter(self, phase: Phase, seconds: int = 0) -> None:
        self.state.phase, self.state.ticks_left = phase, seconds * TICKS_PER_SECOND

    def _finish(self, winner: int | None) -> None:
        self._enter(Phase.OVER)
        self.state.winner = winner
        self.table.send(self.view(None))  # First, so that the replay has the result.
        seats = self.table.seats.values()
        rows = [seat.score_row(self.team(seat), self.score_of(self.team(seat))) for seat in seats]
        headline = Headline({row.team: row.score for row in rows})
        self.table.record_match(rows, None if winner is None else TEAMS[winner], headline=headline)
