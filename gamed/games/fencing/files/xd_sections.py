"""Divides an .xd file into its sections, with headings or without."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.text import split_lines

CLUE = re.compile(r"([A-Za-z]?)(\d[\d,/&AD]*+)\.(.*)")

_HEADING = re.compile(r"##\s++(\w.*)")
# A row of the grid may hold a colon too, but never a space.
_HEADER = re.compile(
    r"[A-Za-z-]*[a-z]:|\S*+\s|\w++:$"
    r"|(?i:title|author|editor|copyright|date|rebus|special|description|notes):"
)
_KEY = re.compile(r"[A-Za-z][\w-]{2,}+:")


def sections(text: str) -> dict[str, list[str]]:
    """The lines of each, by its name in lower case, without blank lines or comments."""
    lines = [*_uncommented(split_lines(text))]
    return _headed(lines) or _unheaded(lines)


def _uncommented(lines: list[str]) -> Iterator[str]:
    in_comment = False
    for line in map(str.strip, lines):
        if in_comment or line.startswith("<!--"):
            in_comment = "-->" not in line
        else:
            yield line


def _headed(lines: list[str]) -> dict[str, list[str]] | None:
    found: dict[str, list[str]] = defaultdict(list)
    name = "metadata"
    for line in filter(None, lines):
        if heading := _HEADING.fullmatch(line):
            name = heading[1].lower()
        else:
            found[name].append(line)
    return found if "grid" in found else None


def _unheaded(lines: list[str]) -> dict[str, list[str]]:
    """People add and drop blank lines, so only the notes are told by the gap before them."""
    found: dict[str, list[str]] = defaultdict(list)
    name, gap = "metadata", 0
    last_clue = max((at for at, line in enumerate(lines) if _is_clue(line)), default=len(lines))
    for at, line in enumerate(lines):
        if not line:
            gap += 1
            continue
        if heading := _HEADING.fullmatch(line):
            name = heading[1].lower()
        elif name == "clues" and gap and at > last_clue:
            name = "notes"
        elif name == "clues" and gap > 1 and not re.match(r"[A-Za-z]\d", line):
            name = "clues" if _is_clue(line) else "notes"
        elif name == "grid" and len(line.split(maxsplit=1)) > 1:
            name = "clues"
        elif name == "metadata" and not _is_header(lines, at):
            name = "grid"
        if not heading:
            found[name].append(line)
        gap = 0
    if not any(map(CLUE.match, found["clues"])) and ":" not in "".join(found["metadata"]):
        raise refusals.not_a_puzzle("it has none of the parts of an .xd file")
    return found


def _is_header(lines: list[str], at: int) -> bool:
    """A key in capitals could begin a row of the grid, but then the next line would be as long."""
    if _HEADER.match(line := lines[at]):
        return True
    following = next(filter(None, (lines[n] for n in range(at + 1, len(lines)))), "")
    is_row = len(following) == len(line) and not _HEADER.match(following)
    return bool(_KEY.match(line)) and not is_row


def _is_clue(line: str) -> bool:
    """Its direction or its answer tells it from a numbered note."""
    return bool(CLUE.match(line)) and (line[0].isalpha() or " ~ " in line)
