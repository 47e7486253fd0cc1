"""A game for testing the core: it has teams, a secret for each seat, a batch step and faults."""

from pathlib import Path

from gamed.game import Bot, Game, Logic, TeamSizes
from gamed.validation import Model
from protocols.refusal import Refusal
from protocols.schema import U32
from protocols.vocabulary import Command, Event, Vocabulary


class Do(Command, type=0x8001):
    what: str


class View(Event, type=0x8001):
    ticks: U32
    secret: str


class Step(Event, type=0x8002):
    ticks: U32


class ToyOptions(Model):
    seats: int = 4


class ToyLogic(Logic):
    name = "Toy room"

    tick_cost = bot_cost = 0

    def __init__(self, table, capacity, spend):
        self.spend = spend
        self.table = table
        self.capacity = capacity
        self.ticks = self.steps = 0
        self.heard = []
        self.faults = set()
        self.leading = None
        self.holding = False

    def note(self, what, *details):
        if what in self.faults:
            raise RuntimeError(f"a fault in {what}")
        self.heard.append((what, *details))

    def join(self, seat, profile):
        if seat.name == "Unwelcome":
            raise Refusal("unwelcome", "Not you.")
        self.note("join", seat.name)

    def leave(self, seat):
        self.note("leave", seat.name)

    def presence_changed(self, seat):
        self.note("drop" if seat.away else "return", seat.name)

    def command(self, seat, command):
        self.note("command", seat.name, command.what)
        match command.what:
            case what if what.startswith("spend "):
                self.spend(float(what.split()[1]))
            case "refuse":
                raise Refusal("no", "No.")
            case "alarm":
                self.table.set_deadline("alarm", 2)
            case "begin":
                self.table.begin_match()
            case "finish":
                self.finish(None)
            case "lead":
                self.leading = self.team(seat)
            case "win":
                self.finish(self.team(seat))

    def said(self, seat, text):
        if text.startswith("spend "):
            self.command(seat, Do(text))

    def finish(self, winner):
        seats = self.table.seats.values()
        self.table.record_match([s.score_row(self.team(s), s.id * 10) for s in seats], winner)

    forfeit = finish

    def holds_seats(self):
        return self.holding

    def score_of(self, team):
        return int(team == self.leading)

    async def upload(self, seat, name, content):
        if name == "wrong":
            raise Refusal("bad_file", "Not that.")
        self.note("upload", seat.name, name, content)

    def tick(self):
        if "tick" in self.faults:
            raise RuntimeError("a fault in tick")
        self.ticks += 1
        self.spend(self.tick_cost)
        self.table.send_frame(Step(self.ticks))

    def deadline(self, name):
        self.note("deadline", name)
        if name == "begin":
            self.table.begin_match()

    def view(self, seat):
        if "view" in self.faults:
            raise RuntimeError("a fault in view")
        return View(self.ticks, f"secret of {seat.name}" if seat else "")

    def bot_view(self, seat):
        self.spend(self.bot_cost)
        return self.view(seat)

    def team(self, seat):
        side = self.table.charter.side_of(seat)
        return ("red", "blu")[1 - seat.id % 2 if side is None else side]

    def dump(self):
        return {"capacity": self.capacity}


class ToyBot(Bot):
    def act(self, view, roster):
        return [Do("refuse"), Do(view.secret)]


class Toy(Game):
    name = "toy"
    title = "Toy"
    blurb = "For tests."
    vocabulary = Vocabulary(globals())
    client = Path(__file__).parent
    options = ToyOptions
    bot = ToyBot
    teams = TeamSizes(1, 3)
    tick_seconds = 0.25
    rooms_per_batch = 3

    def __init__(self):
        self.batches = []
        self.spend = lambda seconds: None

    async def create(self, table, options):
        if table.charter.sides:
            table.set_deadline("begin", 0)
        return ToyLogic(table, options.seats, self.spend)

    def restore(self, table, state):
        return ToyLogic(table, state["capacity"], self.spend)

    def step_batch(self, logics):
        if any("batch" in logic.faults for logic in logics):
            raise RuntimeError("a fault in batch")
        self.batches.append(len(logics))
        for logic in logics:
            logic.steps += 1
