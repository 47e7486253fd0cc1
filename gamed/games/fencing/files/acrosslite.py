"""Reads .puz, Across Lite's binary format."""

import puz
from ftfy.fixes import unescape_html

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.draft import Cell, Clue, Draft, Reference
from gamed.games.fencing.files.grid import Grid, check_size
from gamed.games.fencing.files.matching import usual_numbers
from gamed.games.fencing.files.text import cut
from gamed.games.fencing.rules.puzzle import Span
from gamed.games.fencing.settings import FencingSettings

CAUSE_CHARACTERS = 80


def read(content: bytes, limits: FencingSettings) -> Draft:
    if puz.ACROSSDOWN not in content:
        raise refusals.not_a_puzzle("it lacks the ACROSS&DOWN mark of a .puz file")
    try:
        # puzpy would take a few blank lines at the end for one more section.
        file = puz.load(content.rstrip(b"\r\n"))
        rebus = file.rebus().solutions if file.has_rebus() else {}
    except puz.PuzzleFormatError as error:
        why = cut(error.message, CAUSE_CHARACTERS)
        raise refusals.not_a_puzzle(f"it is damaged or cut short ({why})") from None
    except ValueError:
        raise refusals.not_a_puzzle("its text is damaged") from None
    check_size(file.width, file.height, limits)
    if file.solution_state == puz.SolutionState.NotProvided:
        raise refusals.no_solution()
    if file.solution_state != puz.SolutionState.Unlocked:
        raise refusals.locked("its answers are scrambled with a key")
    rows = _rows(file, rebus)
    headings = map(unescape_html, (file.title, file.author, file.copyright, file.notes))
    title, author, copyright, notes = headings
    return Draft(title, author, copyright, notes, rows, _clues(file.clues, Grid(rows)))


def _rows(file: puz.Puzzle, rebus: dict[int, str]) -> list[list[Cell]]:
    size = file.width * file.height
    if len(file.solution) != size:
        raise refusals.not_a_puzzle("its grid is not of the size that it declares")
    keys = file.extensions.get(puz.Extensions.Rebus, b"").ljust(size, b"\0")
    flags = file.extensions.get(puz.Extensions.Markup, b"").ljust(size, b"\0")
    cells = [
        Cell()
        if letter in (puz.BLACKSQUARE, file.blacksquare())
        else Cell(rebus.get(key - 1, letter), circled=bool(flag & puz.GridMarkup.Circled))
        for letter, key, flag in zip(file.solution, keys, flags, strict=False)
    ]
    return [cells[at : at + file.width] for at in range(0, size, file.width)]


def _clues(texts: list[str], grid: Grid) -> list[Clue]:
    """The file has no numbers: its clues are in the order of their squares, Across before Down."""
    numbers = usual_numbers(grid.words)
    starts = sorted(grid.words, key=lambda start: (start.square, start.down))
    if len(texts) > len(starts):
        raise refusals.surplus_clues(len(texts), len(starts))
    return [
        Clue(Reference(str(numbers[start.square]), start.down), [Span(unescape_html(text), [])])
        for text, start in zip(texts, starts, strict=False)
    ]
