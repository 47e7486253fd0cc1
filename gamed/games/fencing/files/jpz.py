"""Reads .jpz, Crossword Compiler's XML, zipped or not."""

import re
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from gamed.games.fencing.files import refusals, xmlfile
from gamed.games.fencing.files.building import check_clue_count, most_parts
from gamed.games.fencing.files.draft import (
    BLANK,
    Cell,
    Clue,
    Draft,
    Place,
    Reference,
    is_down,
    is_shade,
)
from gamed.games.fencing.files.grid import check_size
from gamed.games.fencing.files.text import Markup, plain
from gamed.games.fencing.rules.puzzle import ANSWER_CHARACTERS, Span
from gamed.games.fencing.settings import FencingSettings

# For each square of the largest grid allowed. An ordinary puzzle has two.
WORD_PLACES_A_SQUARE = 8

_RANGE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")
_BARS = {"T": "top-bar", "R": "right-bar", "B": "bottom-bar", "L": "left-bar"}
_NOTES = "instructions", "*/instructions", "metadata/description"
_NOWHERE = (-1, -1)


def read(content: bytes, limits: FencingSettings) -> Draft:
    root = xmlfile.parse(content, limits.puzzle_bytes, most_parts(limits))
    if (puzzle := next(root.iter("rectangular-puzzle"), None)) is None:
        raise refusals.not_a_puzzle("it is XML, but not Crossword Compiler's")
    if (crossword := puzzle.find("crossword")) is None:
        if (other := puzzle.find("*[grid]")) is None:
            raise refusals.not_a_puzzle("it has no grid")
        raise refusals.not_a_crossword(f"its kind is {other.tag:.40}")
    notes = (_plain(puzzle.find(path)) for path in _NOTES)
    return Draft(
        title=_heading(root, "title"),
        author=_heading(root, "creator"),
        copyright=_heading(root, "copyright"),
        notes=" ".join(dict.fromkeys(notes)),
        rows=_rows(crossword, limits),
        clues=[*_clues(crossword, puzzle.find("metadata/fakeclues") is not None, limits)],
    )


def _heading(root: Element, name: str) -> str:
    """Some publishers give it only among the settings of their web page."""
    own = _plain(root.find(f".//metadata/{name}")).strip()
    return own or _plain(root.find(f"applet-settings/{name}"))


def _rows(crossword: Element, limits: FencingSettings) -> list[list[Cell]]:
    if (grid := crossword.find("grid")) is None:
        raise refusals.not_a_puzzle("it has no grid")
    width, height = _whole(grid, "width"), _whole(grid, "height")
    check_size(width, height, limits)
    rows = [[Cell(void=True)] * width for _ in range(height)]
    for element in grid.iterfind("cell"):
        columns, lines = _range(element, "x"), _range(element, "y")
        if not (columns and lines and _within(columns, width) and _within(lines, height)):
            raise refusals.not_a_puzzle(f"a cell lies outside its grid of {width} x {height}")
        # Only a picture spans several cells, and those stay voids.
        rows[lines[0]][columns[0]] = _cell(element)
    return rows


def _cell(element: Element) -> Cell:
    kind = element.get("type", "letter").lower()
    printed = kind == "clue"
    answer = element.get("solution")
    if not answer and (printed or _is(element, "hint")):
        answer = element.get("solve-state", answer)
    if kind in ("block", "void") or (printed and not _is_square(element, answer)):
        return Cell(void=kind == "void")
    return Cell(
        "" if answer is None else answer or BLANK,
        printed=printed,
        circled=bool(element.get("background-shape")),
        shaded=is_shade(element.get("background-color", "")),
        bars="".join(side for side, name in _BARS.items() if _is(element, name)),
        label=element.get("number", "").strip(),
    )


def _is_square(element: Element, text: str | None) -> bool:
    """A cell of type "clue" holds a given letter, or else a caption or an arrow-word's clues."""
    return 0 < len(text or "") <= ANSWER_CHARACTERS and element.find("clue") is None


def _clues(crossword: Element, all_fake: bool, limits: FencingSettings) -> Iterator[Clue]:
    listed = [
        (clue, down, all_fake or _is(clues, "fake"))
        for clues in crossword.iterfind("clues")
        for down in [is_down(_plain(clues.find("title")))]
        for clue in clues.iterfind("clue")
    ]
    # An arrow-word has its clues in the grid.
    listed += [(clue, None, False) for clue in crossword.iterfind("grid/cell/clue")]
    check_clue_count(len(listed), limits)
    words = {word.get("id"): word for word in crossword.iterfind("word")}
    spare = WORD_PLACES_A_SQUARE * limits.grid_side_squares**2
    for clue, down, fake in listed:
        word = words.get(clue.get("word", ""))
        places = [] if word is None else [*islice(_places(word), spare + 1)]
        if (spare := spare - len(places)) < 0:
            raise refusals.too_large("its words cover the grid many times over")
        yield Clue(
            Reference(clue.get("number", "").strip(), down),
            _spans(clue),
            places=places,
            enumeration=clue.get("format", ""),
            pointer=clue.get("is-link", "false") not in ("false", "0"),
            fake=fake,
        )


def _places(word: Element) -> Iterator[Place]:
    """A word's own range comes first, and its `cells` carry on from there."""
    for part in word.iter():
        columns, lines = _range(part, "x"), _range(part, "y")
        if columns and lines:
            yield from ((x, y) for y in lines for x in columns)
        elif part is not word:
            yield _NOWHERE


def _range(element: Element, axis: str) -> range:
    """From 0, where the file has "3" or "3-7" from 1."""
    if not (found := _RANGE.fullmatch(element.get(axis, "")[:40].strip())):
        return range(0)
    first, last = int(found[1]) - 1, int(found[2] or found[1]) - 1
    step = 1 if first <= last else -1
    return range(first, last + step, step)


def _within(span: range, size: int) -> bool:
    return 0 <= span[0] < size and 0 <= span[-1] < size


def _whole(element: Element, name: str) -> int:
    text = element.get(name, "").strip()
    return int(text[:20]) if text.isdecimal() else 0


def _is(element: Element, name: str) -> bool:
    return element.get(name, "").lower() in ("true", "1")


def _plain(element: Element | None) -> str:
    return "" if element is None else plain(_spans(element))


def _spans(element: Element) -> list[Span]:
    markup = Markup()

    def visit(parent: Element) -> None:
        markup.write(parent.text)
        for child in parent:
            markup.tag(child.tag.lower(), opens=True)
            visit(child)
            markup.tag(child.tag.lower(), opens=False)
            markup.write(child.tail)

    visit(element)
    return markup.spans
