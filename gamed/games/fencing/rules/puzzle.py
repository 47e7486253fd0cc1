"""A crossword, whatever file it came from. Squares are numbered row by row, from 0."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

ANSWER_CHARACTERS = 32  # In one square.

_MARKED = re.compile(r"((?:LATIN|GREEK) CAPITAL LETTER \w+) WITH ")
# Unicode's names do not relate these to plain letters. The numbers are accents that stand alone.
_PLAIN = str.maketrans({"Æ": "AE", "Œ": "OE", "Ð": "D", "Ё": "\N{CYRILLIC CAPITAL LETTER IE}"})
_PLAIN |= dict.fromkeys(range(0x300, 0x370), "")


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
    """
    With no answer it is a block, or else a void: a place that is not part of the grid.
    `answer` is the one that is shown, and `also` has any others that are right.
    """

    answer: str = ""
    void: bool = False
    circled: bool = False
    bar_right: bool = False
    bar_below: bool = False
    also: tuple[str, ...] = ()

    def accepts(self, text: str) -> bool:
        """Whether `text`, which is tidy, is a right answer or its first character."""
        if text == self.answer:
            return True
        typed = _unaccented(text)
        return any(typed in (right, right[:1]) for right in map(_unaccented, self._readings()))

    def _readings(self) -> Iterator[str]:
        """Files write UP/DOWN for a square that is read one way across and another way down."""
        for answer in (self.answer, *self.also):
            yield answer
            if len(parts := re.split("[/|]", answer)) > 1 and all(map(str.isalpha, parts)):
                yield from (*parts, "".join(parts))


@dataclass(frozen=True)
class Entry:
    """
    A straight run of white squares, which passes over any whose answer is a blank: those are
    voids. Each part of a linked clue carries the whole clue.
    """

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

    def length(self, entry: Entry) -> int:
        """From its first square to its last, with the voids that it passes over."""
        return (entry.squares[-1] - entry.squares[0]) // (self.width if entry.down else 1) + 1

    def answer(self, entry: Entry) -> str:
        return "".join(self.squares[square].answer for square in entry.squares)


def tidy(typed: str) -> str:
    """The one form of an answer, or a guess at one."""
    return unicodedata.normalize("NFC", typed.strip().upper())


def _unaccented(text: str) -> str:
    """Other scripts keep their marks, which make other letters: Й is no kind of И."""
    return "".join(map(_base, text)).translate(_PLAIN) or text


def _base(letter: str) -> str:
    if marked := _MARKED.match(unicodedata.name(letter, "")):
        with suppress(KeyError):
            return unicodedata.lookup(marked[1])
    return letter
