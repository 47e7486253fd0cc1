"""A crossword, whatever file it came from. Squares are numbered row by row, from 0."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

ANSWER_CHARACTERS = 32  # In one square.


class Style(StrEnum):
    ITALIC = "italic"
    BOLD = "bold"
    UNDERLINE = "underline"
    STRIKE = "strike"
    SUBSCRIPT = "subscript"
    SUPERSCRIPT = "superscript"


@dataclass(frozen=True)
class Span:
    """A run of plain text in a clue. Its styles are all the markup there is."""

    text: str
    styles: list[Style]


@dataclass(frozen=True)
class Square:
    """With no answer it is a block, or else a void: a place that is not part of the grid."""

    answer: str = ""
    void: bool = False
    circled: bool = False
    bar_right: bool = False
    bar_below: bool = False


@dataclass(frozen=True)
class Entry:
    """A straight run of white squares. Each part of a linked clue carries the whole clue."""

    number: int
    down: bool
    squares: tuple[int, ...]
    clue: list[Span]


@dataclass(frozen=True)
class Puzzle:
    """
    Every white square is in one entry or two. The Across entries come first, each direction in
    the order of its first squares. `notes` are for the solver to read before starting.
    """

    title: str
    author: str
    copyright: str
    notes: str
    width: int
    height: int
    squares: tuple[Square, ...]
    entries: tuple[Entry, ...]

    @cached_property
    def through(self) -> dict[int, list[int]]:
        """For each white square, the places in `entries` of those that run through it."""
        through: dict[int, list[int]] = {}
        for place, entry in enumerate(self.entries):
            for square in entry.squares:
                through.setdefault(square, []).append(place)
        return through

    def answer(self, entry: Entry) -> str:
        return "".join(self.squares[square].answer for square in entry.squares)


def tidy(typed: str) -> str:
    """The one form of an answer, or a guess at one."""
    return unicodedata.normalize("NFC", typed.strip().upper())
