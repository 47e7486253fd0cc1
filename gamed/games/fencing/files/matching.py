"""Finds each clue's entries, and numbers them."""

import re
from collections.abc import Iterable

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.draft import Clue, Reference
from gamed.games.fencing.files.grid import Grid, Start
from gamed.games.fencing.files.text import SHRINKAGE, letters, plain

LINKED_ENTRIES = 64  # By one clue.
LINKS = 2000  # In all the clues.
GREATEST_NUMBER = 65_535
ANSWER_SLACK = 100  # Characters that a clue's answer may have before the grid's.

_SEPARATOR = re.compile(r"[,/&+]")
_PART = re.compile(r"(\d{1,5})[ -]?(?:(a|ac|across)|(d|dn|down))?\.?", re.IGNORECASE)
_SEE = re.compile(r"see (.{1,20}?)(?: \([\d, -]{1,20}\))?", re.IGNORECASE)
_MISSING = "no clue for"
_SHUFFLED = "it marks some clues as shuffled or fake, and has no real clue for"


def cited(clue: Clue) -> Reference | None:
    """The entry named by a clue that says no more than "See 17-Across"."""
    see = _SEE.fullmatch(plain(clue.text))
    return _reference(see[1]) if see else None


def match(grids: list[Grid], clues: list[Clue]) -> "Matching":
    """With the first of the grids that they fit: by the file's own numbers, or the usual ones."""
    if sum(len(c.continued) + len(_SEPARATOR.findall(c.entry.label)) for c in clues) > LINKS:
        raise refusals.too_large(f"its clues have over {LINKS} links")
    # A third list, of diagonals or theme answers, is not needed if every entry has a clue.
    listed = [clue for clue in clues if clue.entry.down is not None and clue.text]
    tried = []
    for grid in grids:
        usual = {at: str(number) for at, number in usual_numbers(grid.words).items()}
        for chosen in (clues, listed) if len(listed) < len(clues) else (clues,):
            for labels in (grid.labels, usual) if grid.labels else (usual,):
                if not (matching := Matching(grid, chosen, labels)).faults:
                    return matching
                if chosen is clues:
                    tried.append(matching.faults)
    closest = min(tried, key=lambda faults: sum(map(len, faults.values())))
    if _MISSING in closest and any(clue.fake for clue in clues):
        raise refusals.mismatched_clues({_SHUFFLED: closest[_MISSING]})
    if closest.keys() == {_MISSING}:
        raise refusals.missing_clues(closest[_MISSING])
    raise refusals.mismatched_clues(closest)


