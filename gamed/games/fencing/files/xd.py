"""Reads .xd, the plain-text format: version 3, the draft of version 4, and Puzzmo's dialect."""

import re
from dataclasses import replace

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.building import check_clue_count, check_parts
from gamed.games.fencing.files.draft import BLANK, Cell, Clue, Draft, Reference
from gamed.games.fencing.files.grid import check_size
from gamed.games.fencing.files.text import decoded, plain
from gamed.games.fencing.files.xd_answers import READINGS, settle
from gamed.games.fencing.files.xd_design import decorate
from gamed.games.fencing.files.xd_markup import from_xd
from gamed.games.fencing.files.xd_sections import CLUE, sections
from gamed.games.fencing.settings import FencingSettings

_BLOCKS = "#■"
_VOIDS = "_\N{FULLWIDTH LOW LINE}"
_ALTERNATIVE = re.compile(r"([AD])(\d++)\s*+\^alt\d*+:\s*+(.*)", re.IGNORECASE)
_REBUS = re.compile(r"(?<![^\s,;])(\S)=((?>\\[|,\\]|[^\s,;])*+)")
_OPTION = re.compile(r"(?>\\[|,\\]|[^|])++")
# A clue may hold a tilde too, so the answers begin at the first that has one after it.
_ANSWERS = re.compile(r"(\s~)\s++(?=[A-Z]{2,}+(?!\S)|[^\W\d]++\s++~(?!\S))")
_LAST_TILDE = re.compile(r".*(\s~)(?!\S)")
_LINE_BREAK = re.compile(r"(?<!\{)\\(?!\})")


def read(content: bytes, limits: FencingSettings) -> Draft:
    check_parts(text := decoded(content), "{}|=", limits)
    parts = sections(text)
    pairs = (line.partition(":") for line in parts["metadata"])
    headers = {key.strip().lower(): value.strip() for key, _, value in pairs}
    rebus = _rebus(headers.get("rebus", ""))
    rows = _rows(parts["grid"], rebus, "special" in headers, limits)
    decorate(rows, parts["design"])
    clues = _clues(parts["clues"], limits)
    settle(rows, _answers(clues, parts["clues"]), rebus)
    if "|" in headers.get("rebus", ""):
        # Such a square may be read one way across, and another way down.
        clues = [replace(clue, answer="") for clue in clues]
    notes = [headers.get(key, "N/A") for key in ("instructions", "description", "notes")]
    notes += parts["instructions"]
    return Draft(
        title=plain(from_xd(headers.get("title", ""))),
        author=plain(from_xd(headers.get("author", ""))),
        copyright=plain(from_xd(headers.get("copyright", ""))),
        notes=plain(from_xd(" ".join(note for note in notes if note != "N/A"))),
        rows=rows,
        clues=clues,
    )


def _rows(
    lines: list[str], rebus: dict[str, list[str]], has_special: bool, limits: FencingSettings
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
            first, *also = rebus[mark]
            return Cell(first, tuple(also), circled=special and has_special)
        # Beside blocks, a dot is version 3's square with no answer. Without, it is the block.
        if mark == "?" or (mark == "." and marks.intersection(_BLOCKS)):
            return Cell("")
        if mark in f".{_BLOCKS}{_VOIDS}":
            return Cell(void=mark in _VOIDS)
        return Cell(mark, circled=special)

    cells = {mark: cell(mark) for mark in marks}
    return [[cells[mark] for mark in line] for line in lines]


def _rebus(field: str) -> dict[str, list[str]]:
    """Each key's answers. It has several in "1=A|B" and in "1=A 1=B", and a blank in "1="."""
    rebus: dict[str, list[str]] = {}
    for key, value in _REBUS.findall(field):
        options = [re.sub(r"\\(.)", r"\1", option) for option in _OPTION.findall(value)]
        rebus.setdefault(key, []).extend(options or [value or BLANK])
    return rebus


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


def _answers(clues: list[Clue], lines: list[str]) -> dict[Reference, list[str]]:
    """Each entry's answers: those after its tildes, and then those on its "^alt" lines."""
    answers = {
        clue.entry: [answer.strip() for answer in clue.answer.split("~", READINGS)]
        for clue in clues
        if clue.answer
    }
    for found in filter(None, map(_ALTERNATIVE.fullmatch, lines)):
        answers.setdefault(Reference(found[2], found[1] in "Dd"), []).append(found[3])
    return answers
