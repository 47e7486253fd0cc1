"""Fencing's screen and keys."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import ClassVar

import urwid

from gamed.games.fencing import messages
from gamed.games.fencing.rules.puzzle import ANSWER_CHARACTERS
from gamed.games.fencing.rules.terms import Level, Phase
from gamed.games.fencing.terminal import panels
from gamed.games.fencing.terminal.grid import Picture
from gamed.games.fencing.terminal.pen import Pen
from gamed.games.fencing.terminal.sheet import Sheet
from gamed.terminal.drawing import ACCENT, BOLD, FAINT, WARNING, centred, key_table, lines
from gamed.terminal.view import GameView, Markup, Stage
from protocols.matches import InFixture
from protocols.vocabulary import Event

LEAST_CLUE_COLUMNS = 16

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_KEYS = [
    ("A letter", "Write it in the cursor's square."),
    ("Ctrl-K", "Whether the cursor skips claimed squares, or visits each."),
    ("Arrows, Space", "Move; switch between Across and Down."),
    ("Tab", "The next open clue; with Shift, the one before."),
    ("Backspace, Del", "Rub out."),
    ("? =", "Reveal a square; check the word, if autocheck is off."),
    ("`", "Begin or end a rebus: several letters, or a symbol."),
]


class FencingView(GameView):
    presets: ClassVar[Mapping[str, Mapping[str, str]]] = {
        f"{level.title()} bot": {"level": level} for level in Level
    }

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._sheet: Sheet | None = None
        self._pen: Pen | None = None
        self._rebus: str | None = None
        self._times: messages.Times | None = None
        self._awaited: list[int] = []  # Those who are finishing the grid while the host waits.
        self._gaze = 0  # What the grid scrolls to while there is no cursor.

    def event_received(self, event: Event) -> None:
        sheet, now = self._sheet, self.stage.now()
        match event:
            case messages.Board():
                sides = sheet.sides if sheet else []
                sheet = self._sheet = Sheet(event, self.stage.seat, now, sides)
                self._awaited = []
                if self._pen and self._pen.entry in sheet.entries:
                    self._pen.sheet = sheet
                else:
                    self._pen = self._rebus = None
            case messages.Update() if sheet:
                sheet.learn(event, now)
                if event.clues and not event.mover:
                    self.stage.note("You were fenced in, so here is a new clue.")
            case messages.Pointed(seat, square) if sheet:
                sheet.pointers[seat] = square
            case messages.Waiting(seats):
                self._awaited = seats
            case InFixture(sides) if sheet:
                sheet.sides = sides
            case messages.Times():
                self._times = event
        if sheet and sheet.entries and not self._pen:
            first = next(filter(sheet.is_open, sheet.entries), sheet.entries[0])
            self._pen = Pen(sheet, first, self.stage)
        if self._pen:
            self._pen.look()

    def draw(self, columns: int, rows: int) -> urwid.Widget:
        sheet, pen, now = self._sheet, self._pen, self.stage.now()
        if not sheet:
            return centred("Entering…")
        if not (grid := sheet.board.grid):
            return panels.gathering(sheet, self.stage.name_of(sheet.host), self._times)
        if pen:
            pen.look()  # A view has no timers, but is drawn several times a second.
        rows, columns = rows - 3, columns - 1
        clue_columns = LEAST_CLUE_COLUMNS + 2 if columns >= 60 else 0
        picture = Picture(sheet, grid, pen, now)
        width, squares, beyond = picture.draw(
            columns - clue_columns, rows, pen.square if pen else self._gaze
        )
        middle = lines(squares)
        if (spare := columns - width - 2) >= LEAST_CLUE_COLUMNS:
            side = lines(self._side(sheet, spare, rows))
            middle = urwid.Columns([(width, middle), side], 2)
        news = panels.holdup(sheet, self._awaited) if self._awaited else None
        top = urwid.Text(news or panels.scores(sheet, now, beyond), wrap="clip")
        clue = lines([self._clue(sheet, grid)], wrap=True)
        return urwid.Padding(urwid.Pile([("pack", top), middle, (2, clue)]), left=1)

    def key_pressed(self, key: str) -> None:
        if not (sheet := self._sheet):
            return
        phase, send = sheet.board.phase, self.stage.send
        if phase is Phase.GATHERING:
            if key in ("1", "2", "3", "4"):
                send(messages.Choose(int(key) - 1))
            elif key == " ":
                send(messages.Start())
        elif key == "ctrl n" and sheet.seat in self._awaited:
            send(messages.Agree())
        elif phase is Phase.OVER and key in ("ctrl n", "ctrl t") and not self._times:
            send(messages.Start() if key == "ctrl n" else messages.Regroup())
        elif self._pen and self._rebus is not None:
            self._spell(self._pen, self._rebus, key)
        elif self._pen:
            self._move(sheet, self._pen, key)
        elif key in _ARROWS:
            (dx, dy), (y, x) = _ARROWS[key], divmod(self._gaze, sheet.width)
            x, y = min(max(x + 4 * dx, 0), sheet.width - 1), y + 4 * dy
            self._gaze = min(max(y, 0), sheet.height - 1) * sheet.width + x

    def keys(self) -> Sequence[tuple[str, str]]:
        if not (sheet := self._sheet) or not self.stage.seat:
            return [("Arrows", "look around")]
        hosting = sheet.host == self.stage.seat
        if sheet.board.phase is Phase.GATHERING:
            may_start = hosting and not (self._times and self._times.tried)
            teams = [(f"1-{len(sheet.teams)}", "team")] * (not sheet.unopposed)
            return teams + [("Space", "start")] * may_start
        if self._rebus is not None:
            return [("`", "write the rebus")]
        again = [("Ctrl-N", "new match"), ("Ctrl-T", "gather" if sheet.unopposed else "teams")]
        return [
            *again * (hosting and sheet.board.phase is Phase.OVER and not self._times),
            *[("Ctrl-N", "move on")] * (sheet.seat in self._awaited),
            ("Tab", "next clue"),
            *[("=", "check")] * (not sheet.board.rules.autocheck),
            ("Space", "turn"),
            ("?", "reveal"),
            ("`", "rebus"),
        ]

    def help(self) -> Sequence[Markup]:
        notes = self._sheet.board.notes if self._sheet else ""
        return [
            "A right letter claims its square, and opens the clues through it. A rival's square "
            "opens nothing, so fence them in. After a miss, the square must cool.",
            *[f"The setter's notes: {notes}"] * bool(notes),
            "",
            "White squares are in reach, and grey ones are not yet. A rival's square has their "
            "mark. ✗ is a miss, ? a note or a letter that waits, + a rebus, "
            "* a team-mate's cursor, and • a letter that your team has not earned.",
            "",
            *key_table(_KEYS),
        ]

    def _move(self, sheet: Sheet, pen: Pen, key: str) -> None:
        before = pen.square
        if key in _ARROWS:
            pen.arrow(*_ARROWS[key])
        elif key in ("tab", "shift tab"):
            pen.next_entry(1 if key == "tab" else -1)
        elif key in ("home", "end"):
            pen.to_end(0 if key == "home" else -1)
        elif key == " ":
            pen.turn()
        elif key == "ctrl k":
            pen.toggle_skipping()
        elif sheet.team is not None:
            self._edit(pen, key)
        mates = [] if sheet.team is None else sheet.members_of(sheet.team)
        if pen.square != before and sum(not mate.bot for mate in mates) > 1:
            self.stage.send(messages.Point(pen.square, pen.entry.down))

    def _edit(self, pen: Pen, key: str) -> None:
        if key == "backspace":
            pen.backspace()
        elif key == "delete":
            pen.rub_out()
        elif key == "?":
            pen.reveal()
        elif key == "=":
            pen.check()
        elif key in ("`", "insert"):
            self._rebus = ""
        elif len(key) == 1 and key.isalnum():  # Stray punctuation must not cost a miss.
            pen.write(key.upper())

    def _spell(self, pen: Pen, rebus: str, key: str) -> None:
        if key in ("`", "insert", "tab"):
            self._rebus = None
            if rebus.strip():
                pen.write(rebus)
        elif key == "backspace":
            self._rebus = rebus[:-1]
        elif len(key) == 1 and key.isprintable():
            self._rebus = (rebus + key.upper())[:ANSWER_CHARACTERS]

    def _side(self, sheet: Sheet, columns: int, rows: int) -> list[Markup]:
        people = panels.players(sheet, columns)
        if not self._pen:
            return people
        if sheet.board.result or rows > 20:
            people = [*people[: rows // 2], ""]
            return people + panels.clues(sheet, self._pen.entry, columns, rows - len(people))
        return panels.clues(sheet, self._pen.entry, columns, rows)

    def _clue(self, sheet: Sheet, grid: messages.Grid) -> Markup:
        pen, now = self._pen, self.stage.now()
        title = grid.title + f", by {grid.author}" * bool(grid.author)
        if sheet.board.phase is Phase.COUNTDOWN:
            return [(BOLD, f"Starting in {max(1, ceil(sheet.ends_at - now))}… "), title]
        if sheet.board.result and self._times and self._times.own:
            return [[line, "\n"] for line in panels.best_times(self._times)]
        outcome: list[Markup] = [[line, "\n"] for line in panels.outcome(sheet, now)]
        if not pen:
            end = "the round's end" if sheet.sides else "the end"
            return [*outcome, title, (FAINT, f"\nSpectators see no letters or clues until {end}.")]
        if self._rebus is not None:
            return [(ACCENT, "Rebus: "), f"{self._rebus}_"]
        cooling = ceil(sheet.cools_at.get(pen.square, 0) - now)
        cool = f"  Cooling: {cooling} s" * (cooling > 0 and pen.square not in sheet.owners)
        if pen.stuck:
            cool = "  Going over claimed squares? Type on, or press = to enter as shown."
        clue = f"{pen.entry.clue} ({len(pen.entry.squares)})"
        return [*outcome, (ACCENT, f"{pen.entry.name}: "), (BOLD, clue), (WARNING, cool)]
