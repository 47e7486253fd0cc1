"""
Unpacks a .puz file. Many programs edit one and leave its checksums stale, so a file that fails
them is read all the same if every part is there and in its place.
"""

import re
import struct

import puz

from gamed.games.fencing.files import refusals
from protocols.refusal import Refusal

SECTIONS = 100

_HEADER = struct.Struct("<16xQ20xBBH4x")  # The parts' checksums, width, height and count of clues.
_SECTION = struct.Struct("<4sH2x")  # Its name and length. Its data and a zero follow.
_KNOWN = re.compile(b"|".join(puz.Extensions))
_OTHER_TEXTS = 4  # Title, author, copyright and notes.


def parse(content: bytes) -> tuple[puz.Puzzle, dict[int, str]]:
    """Also gives the rebus answers, by their keys."""
    if (mark := content.find(puz.ACROSSDOWN)) < 2:
        raise refusals.not_a_puzzle("it lacks the ACROSS&DOWN mark of a .puz file")
    content = content[mark - 2 :].rstrip(b"\r\n")
    if len(content) < _HEADER.size:
        raise _damaged("in its header")
    sums, width, height, clues = _HEADER.unpack_from(content)
    texts = content[_HEADER.size + 2 * width * height :].split(b"\0", clues + _OTHER_TEXTS)
    whole = len(texts) > clues + _OTHER_TEXTS
    tail = texts[-1] if whole else b""
    sections, rest = _sections(tail)
    file = puz.Puzzle()
    try:
        if not _load(file, content[: len(content) - len(tail)]):
            # A text that has been split in two pushes the last one past the end.
            if not whole or b"\0" in rest:
                raise _damaged("in its texts")
            if _grids_slipped(file, sums):
                raise _damaged("in its grid")
        elif not whole and file.clues[-1:] == [""]:
            # No checksum covers the zeros between clues, so two may have run together.
            raise _damaged("in its texts")
        file.extensions = sections
        return file, file.rebus().solutions if file.has_rebus() else {}
    except (ValueError, puz.PuzzleFormatError):
        raise refusals.not_a_puzzle("its text is damaged") from None


def _load(file: puz.Puzzle, content: bytes) -> bool:
    """Says whether the checksums are right. puzpy looks at them when it has read all the rest."""
    try:
        file.load(content)
    except puz.PuzzleFormatError:
        return False
    return True


def _sections(tail: bytes) -> tuple[dict[bytes, bytes], bytes]:
    """Those that follow the notes, and whatever follows them."""
    sections, at = {}, 0
    for _ in range(SECTIONS):
        if len(tail) < at + _SECTION.size:
            break
        name, length = _SECTION.unpack_from(tail, at)
        end = at + _SECTION.size + length
        if not name.isalnum() or end > len(tail) or tail[end : end + 1].strip(b"\0"):
            break
        sections[name], at = tail[end - length : end], end + 1
    # Text after the end may hold a section's name by chance, but no zeros.
    if (broken := _KNOWN.search(tail, at)) and (broken.start() == at or b"\0" in tail[at:]):
        raise _damaged(f"in its {broken[0].decode()} section")
    return sections, tail[at:]


def _grids_slipped(file: puz.Puzzle, sums: int) -> bool:
    """
    Whether a byte was lost or gained. That puts the solver's grid out of step with the answers,
    or spoils the checksums of both, where an edit spoils only one.
    """
    wrong = (sums ^ file.magic_cksum()).to_bytes(8, "little")
    header, solution, fill, _ = (any(wrong[part::4]) for part in range(4))
    if solution and fill and not header:
        return True
    pairs = zip(file.solution, file.fill, strict=False)
    drawn_by_solver = file.puzzletype == puz.PuzzleType.Diagramless
    return not drawn_by_solver and any(a not in ".:" for a, shown in pairs if shown == ".")


def _damaged(where: str) -> Refusal:
    return refusals.not_a_puzzle(f"it is damaged or cut short {where}")
