"""A sound little game, which tests of `gamed.testing` then spoil: two teams race by dice."""

from dataclasses import dataclass, field
from pathlib import Path

from gamed.game import Bot, Game, Logic, TeamSizes
from gamed.state import dumped, loaded
from gamed.validation import Model
from protocols.refusal import Refusal
from protocols.schema import U8, U16
from protocols.vocabulary import Command, Event, Vocabulary

TEAMS = ("red", "blue")


class Roll(Command, type=0x8001):
    dice: U8


class View(Event, type=0x8001):
    places: list[U16]
    turn: U8
    winner: U8 | None
    own_team: U8 | None


class Options(Model):
    goal: int = 30


@dataclass
class State:
    goal: int
    teams: dict[int, int] = field(default_factory=dict)
    places: list[int] = field(default_factory=lambda: [0, 0])
    playing: bool = False
    turn: int = 0
    winner: int | None = None


class RaceLogic(Logic):
    name = "Race"
    capacity = 3

    def __init__(self, table, state):
        self.table, self.state = table, state

    def join(self, seat, profile):
        side, taken = self.table.charter.side_of(seat), [*self.state.teams.values()]
        self.state.teams[seat.id] = min((0, 1), key=taken.count) if side is None else side

    def leave(self, seat):
        del self.state.teams[seat.id]

    def tick(self):
        state = self.state
        if not state.playing and state.winner is None and len({*state.teams.values()}) == 2:
            self.begin()

    def begin(self):
        self.state.playing = True
        self.table.keep()
        self.table.begin_match()

    def command(self, seat, command):
        self.check(seat, command)
        self.move(sum(self.die() for _ in range(command.dice)))
        self.show()
        if max(self.state.places) >= self.state.goal:
            self.forfeit(self.team(seat))

    def check(self, seat, command):
        if not self.state.playing or self.state.teams[seat.id] != self.state.turn:
            raise Refusal("out_of_turn", "It is not your turn.")
        if command.dice > 2:
            raise Refusal("too_many", "Roll two dice at most.")

    def die(self):
        return self.table.random.randint(1, 6)

    def move(self, steps):
        self.state.places[self.state.turn] += steps
        self.state.turn = 1 - self.state.turn

    def show(self):
        self.table.send_frames(self.view)

    def forfeit(self, winner):
        self.state.playing, self.state.winner = False, TEAMS.index(winner)
        self.show()
        self.record(winner)

    def record(self, winner):
        rows = [seat.score_row(self.team(seat), 0) for seat in self.table.seats.values()]
        self.table.record_match(rows, winner)

    def team(self, seat):
        return TEAMS[self.state.teams[seat.id]]

    def view(self, seat):
        state = self.state
        return View([*state.places], state.turn, state.winner, seat and state.teams[seat.id])

    def dump(self):
        return dumped(self.state)


class RaceBot(Bot):
    """It has a mind, which a restart loses: it waits for a while before each roll."""

    patience = 0

    def act(self, view, roster):
        self.patience = (self.patience or self.random.randint(1, 3)) - 1
        return [] if self.patience else [Roll(1)]


class Race(Game):
    name = "race"
    title = "Race"
    blurb = "For tests."
    vocabulary = Vocabulary(globals())
    client = Path(__file__).parent
    options = Options
    bot = RaceBot
    teams = TeamSizes(1, 1)
    tick_seconds = 0.3

    def __init__(self, logic=RaceLogic, **parts):
        self.logic = logic
        vars(self).update(parts)

    async def create(self, table, options):
        return self.logic(table, State(options.goal))

    def restore(self, table, state):
        return self.logic(table, loaded(State, state))
