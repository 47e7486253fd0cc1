"""The clues that a player has met, as a string of four-character marks, the latest last."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import blake2s

from gamed.games.fencing.rules.puzzle import Puzzle

MARK_CHARACTERS = 4


def mark(clue: str) -> str:
    return b64encode(blake2s(clue.encode(errors="replace"), digest_size=3).digest()).decode()


def remember(seen: str, puzzle: Puzzle, most: int) -> str:
    """Adds a puzzle's clues, and keeps the last `most`."""
    new = [mark("".join(span.text for span in entry.clue)) for entry in puzzle.entries]
    latest_first = [*dict.fromkeys(reversed(_marks(seen) + new))]
    return "".join(reversed(latest_first[:most]))


def lately(seen: Sequence[str]) -> dict[str, int]:
    """For each mark that any of the players has, a number from 1 that is higher for later ones."""
    met: dict[str, int] = {}
    for marks in sorted(map(_marks, seen), key=len):
        met.update(zip(marks, range(1, len(marks) + 1), strict=True))
    return met


def _marks(seen: str) -> list[str]:
    return [seen[at : at + MARK_CHARACTERS] for at in range(0, len(seen), MARK_CHARACTERS)]
