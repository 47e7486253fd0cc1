"""Recognises a right-to-left grid, as of a Hebrew or Arabic puzzle."""

from gamed.games.fencing.files.draft import Clue
from gamed.games.fencing.files.grid import Grid
from gamed.games.fencing.files.text import letters


def runs_leftwards(grid: Grid, clues: list[Clue]) -> bool:
    """Whether more Across clues point leftwards than rightwards, by cells, answer or number."""
    across = [start for start in grid.words if not start.down]
    spellings = {letters(grid.spelling(start)) for start in across} - {""}
    firsts = {grid.labels.get(grid.runs[start][0]) for start in across}
    lasts = {grid.labels.get(grid.runs[start][-1]) for start in across}

    def leaning(clue: Clue) -> int:
        if len(clue.places) > 1:
            (x, y), (next_x, next_y) = clue.places[:2]
            return (x > next_x) - (x < next_x) if y == next_y else 0
        if answer := letters(clue.answer):
            return (answer[::-1] in spellings) - (answer in spellings)
        return (clue.entry.label in lasts) - (clue.entry.label in firsts)

    return sum(leaning(clue) for clue in clues if not clue.entry.down) > 0
