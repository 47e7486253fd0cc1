"""Reads .xd, the plain-text format: version 3, the draft of version 4, and Puzzmo's dialect."""

import re
from dataclasses import replace

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.building import check_clue_count, check_parts
from gamed.games.fencing.files.draft import Cell, Clue, Draft, Reference
from gamed.games.fencing.files.grid import Grid, check_size
from gamed.games.fencing.files.matching import usual_numbers
from gamed.games.fencing.files.text import decoded, plain
from gamed.games.fencing.files.xd_design import decorate
from gamed.games.fencing.files.xd_markup import from_xd
from gamed.games.fencing.files.xd_sections import CLUE, sections
from gamed.games.fencing.settings import FencingSettings

_EITHER = "*"  # Puzzmo's square with two right answers, which only the clues give.
_REBUS = re.compile(r"(?<![^\s,;])(\S)=((?:\\[|,\\]|[^\s,;])*+)")
_OPTION = re.compile(r"(?:\\[|,\\]|[^|])++")
# A clue may hold a tilde too, so the answers begin at the first that has one after it.
_ANSWERS = re.compile(r"(\s~)\s++(?=[A-Z]{2,}+(?!\S)|[^\W\d]++\s++~(?!\S))")
_LAST_TILDE = re.compile(r".*(\s~)(?!\S)")
_LINE_BREAK = re.compile(r"(?<!\{)\\(?!\})")


def read(content: bytes, limits: FencingSettings) -> Draft:
    check_parts(text := decoded(content), "{}", limits)
    parts = sections(text)
    pairs = (line.partition(":") for line in parts["metadata"])
    headers = {key.strip().lower(): value.strip() for key, _, value in pairs}
    rebus = dict(_REBUS.findall(headers.get("rebus", "")))
    rows = _rows(parts["grid"], rebus, "special" in headers, limits)
    decorate(rows, parts["design"])
    clues = _clues(parts["clues"], limits)
    if _EITHER not in rebus:
        _settle(rows, clues, rebus)
    if any("|" in options for options in rebus.values()):
        # Such a square may be read one way across, and another way down.
        clues = [replace(clue, answer="") for clue in clues]
    notes = (headers.get(key, "N/A") for key in ("description", "notes"))
    return Draft(
        title=plain(from_xd(headers.get("title", ""))),
        author=plain(from_xd(headers.get("author", ""))),
        copyright=plain(from_xd(headers.get("copyright", ""))),
        notes=plain(from_xd(" ".join(note for note in notes if note != "N/A"))),
        rows=rows,
        clues=clues,
    )


def _rows(
    lines: list[str], rebus: dict[str, str], has_special: bool, limits: FencingSettings
) -> list[list[Cell]]:
    width = len(lines[0]) if lines else 0
    for number, line in enumerate(lines, 1):
        if len(line) != width:
            why = f"row {number} of its grid has {len(line)} squares, and row 1 has {width}"
            raise refusals.not_a_puzzle(why)
    check_size(width, len(lines), limits)
    marks = set("".join(lines))
    # Lower case singles a square out only beside upper case.
    mixed = any(mark.isupper() for mark in marks)

    def cell(mark: str) -> Cell:
        special = mixed and mark.islower() and len(mark.upper()) == 1
        if mark in rebus:
            return Cell(_first_option(rebus[mark]), circled=special and has_special)
        # Beside "#", a dot is version 3's square with no answer. Without, it is the block.
        if mark == "?" or (mark == "." and "#" in marks):
            return Cell("")
        return Cell(void=mark == "_") if mark in "#._" else Cell(mark, circled=special)

    cells = {mark: cell(mark) for mark in marks}
    return [[cells[mark] for mark in line] for line in lines]


def _first_option(options: str) -> str:
    first = _OPTION.search(options)
    return re.sub(r"\\(.)", r"\1", first[0]) if first else options


def _clues(lines: list[str], limits: FencingSettings) -> list[Clue]:
    """A later line for the same entry is a hint, or the clue to another reading."""
    firsts: dict[tuple[str, str], str] = {}
    for found in filter(None, map(CLUE.fullmatch, lines)):
        firsts.setdefault((found[1].upper(), found[2]), found[3])
    check_clue_count(len(firsts), limits)
    return [_clue(group, label, rest) for (group, label), rest in firsts.items()]


def _clue(group: str, label: str, rest: str) -> Clue:
    down = {"A": False, "D": True}.get(group)
    tilde = _ANSWERS.search(rest) or _LAST_TILDE.match(rest)
    text, answer = (rest[: tilde.start(1)], rest[tilde.end(1) :].strip()) if tilde else (rest, "")
    return Clue(
        Reference(group + label if down is None else label, down),
        from_xd(_LINE_BREAK.sub(" ", text)),
        answer=answer,
        both_ways=not group,
    )


def _settle(rows: list[list[Cell]], clues: list[Clue], rebus: dict[str, str]) -> None:
    """Gives each square that has two right answers the one that its clues' answers have."""
    if not any(cell.answer == _EITHER for row in rows for cell in row):
        return
    grid = Grid(rows)
    numbers = usual_numbers(grid.words)
    answers = {clue.entry: clue.answer for clue in clues}
    for start in grid.words:
        answer = answers.get(Reference(str(numbers[start.square]), start.down), "")
        if len(answer) == len(grid.runs[start]):
            for at, letter in zip(grid.runs[start], answer, strict=True):
                y, x = divmod(at, grid.width)
                if rows[y][x].answer == _EITHER:
                    rows[y][x] = replace(rows[y][x], answer=rebus.get(letter, letter))
