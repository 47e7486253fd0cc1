"""Where a grid's blocks are."""

from dataclasses import dataclass
from functools import cache, cached_property
from math import isqrt
from pathlib import Path
from random import Random
from re import finditer

from gamed.games.fencing.rules.bases import Survey
from gamed.games.fencing.rules.puzzle import Entry, Puzzle, Square

PATTERNS = Path(__file__).parent / "data" / "patterns.txt"
BLOCK = "#"
TITLE = "Fresh Grid"
AUTHOR = "gamed (model-written)"


@dataclass(frozen=True)
class Pattern:
    """A square grid, row after row. Whatever is not a block is white, so it may be filled in."""

    squares: str

    @property
    def size(self) -> int:
        return isqrt(len(self.squares))

    @cached_property
    def rows(self) -> list[str]:
        return [self.squares[at : at + self.size] for at in range(0, len(self.squares), self.size)]

    @cached_property
    def slots(self) -> list[tuple[int, ...]]:
        """The squares of each entry, in the order of a puzzle's entries."""
        size = self.size
        lines = [range(y * size, (y + 1) * size) for y in range(size)]
        lines += [range(x, size * size, size) for x in range(size)]
        slots = [
            tuple(line[run.start() : run.end()])
            for line in lines
            for run in finditer("[^#]+", self.squares[line.start : line.stop : line.step])
        ]
        return sorted(slots, key=lambda slot: (_is_down(slot), slot))

    @cached_property
    def answers(self) -> list[str]:
        return ["".join(self.squares[at] for at in slot) for slot in self.slots]

    @cached_property
    def unclued(self) -> Puzzle:
        starts = sorted({slot[0] for slot in self.slots})
        numbers = {at: number for number, at in enumerate(starts, 1)}
        return Puzzle(
            title=TITLE,
            author=AUTHOR,
            copyright="",
            notes="",
            width=self.size,
            height=self.size,
            squares=tuple(Square(letter.strip(BLOCK)) for letter in self.squares),
            entries=tuple(Entry(numbers[s[0]], _is_down(s), s, []) for s in self.slots),
        )

    @cached_property
    def bases(self) -> list[list[int]]:
        """Those of as many teams as it is designed for."""
        return Survey().bases(self.unclued, 4 if self.size >= 11 else 2)

    def filled(self, answers: list[str]) -> "Pattern":
        squares = list(self.squares)
        for slot, answer in zip(self.slots, answers, strict=True):
            for at, letter in zip(slot, answer, strict=True):
                squares[at] = letter
        return Pattern("".join(squares))

    def views(self) -> list["Pattern"]:
        """Itself, mirrored, and both with rows for columns. A half turn adds nothing."""
        mirrored = [row[::-1] for row in self.rows]
        return [
            Pattern("".join(map("".join, lines)))
            for rows in (self.rows, mirrored)
            for lines in (rows, zip(*rows, strict=True))
        ]


@cache
def patterns(size: int) -> list[Pattern]:
    """The file has one a line, with a space between rows."""
    found = (Pattern(line.replace(" ", "")) for line in PATTERNS.read_text("ascii").splitlines())
    return [pattern for pattern in found if pattern.size == size]


def any_pattern(size: int, random: Random) -> Pattern:
    return random.choice(random.choice(patterns(size)).views())


def _is_down(slot: tuple[int, ...]) -> bool:
    return slot[-1] - slot[0] >= len(slot)
