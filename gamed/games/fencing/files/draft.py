"""What a file says, in terms that all the formats share. None of it is checked yet."""

from dataclasses import dataclass, field

from gamed.games.fencing.files.text import cut
from gamed.games.fencing.rules.puzzle import Span

LABEL_CHARACTERS = 20
BLANK = " "  # The answer of a square that is meant to stay empty.

Place = tuple[int, int]  # Column and row.


@dataclass(frozen=True)
class Cell:
    """
    `answer` is None in a block or a void, and empty where the file does not give it. `also` has
    other right answers. `bars` holds any of T, R, B and L. A `printed` cell shows its answer from
    the start, and may be no more than decoration.
    """

    answer: str | None = None
    also: tuple[str, ...] = ()
    printed: bool = False
    void: bool = False
    circled: bool = False
    shaded: bool = False
    bars: str = ""
    label: str = ""


@dataclass(frozen=True)
class Reference:
    """An entry as a file names it. `down` is None where the file does not say."""

    label: str
    down: bool | None

    def __str__(self) -> str:
        direction = {False: " Across", True: " Down", None: ""}[self.down]
        return (cut(self.label, LABEL_CHARACTERS) or "unnumbered") + direction


@dataclass(frozen=True)
class Clue:
    """
    It is for the entries that `places` run through or, without those, for `entry` and `continued`.
    With `both_ways` it is for the Across and the Down entry that start at one number.
    A `pointer` only sends the solver to another clue. `answer` is to be checked against the grid.
    A `fake` one has been shuffled or is a decoy, so only its `answer` can say where it belongs.
    """

    entry: Reference
    text: list[Span]
    continued: list[Reference] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    enumeration: str = ""
    answer: str = ""
    both_ways: bool = False
    pointer: bool = False
    fake: bool = False


@dataclass(frozen=True)
class Draft:
    title: str
    author: str
    copyright: str
    notes: str
    rows: list[list[Cell]]
    clues: list[Clue]


def is_down(heading: str) -> bool | None:
    return {"across": False, "down": True}.get(heading.strip().lower())


def is_shade(colour: str) -> bool:
    return colour.strip().lstrip("#").lower() not in ("", "0", "fff", "ffffff", "white")
