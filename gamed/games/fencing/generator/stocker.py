"""The child process that tops up the stock. What it prints goes to the daemon's log."""

import os
import secrets
import signal
import sys
import threading
import time
from contextlib import suppress
from itertools import product
from pathlib import Path

from gamed.games.fencing.generator.bank import Bank, own_lists
from gamed.games.fencing.generator.grid import Grid
from gamed.games.fencing.generator.setter import Setter
from gamed.games.fencing.generator.stock import SHELF_GRIDS, Stock
from gamed.games.fencing.generator.terms import SIZES
from gamed.rlimits import limit_memory
from protocols.refusal import Refusal

MEMORY_BYTES = 512 * 1024 * 1024
LOOK_SECONDS = 0.5
REST = 19  # Seconds for each that went into a grid that was not urgent.
FAULTS_LOGGED = 10  # Of each list.
FEW = {size: 2 if size < 11 else 1 for size in SIZES}  # On each shelf, before the first rest.

_Shelf = tuple[int, bool]  # Its size, and whether it is reserved.


class Stocker:
    """The first few grids, and those that replace taken ones, are urgent. The rest come slowly."""

    def __init__(self, data: Path) -> None:
        self._data, self._stock = data, Stock(data)
        self._due = {shelf: FEW[shelf[0]] for shelf in product(SIZES, (False, True))}
        self._rest_until = 0.0
        self._load(self._versions())

    def step(self, now: float) -> bool:
        """Adds a grid to each shelf that needs one now, and says whether any did."""
        if (versions := self._versions()) != self._loaded:
            self._load(versions)
        counts = {shelf: self._stock.count(*shelf) for shelf in self._due}
        self._due = {s: min(max(due, counts[s]), SHELF_GRIDS) for s, due in self._due.items()}
        short = [s for s in counts if counts[s] < SHELF_GRIDS and s[0] not in self._unfillable]
        if urgent := [shelf for shelf in short if counts[shelf] < self._due[shelf]]:
            for shelf in urgent:
                self._add(shelf)
        elif short and now >= self._rest_until:
            began = time.process_time()
            self._add(shelf := min(short, key=lambda shelf: counts[shelf] * shelf[0] ** 2))
            self._due[shelf] += 1
            self._rest_until = now + (1 + REST) * (time.process_time() - began)
        return bool(urgent)

    def _add(self, shelf: _Shelf) -> None:
        size, reserved = shelf
        try:
            self._stock.put(self._setter.grid(size, secrets.randbits(128)), reserved)
        except Refusal as refusal:
            self._unfillable.add(size)
            print(refusal.detail, flush=True)

    def _versions(self) -> dict[Path, tuple[int, int]]:
        versions = {}
        for path in own_lists(self._data):
            with suppress(OSError):
                status = path.stat()
                versions[path] = status.st_ctime_ns, status.st_size
        return versions

    def _load(self, versions: dict[Path, tuple[int, int]]) -> None:
        """Grids with a word or a clue that the bank no longer has are thrown away."""
        bank = Bank()
        for path in versions:
            for fault in bank.read(path).faults[:FAULTS_LOGGED]:
                print(f"Skipped {fault}", flush=True)

        def is_current(grid: Grid) -> bool:
            words = map(bank.words.get, grid.fill.answers)
            return [word and word.clues for word in words] == grid.clues

        self._stock.sweep(is_current)
        self._setter, self._loaded = Setter(bank), versions
        self._unfillable: set[int] = set()


def main(data: Path) -> None:
    os.nice(19)
    limit_memory(MEMORY_BYTES)
    for meant_for_the_daemon in (signal.SIGINT, signal.SIGHUP):
        signal.signal(meant_for_the_daemon, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_daemon, daemon=True).start()
    try:
        stocker = Stocker(data)
        while True:
            if not stocker.step(time.monotonic()):
                time.sleep(LOOK_SECONDS)
    except OSError as error:
        sys.exit(f"Cannot keep a stock of puzzles in {data}: {error.strerror}.")
    except MemoryError:
        sys.exit(f"The word lists need over {MEMORY_BYTES} bytes of memory.")


def _end_with_the_daemon() -> None:
    """Standard input is a pipe from the daemon, which closes however that ends."""
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
