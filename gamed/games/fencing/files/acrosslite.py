"""Reads .puz, Across Lite's binary format."""

import puz
from ftfy.fixes import unescape_html

from gamed.games.fencing.files import puzfile, refusals
from gamed.games.fencing.files.draft import BLANK, Cell, Clue, Draft, Reference
from gamed.games.fencing.files.grid import Grid, Start, check_size
from gamed.games.fencing.files.matching import usual_numbers
from gamed.games.fencing.rules.puzzle import Span
from gamed.games.fencing.settings import FencingSettings

# A colon is a void and a space is a blank, unless only another reading fits the count of clues.
_VOIDS = (":", "", ": ")


def read(content: bytes, limits: FencingSettings) -> Draft:
    file, rebus = puzfile.parse(content)
    check_size(file.width, file.height, limits)
    if file.solution_state == puz.SolutionState.NotProvided:
        raise refusals.no_solution()
    if file.solution_state != puz.SolutionState.Unlocked:
        raise refusals.locked("its answers are scrambled with a key")
    readings = (_rows(file, rebus, voids) for voids in _VOIDS)
    fitting = (rows for rows in readings if len(Grid(rows).words) == len(file.clues))
    rows = next(fitting, None) or _rows(file, rebus, _VOIDS[0])
    grid = Grid(rows)
    # The clues are in the order of their squares, Across before Down.
    starts = sorted(grid.words, key=lambda start: (start.square, start.down))
    headings = map(unescape_html, (file.title, file.author, file.copyright, file.notes))
    title, author, copyright, notes = headings
    return Draft(title, author, copyright, notes, rows, numbered(file.clues, starts, grid))


def numbered(texts: list[str], starts: list[Start], grid: Grid) -> list[Clue]:
    """Across Lite's clues have no numbers: they are for `starts`, in turn."""
    if len(texts) > len(starts):
        raise refusals.surplus_clues(len(texts), len(starts))
    numbers = usual_numbers(grid.words)
    return [
        Clue(Reference(str(numbers[start.square]), start.down), [Span(unescape_html(text), [])])
        for text, start in zip(texts, starts, strict=False)
    ]


def rebus_cell(answer: str, letter: str, circled: bool) -> Cell:
    """Across Lite takes the rebus, or the one letter that stands for it."""
    also = (letter,) if letter.isalpha() and letter.upper() != answer[:1].upper() else ()
    return Cell(answer or BLANK, also, circled=circled)


def _rows(file: puz.Puzzle, rebus: dict[int, str], voids: str) -> list[list[Cell]]:
    size = file.width * file.height
    if len(file.solution) != size:
        raise refusals.not_a_puzzle("its grid is not of the size that it declares")

    def cell(letter: str, key: int, flag: int) -> Cell:
        circled = bool(flag & puz.GridMarkup.Circled)
        if letter in (puz.BLACKSQUARE, file.blacksquare()):
            return Cell()
        if key - 1 in rebus:
            return rebus_cell(rebus[key - 1], letter, circled)
        return Cell(void=True) if letter in voids else Cell(letter, circled=circled)

    keys = file.extensions.get(puz.Extensions.Rebus, b"").ljust(size, b"\0")
    flags = file.extensions.get(puz.Extensions.Markup, b"").ljust(size, b"\0")
    cells = [*map(cell, file.solution, keys, flags)]
    return [cells[at : at + file.width] for at in range(0, size, file.width)]
