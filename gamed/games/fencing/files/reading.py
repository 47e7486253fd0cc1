"""Reads a puzzle file of any format."""

from pathlib import PurePath

from gamed.games.fencing.files import acrosslite, ipuz, jpz, refusals, xd
from gamed.games.fencing.files.building import build
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.settings import FencingSettings

READERS = {".puz": acrosslite.read, ".ipuz": ipuz.read, ".jpz": jpz.read, ".xd": xd.read}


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
