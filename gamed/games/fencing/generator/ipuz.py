"""Writes a generated puzzle as ipuz."""

import json
from html import escape

from gamed.games.fencing.generator.pattern import BLOCK
from gamed.games.fencing.generator.terms import Difficulty
from gamed.games.fencing.rules.puzzle import Puzzle


def as_ipuz(puzzle: Puzzle, difficulty: Difficulty) -> str:
    numbers = {entry.squares[0]: entry.number for entry in puzzle.entries}
    rows = [range(at, at + puzzle.width) for at in range(0, len(puzzle.squares), puzzle.width)]
    answers = [square.answer for square in puzzle.squares]
    file = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": puzzle.title,
        "author": puzzle.author,
        "difficulty": difficulty.title(),
        "dimensions": {"width": puzzle.width, "height": puzzle.height},
        "block": BLOCK,
        "empty": 0,
        "puzzle": [[numbers.get(at, 0) if answers[at] else BLOCK for at in row] for row in rows],
        "solution": [[answers[at] or BLOCK for at in row] for row in rows],
        "clues": {
            heading: [
                [entry.number, escape(entry.clue[0].text, quote=False)]  # Clues are HTML.
                for entry in puzzle.entries
                if entry.down == down
            ]
            for heading, down in (("Across", False), ("Down", True))
        },
    }
    return json.dumps(file) + "\n"
