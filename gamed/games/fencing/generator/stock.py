"""Grids that wait to be played, one to a file. Any threads and processes may share a stock."""

import json
import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from zlib import crc32

from gamed.games.fencing.generator.grid import Grid
from gamed.games.fencing.generator.pattern import Pattern
from gamed.games.fencing.generator.seen import lately
from gamed.games.fencing.generator.terms import Difficulty
from gamed.games.fencing.rules.puzzle import Puzzle

SHELF_GRIDS = 40
COMPARED = 6  # Grids that are read, to find the one with the freshest clues.
GRID_BYTES = 1024 * 1024


class Stock:
    """
    Each size has two shelves. One is reserved, so that whoever empties the other cannot leave
    rated matches without a grid. Every method blocks.
    """

    def __init__(self, data: Path) -> None:
        self._folder = data / ".stock"  # Backups leave out a folder with a dot.

    def take(
        self, size: int, difficulty: Difficulty, seen: Sequence[str], reserved: bool = False
    ) -> Puzzle | None:
        """Removes a grid for good. `seen` has each player's string from `remember`."""
        met = lately(seen)
        for shelf in (True, False) if reserved else (False,):
            grids = self._grids(self._shelf(size, shelf))
            while some := dict(islice(grids, COMPARED if met else 1)):
                for path in sorted(some, key=lambda path: some[path].staleness(difficulty, met)):
                    if _claim(path):
                        return some[path].puzzle(difficulty, met)
        return None

    def put(self, grid: Grid, reserved: bool = False) -> None:
        """A full shelf is left as it is."""
        if self.count(grid.fill.size, reserved) >= SHELF_GRIDS:
            return
        shelf = self._shelf(grid.fill.size, reserved)
        for folder in (self._folder, shelf):
            folder.mkdir(mode=0o700, exist_ok=True)
        body = json.dumps([grid.fill.squares, grid.clues]).encode()
        (unfinished := shelf / f"{secrets.token_hex(8)}.new").touch(mode=0o600)
        try:
            unfinished.write_bytes(_checksum(body) + body)
            unfinished.replace(unfinished.with_suffix(".grid"))
        finally:
            unfinished.unlink(missing_ok=True)

    def count(self, size: int, reserved: bool = False) -> int:
        return len(_files(self._shelf(size, reserved)))

    def sweep(self, wanted: Callable[[Grid], bool]) -> None:
        """Removes the grids that are damaged, unfinished or not wanted."""
        for unfinished in self._folder.glob("*/*.new"):
            _claim(unfinished)
        for shelf in self._folder.glob("*"):
            for path, grid in self._grids(shelf):
                if not wanted(grid):
                    _claim(path)

    def _shelf(self, size: int, reserved: bool) -> Path:
        return self._folder / f"{size}-{'reserved' if reserved else 'open'}"

    def _grids(self, shelf: Path) -> Iterator[tuple[Path, Grid]]:
        for name in _files(shelf):
            if grid := _read(path := shelf / name):
                yield path, grid


def _files(shelf: Path) -> list[str]:
    try:
        return sorted(file.name for file in os.scandir(shelf) if file.name.endswith(".grid"))
    except OSError:
        return []


def _checksum(body: bytes) -> bytes:
    """A file's first line, which has the format's version too."""
    return b"1 %08x\n" % crc32(body)


def _read(path: Path) -> Grid | None:
    """A damaged file is removed."""
    with suppress(OSError), path.open("rb") as file:
        head, body = file.readline(GRID_BYTES), file.read(GRID_BYTES)
        if head == _checksum(body):
            squares, clues = json.loads(body)
            return Grid(Pattern(squares), [*map(tuple, clues)])
        path.unlink()
    return None


def _claim(path: Path) -> bool:
    """Only one caller can remove a file, and it stays removed after a power cut."""
    try:
        path.unlink()
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError:
        return False
    return True
