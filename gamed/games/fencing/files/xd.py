"""Reads .xd, the plain-text format, and the dialect of it that has `.` for a block."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.building import check_clue_count
from gamed.games.fencing.files.draft import Cell, Clue, Draft, Reference, is_shade
from gamed.games.fencing.files.grid import check_size
from gamed.games.fencing.files.text import Markup, decoded
from gamed.games.fencing.rules.puzzle import Span
from gamed.games.fencing.settings import FencingSettings

_HEADING = re.compile(r"##\s++(\w.*)")
# A row of the grid may hold a colon too, but never a space.
_HEADER = re.compile(r"(?:title|author|copyright|date|editor|rebus|special):|.*\s|.*:$", re.I)
_CLUE = re.compile(r"([A-Za-z]?)(\d[\d,/&AD]*+)\.(\s.*|)")
_REBUS = re.compile(r"(?:^|[\s,;])(\S)=([^\s,;]++)")
_MARK = re.compile(r"\{([/*_~^=@#!-])|([/*_~^=@#!-])\}")
_TAGS = {"/": "i", "*": "b", "_": "u", "-": "s", "~": "sub", "^": "sup"}
# A link, a colour and an image have fields, of which one is text to show.
_SHOWN_FIELD = {"@": 0, "#": 0, "!": 1}


def read(content: bytes, limits: FencingSettings) -> Draft:
    lines = [*_uncommented(decoded(content))]
    sections = _headed(lines) or _unheaded(lines)
    pairs = (line.partition(":") for line in sections["metadata"])
    headers = {key.strip().lower(): value.strip() for key, _, value in pairs}
    rows = _rows(sections["grid"], headers, limits)
    _decorate(rows, sections["design"])
    clues = [clue for line in sections["clues"] if (clue := _CLUE.fullmatch(line))]
    check_clue_count(len(clues), limits)
    description = headers.get("description", "")
    return Draft(
        title=headers.get("title", ""),
        author=headers.get("author", ""),
        copyright=headers.get("copyright", ""),
        notes="" if description == "N/A" else description,
        rows=rows,
        clues=[_clue(*clue.groups()) for clue in clues],
    )


def _uncommented(text: str) -> Iterator[str]:
    in_comment = False
    for line in map(str.strip, re.split(r"\r\n?|\n", text)):
        if in_comment or line.startswith("<!--"):
            in_comment = "-->" not in line
        else:
            yield line


def _headed(lines: list[str]) -> dict[str, list[str]] | None:
    sections: dict[str, list[str]] = defaultdict(list)
    name = "metadata"
    for line in filter(None, lines):
        if heading := _HEADING.fullmatch(line):
            name = heading[1].lower()
        else:
            sections[name].append(line)
    return sections if "grid" in sections else None


def _unheaded(lines: list[str]) -> dict[str, list[str]]:
    """People add and drop blank lines, so only the notes are told by the gap before them."""
    sections: dict[str, list[str]] = defaultdict(list)
    name, gap, seen = "metadata", 0, set()
    for line in lines:
        if not line:
            gap += 1
            continue
        clue = _CLUE.fullmatch(line)
        if heading := _HEADING.fullmatch(line):
            name = heading[1].lower()
        elif name == "clues" and gap > 1 and (not clue or clue.group(1, 2) in seen):
            name = "notes"
        elif name == "grid" and len(line.split(maxsplit=1)) > 1:
            name = "clues"
        elif name == "metadata" and not _HEADER.match(line):
            name = "grid"
        if not heading:
            sections[name].append(line)
        if clue:
            seen.add(clue.group(1, 2))
        gap = 0
    if not sections["clues"] and not any(":" in line for line in sections["metadata"]):
        raise refusals.not_a_puzzle("it has none of the parts of an .xd file")
    return sections


def _rows(lines: list[str], headers: dict[str, str], limits: FencingSettings) -> list[list[Cell]]:
    width = len(lines[0]) if lines else 0
    for number, line in enumerate(lines, 1):
        if len(line) != width:
            why = f"row {number} of its grid has {len(line)} squares, and row 1 has {width}"
            raise refusals.not_a_puzzle(why)
    check_size(width, len(lines), limits)
    rebus = dict(_REBUS.findall(headers.get("rebus", "")))
    marks = set("".join(lines))
    # Lower case marks a square out only beside upper case.
    mixed = any(mark.isupper() for mark in marks)

    def cell(mark: str) -> Cell:
        special = mixed and mark.islower() and len(mark.upper()) == 1
        if mark in rebus:
            return Cell(rebus[mark], circled=special and "special" in headers)
        if mark == "." and "#" in marks:
            return Cell("")
        return Cell(void=mark == "_") if mark in "#._" else Cell(mark, circled=special)

    return [[*map(cell, line)] for line in lines]


def _decorate(rows: list[list[Cell]], design: list[str]) -> None:
    """A design is a style sheet whose selectors are characters, then a grid of those."""
    sheet, _, picture = "\n".join(design).removeprefix("<style>").partition("</style>")
    styles: dict[str, dict[str, str]] = defaultdict(dict)
    for rule in sheet.split("}"):
        selectors, _, body = rule.partition("{")
        pairs = (pair.partition(":") for pair in re.split(r"[;\n]", body.lower()))
        said = {key.strip(): value.strip() for key, _, value in pairs}
        known = {
            k: said[k]
            for k in ("background", "background-light", "bar-top", "bar-left")
            if k in said
        }
        for selector in selectors.split(","):
            styles[selector.strip()] |= known
    for row, marks in zip(rows, picture.split(), strict=False):
        for x, mark in enumerate(marks[: len(row)]):
            style = styles[mark]
            background = style.get("background-light") or style.get("background", "")
            row[x] = replace(
                row[x],
                circled=row[x].circled or style.get("background") == "circle",
                shaded=background != "circle" and is_shade(background[:20]),
                bars="T" * (style.get("bar-top") == "true")
                + "L" * (style.get("bar-left") == "true"),
            )


def _clue(group: str, label: str, rest: str) -> Clue:
    text, tilde, answer = f"{rest} ".rpartition(" ~ ")
    entry = Reference(label, {"A": False, "D": True}.get(group.upper()))
    if group and entry.down is None:
        entry = Reference(group + label, None)
    spans = _spans((text if tilde else rest).replace("\\", " "))
    return Clue(entry, spans, answer=answer.strip() if tilde else "")


def _spans(text: str) -> list[Span]:
    """A mark that has no partner is plain text."""
    markup, start = Markup(), 0
    last_closer = {mark: text.rfind(mark + "}") for mark in "/*_~^=@#!-"}
    unclosed: set[str] = set()
    for found in _MARK.finditer(text):
        opener, closer = found.groups()
        if opener and opener not in unclosed and last_closer[opener] >= found.end():
            unclosed.add(opener)
        elif closer in unclosed:
            unclosed.remove(closer)
        else:
            continue
        before = text[start : found.start()]
        if closer in _SHOWN_FIELD:
            before = [*before.strip("[]").split("|"), ""][_SHOWN_FIELD[closer]].strip()
        markup.write(before)
        markup.tag(_TAGS.get(opener or closer, ""), opens=bool(opener))
        start = found.end()
    markup.write(text[start:])
    return markup.spans
