"""Reads a puzzle file of any format."""

import re
from pathlib import Path, PurePath

from gamed.games.fencing.files import acrosslite, acrosstext, ipuz, jpz, refusals, xd
from gamed.games.fencing.files.building import build
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.settings import FencingSettings

READERS = {
    ".puz": acrosslite.read,
    ".ipuz": ipuz.read,
    ".jpz": jpz.read,
    ".xd": xd.read,
    ".txt": acrosstext.read,
    ".json": ipuz.read,
    ".xml": jpz.read,
}

# All sorts of files have these extensions, and a puzzle among them bears its format's mark.
_MARKS = {
    ".txt": re.compile(rb"<ACROSS PUZZLE(?: V\d)?>[^\w<]*+<", re.IGNORECASE),
    ".json": re.compile(rb'ipuz\.org\\?/(?:v\d|crossword)|"puzzle"\s*+:\s*+\[\s*+\['),
    ".xml": re.compile(rb"[<:](?:crossword-compiler|rectangular-puzzle)"),
}


def is_puzzle_file(path: Path, limits: FencingSettings) -> bool:
    """Whether a file that was found in a folder is meant as a puzzle, even a damaged one."""
    if (extension := path.suffix.lower()) not in READERS or not path.is_file():
        return False
    if not (mark := _MARKS.get(extension)):
        return True
    try:
        with path.open("rb") as file:
            # Without its zeros, UTF-16 shows the mark too.
            return bool(mark.search(file.read(limits.puzzle_bytes).replace(b"\0", b"")))
    except OSError:
        return True  # Reading it will say why.


def read_puzzle(name: str, content: bytes, limits: FencingSettings) -> Puzzle:
    """Goes by the name's extension. Blocks, is safe in any thread, and raises only `Refusal`."""
    path = PurePath(name)
    if not (read := READERS.get(path.suffix.lower())):
        raise refusals.not_a_puzzle(f"its name ends in none of {', '.join(READERS)}")
    if len(content) > limits.puzzle_bytes:
        why = f"puzzle_bytes is {limits.puzzle_bytes}, and the file has more"
        raise refusals.too_large(why, "puzzle_bytes")
    if not content:
        raise refusals.not_a_puzzle("it is empty")
    return build(read(content, limits), path.stem, limits)
