"""Reads Across Lite's text format, versions 1 and 2."""

import re
from collections import defaultdict

from ftfy.fixes import unescape_html

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.acrosslite import numbered, rebus_cell
from gamed.games.fencing.files.building import check_clue_count
from gamed.games.fencing.files.draft import Cell, Clue, Draft
from gamed.games.fencing.files.grid import Grid, check_size
from gamed.games.fencing.files.text import decoded, split_lines
from gamed.games.fencing.settings import FencingSettings

_OPENING = re.compile(r"<ACROSS PUZZLE(?: V\d)?>", re.IGNORECASE)
_TAG = re.compile(r"<(TITLE|AUTHOR|COPYRIGHT|SIZE|GRID|REBUS|ACROSS|DOWN|NOTEPAD)>", re.IGNORECASE)
_SIZE = re.compile(r"(\d{1,9})\s*+[x\N{MULTIPLICATION SIGN}]\s*+(\d{1,9})", re.IGNORECASE)
_REBUS = re.compile(r"(\S):(.*?)(?::(\S))?;?")
_SYMBOL = re.compile(r"\[\d+\]")  # A character of the Webdings font.


# Not puzpy's reader, which misses <ACROSS PUZZLE V2>, and pads or drops clues in silence.
def read(content: bytes, limits: FencingSettings) -> Draft:
    sections = _sections(decoded(content))
    rows = _rows(sections, limits)
    grid = Grid(rows)
    clues = [
        *_clues(sections["ACROSS"], False, grid, limits),
        *_clues(sections["DOWN"], True, grid, limits),
    ]
    names = "TITLE", "AUTHOR", "COPYRIGHT", "NOTEPAD"
    title, author, copyright, notes = (unescape_html(" ".join(sections[name])) for name in names)
    return Draft(title, author, copyright, notes, rows, clues)


def _sections(text: str) -> dict[str, list[str]]:
    lines = iter(split_lines(text))
    if not any(_OPENING.fullmatch(line.strip()) for line in lines):
        raise refusals.not_a_puzzle("it lacks the <ACROSS PUZZLE> line of Across Lite's text files")
    sections: dict[str, list[str]] = defaultdict(list)
    name = ""
    for line in lines:
        if (tag := _TAG.fullmatch(line.strip())) and tag[1].upper() not in sections:
            sections[name := tag[1].upper()] = []
        else:
            sections[name].append(line)
    return sections


def _filled(lines: list[str]) -> list[str]:
    return [*filter(None, map(str.strip, lines))]


def _rows(sections: dict[str, list[str]], limits: FencingSettings) -> list[list[Cell]]:
    lines = _filled(sections["GRID"])
    width, height = max(map(len, lines), default=0), len(lines)
    check_size(width, height, limits)
    for number, line in enumerate(lines, 1):
        if len(line) != width:
            why = f"row {number} of its grid has {len(line)} squares, and another has {width}"
            raise refusals.not_a_puzzle(why)
    size = _SIZE.fullmatch("".join(_filled(sections["SIZE"])))
    if size and {int(size[1]), int(size[2])} != {width, height}:
        raise refusals.not_a_puzzle(f"its grid is not the {size[1]} x {size[2]} that it declares")
    marks = set("".join(lines))
    rules = _filled(sections["REBUS"])
    rebus = {found[1]: found for found in map(_REBUS.fullmatch, rules) if found}
    flags = {flag.strip().upper() for rule in rules for flag in rule.split(";")}
    circles = "MARK" in flags and any(map(str.isupper, marks))

    def cell(mark: str) -> Cell:
        circled = circles and mark.islower()
        if found := rebus.get(mark):
            answer, letter = found[2], found[3] or ""
            return rebus_cell(letter if _SYMBOL.fullmatch(answer) else answer, letter, circled)
        # Colons are the blocks of a diagramless grid, which then has no dots.
        if mark in ".:#■":
            return Cell(void=mark == ":" and "." in marks)
        return Cell(mark, circled=circled)

    cells = {mark: cell(mark) for mark in marks}
    return [[cells[mark] for mark in line] for line in lines]


def _clues(lines: list[str], down: bool, grid: Grid, limits: FencingSettings) -> list[Clue]:
    """
    Blank lines are blank clues only if that makes the count right. At either end of a list they
    are more often spacing, so there they must be indented as well.
    """
    starts = sorted(start for start in grid.words if start.down == down)
    texts = _filled(lines)
    with_blanks = "\n".join(lines).strip("\n").split("\n")
    if texts and len(with_blanks) == len(starts):
        texts = with_blanks
    check_clue_count(len(texts), limits)
    return numbered(texts, starts, grid)