class Matching:
    """`clues` gives each entry its clues, each with all the entries that it covers."""

    def __init__(self, grid: Grid, clues: list[Clue], labels: dict[int, str]) -> None:
        self.grid = grid
        worded = [clue for clue in clues if clue.text and not clue.fake]
        self._labelled = {label: at for at, label in reversed(labels.items())}
        self._clued = {_split(clue.entry)[0] for clue in worded if not clue.pointer}
        self.clues: dict[Start, list[tuple[Clue, list[Start]]]] = {}
        stray = []
        for clue in worded:
            if not (parts := self._parts(clue)):
                stray.append(str(clue.entry))
            for start in dict.fromkeys(parts):
                self.clues.setdefault(start, []).append((clue, parts))
        for held in self.clues.values():
            held[:] = [(c, parts) for c, parts in held if not c.pointer] or held[:1]
        self._fill_in(clues)
        self.numbers = _numbers({*grid.words, *self.clues}, labels)
        faults = {
            _MISSING: [self.name(start) for start in grid.words if start not in self.clues],
            "no entry in the grid for": stray,
            "more than one clue for": [self.name(s) for s in self.clues if self._is_contested(s)],
            "the grid has another answer for": [
                self.name(s) for s in self.clues if self._differs(s)
            ],
        }
        self.faults = {fault: names for fault, names in faults.items() if names}

    def name(self, start: Start) -> str:
        return str(Reference(str(self.numbers[start.square]), start.down))

    def find(self, reference: Reference, rather_down: bool) -> Start | None:
        if (at := self._labelled.get(reference.label)) is None:
            return None
        ways = [rather_down, not rather_down] if reference.down is None else [reference.down]
        starts = [Start(down, at) for down in ways if Start(down, at) in self.grid.runs]
        return min(starts, key=lambda start: len(self.grid.runs[start]) == 1, default=None)

    def _fill_in(self, clues: list[Clue]) -> None:
        """Where an entry has no other, it takes a shuffled clue with its answer, or a blank one."""
        if shuffled := {letters(c.answer): c for c in clues if c.fake and c.text and c.answer}:
            for start in self.grid.words:
                if clue := shuffled.get(letters(self.grid.spelling(start))):
                    self.clues.setdefault(start, [(clue, [start])])
        # Beside fake clues, a blank one holds the place of a clue that is among those.
        for clue in () if any(clue.fake for clue in clues) else clues:
            for start in () if clue.text else self._parts(clue):
                if len(self.grid.runs[start]) > 1:
                    self.clues.setdefault(start, [(clue, [start])])

    def _parts(self, clue: Clue) -> list[Start]:
        down = clue.entry.down
        if clue.both_ways:
            ways = (self.find(Reference(clue.entry.label, way), way) for way in (False, True))
            return [start for start in ways if start and len(self.grid.runs[start]) > 1]
        parts = self.grid.trace(clue.places, down)
        if clue.places and not parts:
            return []
        if len(parts) < 2:
            first, *rest = _split(clue.entry)
            found = [self._continuation(part, bool(down)) for part in clue.continued or rest]
            found.insert(0, parts[0] if parts else self.find(first, bool(down)))
            parts = [start for start in found if start] if all(found) else []
        if len(parts) > LINKED_ENTRIES:
            raise refusals.too_large(f"{clue.entry} links over {LINKED_ENTRIES} entries")
        return parts

    def _continuation(self, part: Reference, down: bool) -> Start | None:
        """A bare number goes the same way as the first part, unless only that way has a clue."""
        same, other = (Reference(part.label, way) in self._clued for way in (down, not down))
        return self.find(part, not down if same and not other else down)

    def _is_contested(self, start: Start) -> bool:
        return len({plain(clue.text) for clue, parts in self.clues[start] if len(parts) == 1}) > 1

    def _differs(self, start: Start) -> bool:
        squares = [self.grid.squares[at] for at in self.grid.runs[start]]
        # Files spell a rebus or a blank in many ways, and give a linked answer whole or in parts.
        if any(len(square.answer) != 1 or square.also for square in squares):
            return False
        spelt = letters(self.grid.spelling(start))
        most = SHRINKAGE * len(squares) + ANSWER_SLACK
        return any(
            clue.answer and spelt not in letters(clue.answer, most)
            for clue, parts in self.clues[start]
            if parts[0] == start
        )


def _split(entry: Reference) -> list[Reference]:
    """A label such as "2, 9ac" names each part of a linked clue."""
    labels = _SEPARATOR.split(entry.label)
    first, *rest = parts = [_reference(label) for label in labels]
    if not first or not all(parts):
        return [entry]
    down = first.down if entry.down is None else entry.down
    return [Reference(first.label, down), *filter(None, rest)]


def _reference(text: str) -> Reference | None:
    if not (part := _PART.fullmatch(text.strip())):
        return None
    return Reference(str(int(part[1])), True if part[3] else False if part[2] else None)


def _numbers(starts: set[Start], labels: dict[int, str]) -> dict[int, int]:
    """The file's own, which its clues may cite, if it has one for every entry."""
    own = {start.square: labels.get(start.square, "") for start in starts}
    numbers = {at: int(label) for at, label in own.items() if re.fullmatch(r"\d{1,5}", label)}
    if (
        len(set(numbers.values())) == len(own)
        and max(numbers.values(), default=0) <= GREATEST_NUMBER
    ):
        return numbers
    return usual_numbers(starts)


def usual_numbers(starts: Iterable[Start]) -> dict[int, int]:
    return {at: number for number, at in enumerate(sorted({s.square for s in starts}), 1)}
