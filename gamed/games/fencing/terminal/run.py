"""
The letters that are typed along one entry, and the squares that they are meant for.

The plain reading is that each letter goes in the cursor's square. But letters that also spell
squares which the cursor has skipped may be going over those, so every reading that fits is kept,
and a letter is given out only when all of them agree on its square. The page has the same in
`run.ts`. A place is an index into the entry's squares.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from gamed.games.fencing.rules.terms import VEIL

UNNOTICED_SECONDS = 2  # A claim during the typing, or this long before it, may go unnoticed.
MOST_READINGS = 64

Letters = tuple[tuple[int, str], ...]  # Each with its place.


@dataclass(frozen=True)
class Reading:
    next: int  # The first place that it has not passed.
    plain: bool
    pinned: bool  # Whether it starts by typing over a claimed square.
    spelt: str = ""  # What was typed for the place before `next`.
    held: Letters = ()  # Its letters for open squares that have not been given out.
    over: int = 0  # How many claimed squares it has typed over.
    firm: bool = False  # Whether a pause is no reason to give it up.


class Run:
    """
    `texts` has the answers that are known, and "" for the rest. The cursor is put at `origin`, and
    if `pinned` stays there even on an answer. Typing may also start over those at `starts`.
    """

    def __init__(
        self, texts: Sequence[str], skips: bool, origin: int, pinned: bool, starts: Iterable[int]
    ) -> None:
        self._texts, self._skips = list(texts), skips
        self._old = {place for place, text in enumerate(texts) if text}
        self._seams = {origin, origin + pinned}
        self._claimed_at: dict[int, float] = {}
        self._began_at = 0.0  # Until the first letter, it is the present.
        self._readings = [Reading(origin, True, pinned and origin in self._old)]
        self._readings += [Reading(start, False, True) for start in starts if start != origin]
        self._history: list[list[Reading]] = []  # The readings before each key that is held.
        self._astray = False  # After a letter that fits nowhere, the next ones are out of step.

    @property
    def shown(self) -> Reading:
        """The plain one, or else the one that has typed over most."""
        return self._readings[0]

    @property
    def cursor(self) -> int:
        shown = self.shown
        skips = self._skips and shown.plain and not shown.pinned
        place = self._open_from(shown.next) if skips else shown.next
        return place if place < len(self._texts) else max(0, shown.next - 1)

    @property
    def settles(self) -> bool:
        """Whether the held letters may be taken as they are shown, when no more come."""
        firm = any(one.firm or self._in_rebus(one) for one in self._readings)
        filled = self._open_from(self.shown.next) == len(self._texts)
        return self.shown.plain and filled and not firm

    def look(self, texts: Sequence[str], now: float) -> None:
        """Takes note of new claims."""
        if not self.shown.spelt:
            self._began_at = now
        for place, text in enumerate(texts):
            if text and not self._texts[place]:
                self._texts[place], self._claimed_at[place] = text, now

    def type(self, text: str) -> Letters | None:
        """Gives the letters that are now certain, or None if the text fits nowhere."""
        found = [new for one in self._readings for new in self._extend(one, text)]
        if self._astray or not found:
            self._astray = True
            if self.shown.held:
                self._readings = [replace(one, firm=True) for one in self._readings]
            return None
        self._history.append(self._readings)
        self._readings = sorted(found, key=lambda one: (-one.plain, -one.over))[:MOST_READINGS]
        return self._give_out()

    def pause(self) -> None:
        """After a pause, the solver has seen the cursor, and must see any letter that waits."""
        self._astray = False
        self._readings.sort(key=lambda one: not (one.plain or one.held))

    def settle(self) -> Letters:
        """Gives the held letters as they are shown, and forgets the other readings."""
        self._readings = [self.shown]
        return self._give_out()

    def undo(self) -> bool:
        """Takes back the latest key, if it is still held."""
        self._astray = False
        if not self._history:
            return False
        self._readings = self._history.pop()
        return True

    def _give_out(self) -> Letters:
        readings = self._readings
        agreed = tuple(one for one in self.shown.held if all(one in r.held for r in readings))
        self._readings = [
            replace(r, held=tuple(one for one in r.held if one not in agreed)) for r in readings
        ]
        if agreed or not self.shown.held:
            self._history = []
        return agreed

    def _extend(self, was: Reading, text: str) -> Iterator[Reading]:
        if self._in_rebus(was) and _spells(self._texts[was.next - 1], was.spelt + text):
            yield replace(was, spelt=was.spelt + text, plain=False, firm=True)
        may_skip = self._skips and not was.pinned and self._is_seam(was.next)
        last = self._open_from(was.next) if may_skip else was.next
        for place in range(was.next, min(last + 1, len(self._texts))):
            if place > was.next and not self._is_seam(place):
                continue
            moved = replace(was, next=place + 1, spelt=text, pinned=False)
            if not self._texts[place]:
                if was.plain or not was.pinned:
                    yield replace(moved, held=(*was.held, (place, text)))
            elif _spells(self._texts[place], text):
                news = self._began_at - self._claimed_at.get(place, -inf) < UNNOTICED_SECONDS
                plain = was.plain and not may_skip
                yield replace(moved, over=was.over + 1, plain=plain, firm=was.firm or news)

    def _open_from(self, start: int) -> int:
        return [*self._texts, ""].index("", start)

    def _is_seam(self, place: int) -> bool:
        """A row of squares that were claimed from the start is typed over whole, or skipped."""
        return place in self._seams or not {place - 1, place} <= self._old

    def _in_rebus(self, reading: Reading) -> bool:
        """Whether its last square holds more than has been typed of it."""
        spelt = reading.spelt
        return bool(spelt) and len(_bare(self._texts[reading.next - 1])) > len(_bare(spelt))


def _bare(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _spells(text: str, typed: str) -> bool:
    return _bare(text).startswith(_bare(typed)) or (text == VEIL and len(typed) == 1)
