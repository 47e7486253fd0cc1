"""The cursor, and the moves that keys make with it."""

from math import inf
from typing import ClassVar

from gamed.games.fencing.messages import Check, Reveal, Write
from gamed.games.fencing.rules.terms import Phase
from gamed.games.fencing.terminal.run import Letters, Run
from gamed.games.fencing.terminal.sheet import Entry, Sheet
from gamed.terminal.view import Stage

PAUSE_SECONDS = 1


class Pen:
    skips: ClassVar[bool] = True
    """Whether the cursor skips claimed squares. The choice outlives rooms and connections."""

    def __init__(self, sheet: Sheet, entry: Entry, stage: Stage) -> None:
        self.sheet = sheet
        self._stage = stage
        self._noted: set[int] = set()  # Squares whose notes may still be on their way.
        self._pauses_at = inf
        self._begin(entry)

    @property
    def square(self) -> int:
        return self.entry.squares[self._run.cursor]

    @property
    def held(self) -> dict[int, str]:
        """Letters that are shown but not written, since they may be going over claimed squares."""
        return {self.entry.squares[place]: text for place, text in self._run.shown.held}

    @property
    def stuck(self) -> bool:
        """Whether held letters will wait until the solver says so."""
        return bool(self.held) and self._pauses_at == inf

    def look(self) -> None:
        """Takes note of new claims, and of a pause."""
        self._run.look(self._texts, self._stage.now())
        if self._stage.now() >= self._pauses_at:
            self._pauses_at = inf
            self._run.pause()
            self._settle()

    def arrow(self, dx: int, dy: int) -> None:
        """One across the entry turns the cursor first. It jumps what the team has not reached."""
        sheet, down = self.sheet, bool(dy)
        if down != self.entry.down and self._put(self.square, down).down == down:
            return
        y, x = divmod(self.square, sheet.width)
        while 0 <= (x := x + dx) < sheet.width and 0 <= (y := y + dy) < sheet.height:
            if sheet.through(square := y * sheet.width + x):
                self._put(square, down)
                return

    def turn(self) -> None:
        self._put(self.square, not self.entry.down)

    def next_entry(self, step: int) -> None:
        entries = self.sheet.entries[::step]
        place = entries.index(self.entry) + 1
        later = entries[place:] + entries[:place]
        self._end()
        self._begin(next(filter(self.sheet.is_open, later), later[0]))

    def to_end(self, index: int) -> None:
        self._put(self.entry.squares[index], self.entry.down)

    def toggle_skipping(self) -> None:
        Pen.skips = not Pen.skips
        self._stage.note(f"The cursor now {'skips' if Pen.skips else 'visits'} claimed squares.")
        self._end()
        self._begin(self.entry)

    def write(self, text: str) -> None:
        self.look()
        spent = self._pauses_at == inf and self._run.cursor < self._run.shown.next
        if spent and not self.held and self.square in self.sheet.marks.keys() - self.sheet.owners:
            self._begin(self.entry, self._run.cursor, pinned=True)  # To mend the last letter.
        self._write(self._run.type(text) or ())
        self._pauses_at = self._stage.now() + PAUSE_SECONDS

    def reveal(self) -> None:
        """Takes the first open square from the cursor on."""
        squares, cursor = self.entry.squares, self._run.cursor
        place = next((p for p, text in enumerate(self._texts) if p >= cursor and not text), cursor)
        self._end()
        self._begin(self.entry, place + 1, revealed=place)
        self._stage.send(Reveal(squares[place]))

    def check(self) -> None:
        """Writes the letters that are held, and checks the word's notes."""
        self._write(self._run.settle())
        for square in self.entry.squares:
            mark = self.sheet.marks.get(square)
            noted = square in self._noted or (mark and mark.text and not mark.wrong)
            if noted and square not in self.sheet.owners:
                self._stage.send(Check(square))
            self._noted.discard(square)

    def backspace(self) -> None:
        if not self._run.undo():
            shown = self._run.shown
            back = shown.next - 1 if shown.spelt else max(0, self._run.cursor - 1)
            self._begin(self.entry, back, pinned=True)
            self.rub_out()

    def rub_out(self) -> None:
        if self._run.undo():
            return
        square, mark = self.square, self.sheet.marks.get(self.square)
        if square not in self.sheet.owners and (square in self._noted or (mark and mark.text)):
            self._stage.send(Write(square, ""))
        self._noted.discard(square)
        self._put(square, self.entry.down)

    @property
    def _texts(self) -> list[str]:
        return [self.sheet.letters.get(square, "") for square in self.entry.squares]

    def _write(self, letters: Letters) -> None:
        board = self.sheet.board
        for place, text in letters:
            if (square := self.entry.squares[place]) not in self.sheet.owners:
                self._stage.send(Write(square, text))
                if board.phase is Phase.PLAYING and not board.rules.autocheck:
                    self._noted.add(square)

    def _settle(self) -> None:
        if self.held and self._run.settles:
            self._write(self._run.settle())

    def _end(self) -> None:
        self._settle()
        if left := "".join(self.held.values()):
            self._stage.note(f"{left} could be read in two ways, and was left out.")

    def _put(self, square: int, down: bool) -> Entry:
        entry = max(self.sheet.through(square), key=lambda one: one.down == down)
        self._end()
        self._begin(entry, entry.squares.index(square), pinned=True)
        return entry

    def _begin(
        self, entry: Entry, origin: int = 0, pinned: bool = False, revealed: int = 0
    ) -> None:
        self.entry = entry
        self._run = Run(self._texts, Pen.skips, origin, pinned, sorted({0, revealed}))
        self._pauses_at = inf
