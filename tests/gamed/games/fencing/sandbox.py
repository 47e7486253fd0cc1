"""Small puzzles, a match with no room around it, and a player who keeps what they are told."""

import re
from dataclasses import replace

from gamed.games.fencing import messages
from gamed.games.fencing.library import Library
from gamed.games.fencing.picking import Pick
from gamed.games.fencing.rules import moves
from gamed.games.fencing.rules.bases import Survey
from gamed.games.fencing.rules.events import Began, Move
from gamed.games.fencing.rules.match import fold
from gamed.games.fencing.rules.puzzle import Entry, Puzzle, Span, Square
from gamed.games.fencing.rules.referee import Referee
from gamed.games.fencing.settings import FencingOptions
from gamed.games.fencing.state import setup_for

BLUE, RED, GREEN, GOLD = range(4)

# A path from blue's corner to red's: five entries, each of which crosses only the next.
STAIRS = ["####GHI", "####F##", "##CDE##", "##B####", "XYA####"]
# Corners of 3 x 4, which the corner rule takes.
FIELD = ["ABC#DEF", "GHI#JKL", "MNOPQRS", "TUVWXYZ", "#ABCDE#", "FGHIJKL", "MNOPQRS"]
FIELD += ["TUV#WXY", "ZAB#CDE"]


def puzzle(rows, title="Test"):
    """A row is a string, or a list where squares hold more than a letter."""
    width, height = len(rows[0]), len(rows)
    squares = [Square("" if text == "#" else text) for row in rows for text in row]
    lines = [(False, range(y * width, (y + 1) * width)) for y in range(height)]
    lines += [(True, range(x, width * height, width)) for x in range(width)]
    runs = sorted(
        (down, tuple(line[run.start() : run.end()]))
        for down, line in lines
        for run in re.finditer("o{2,}", "".join("o" if squares[s].answer else "#" for s in line))
    )
    starts = sorted({run[0] for _, run in runs})
    entries = [
        Entry(starts.index(run[0]) + 1, down, run, [Span(f"<clue {place}>", [])])
        for place, (down, run) in enumerate(runs)
    ]
    return Puzzle(title, "Tester", "", "<notes>", width, height, tuple(squares), tuple(entries))


def with_square(grid, square, **changes):
    squares = list(grid.squares)
    squares[square] = replace(squares[square], **changes)
    return replace(grid, squares=tuple(squares))


class Sandbox:
    """A square is named by its answer, so those must differ. Times are in seconds."""

    def __init__(self, rows=STAIRS, bases=None, **options):
        self.puzzle = puzzle(rows)
        options = FencingOptions(**{"goal_percent": 100, **options})
        if bases:
            words = [self.puzzle.answer(entry) for entry in self.puzzle.entries]
            bases = [[words.index(word) for word in base.split()] for base in bases]
        bases = bases or Survey(nearest_squares=1).bases(self.puzzle, options.teams)
        self.match = fold(setup_for(Pick("", self.puzzle, bases), options), [Began(0)])
        self.referee = Referee(self.match)
        self.now = 0

    def square(self, name):
        return [square.answer for square in self.puzzle.squares].index(name)

    def act(self, action, team, name, *more, member=None):
        move = Move(self.now, team if member is None else member, team, self.square(name))
        self.match.apply(event := action(self.match, move, *more))
        self.wait(0)
        return event

    def claim(self, team, names):
        for name in names:
            self.act(moves.write, team, name, name)

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        for event in self.referee.due(self.now):
            self.match.apply(event)

    def unlocked(self, team):
        entries = self.puzzle.entries
        return {self.puzzle.answer(entries[e]) for e in self.match.sides[team].unlocked}

    def tokens(self, team):
        return self.match.tokens(team, self.now)[0]

    def scores(self):
        return [(side.entries, side.squares) for side in self.match.sides]


def open_room(rig, grid=None, bots=0, **options):
    """A room that has chosen a puzzle of the test's own."""
    card, _ = Library(rig.settings.data).add(grid or puzzle(FIELD))
    return rig.open("fencing", bots, puzzle=card.id, **{k: str(v) for k, v in options.items()})


def answers(room):
    """By square."""
    squares = room.logic.dump()["bout"]["setup"]["puzzle"]["squares"]
    return {place: square["answer"] for place, square in enumerate(squares) if square["answer"]}


def begin(rig, room, *names):
    """The first of them is the host, and on blue."""
    players = [rig.guest(name, room) for name in names]
    players[0].send(messages.Start())
    rig.advance(3)
    return players


def pieced_together(events):
    """The view that a client has, from its last `Board` and each `Update` since."""
    view = None
    for event in events:
        if isinstance(event, messages.Board):
            view = {"phase": event.phase, "members": {}, "marks": {}}
            view |= {"clues": [], "claims": [], "letters": set()}
        if isinstance(event, messages.Board | messages.Update):
            view |= {"host": event.host, "teams": [(t.entries, t.squares) for t in event.teams]}
            view["tokens"] = [team.tokens for team in event.teams]
            view["members"] |= {member.id: member for member in event.members}
            view["clues"] = sorted(view["clues"] + event.clues, key=lambda c: (c.down, c.start))
            view["claims"] += event.claims
            view["letters"] |= set(event.letters)
            view["marks"] |= {mark.square: (mark.text, mark.wrong) for mark in event.marks}
    claimed = {claim.square for claim in view["claims"]}
    view["marks"] = {s: mark for s, mark in view["marks"].items() if mark[0] and s not in claimed}
    view["members"] = {id: m for id, m in view["members"].items() if m.seat or m.squares}
    return view
