"""Settles the squares of an .xd grid whose answers only the clues give."""

import re
from dataclasses import replace

from gamed.games.fencing.files.draft import BLANK, Cell, Reference
from gamed.games.fencing.files.grid import Grid
from gamed.games.fencing.files.matching import usual_numbers

STAR = "*"  # Puzzmo's square with several right answers.
READINGS = 16  # Of one entry.


def settle(
    rows: list[list[Cell]], answers: dict[Reference, list[str]], rebus: dict[str, list[str]]
) -> None:
    """A star takes each letter that is given for it. An empty square that is skipped is a blank."""
    stars = () if STAR in rebus else (STAR,)
    cells = [cell for row in rows for cell in row]
    if not any(cell.answer in ("", *stars) for cell in cells):
        return
    grid = Grid(rows)
    numbers = usual_numbers(grid.words)
    found: dict[int, list[str]] = {}
    for start in grid.words:
        run = grid.runs[start]
        entry = Reference(str(numbers[start.square]), start.down)
        for answer in answers.get(entry, [])[:READINGS]:
            if re.sub("[ _]", "", answer).upper() == grid.spelling(start):
                found |= {at: [BLANK] for at in run if cells[at].answer == ""}
            elif len(word := answer.partition(" ")[0]) == len(run):
                for at, letter in zip(run, word, strict=True):
                    if cells[at].answer in stars:
                        found.setdefault(at, []).extend(rebus.get(letter, [letter])[:READINGS])
    for at, options in found.items():
        first, *also = dict.fromkeys(options)
        rows[at // grid.width][at % grid.width] = replace(cells[at], answer=first, also=tuple(also))
