"""The cursor, and the moves that keys make with it."""

from collections.abc import Callable

from gamed.games.fencing.messages import Write
from gamed.games.fencing.terminal.sheet import Entry, Sheet
from protocols.vocabulary import Command


class Pen:
    entry: Entry
    square: int

    def __init__(self, sheet: Sheet, entry: Entry, send: Callable[[Command], None]) -> None:
        self.sheet = sheet
        self._send = send
        self._place(entry, entry.squares[0])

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
        entry = next(filter(self.sheet.is_open, later), later[0])
        self._place(entry, entry.squares[0])

    def to_end(self, index: int) -> None:
        self._place(self.entry, self.entry.squares[index])

    def write(self, text: str) -> None:
        """People type the whole word or only its missing letters. Either passes what is claimed."""
        sheet = self.sheet
        while not self._past_end and self.square in sheet.owners:
            spelt = sheet.letters.get(self.square, "").startswith(text)
            self._advance()
            if spelt:
                return
        if not self._past_end:
            self._send(Write(self.square, text))
            self._advance()

    def ask(self, command: Callable[[int], Command]) -> None:
        """About the first open square from the cursor on."""
        while not self._past_end and self.square in self.sheet.owners:
            self._advance()
        if self.square not in self.sheet.owners:
            self._send(command(self.square))
            self._advance()

    def backspace(self) -> None:
        squares = self.entry.squares
        back = 0 if self._past_end else 1
        self._place(self.entry, squares[max(0, squares.index(self.square) - back)])
        self.rub_out()

    def rub_out(self) -> None:
        mark = self.sheet.marks.get(self.square)
        if mark and mark.text and self.square not in self.sheet.owners:
            self._send(Write(self.square, ""))

    def _advance(self) -> None:
        squares = self.entry.squares
        self._past_end = self.square == squares[-1]
        if not self._past_end:
            self.square = squares[squares.index(self.square) + 1]

    def _put(self, square: int, down: bool) -> Entry:
        self._place(max(self.sheet.through(square), key=lambda one: one.down == down), square)
        return self.entry

    def _place(self, entry: Entry, square: int) -> None:
        self.entry, self.square = entry, square
        self._past_end = False  # A letter too many must not cost a miss.
