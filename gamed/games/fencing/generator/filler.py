"""
Fills a pattern with words, by a search that keeps every crossing consistent.

The words that still fit a slot are the bits of one integer. The search starts again after a few
dead ends, from the slots that failed most, and tries each slot's last word first. So a corner that
will not fill is worked on by itself, and the rest of the grid is kept.
"""

from collections.abc import Iterable
from math import log
from string import ascii_uppercase
from typing import NamedTuple

from gamed.games.fencing.generator.pattern import Pattern
from gamed.games.fencing.generator.roots import Roots
from gamed.games.fencing.generator.terms import LENGTHS

DEAD_ENDS_A_RUN = 30
WORDS_WEIGHED = 8  # For each choice. More find a fill sooner, but one of the same few words.
WIDE = 200  # A slot that more words fit rules out too little to be worth following up.

_ONE_LETTER = {
    letter: str.maketrans(dict.fromkeys(ascii_uppercase, "0") | {letter: "1"})
    for letter in ascii_uppercase
}

_Having = dict[str, int]  # For each letter, the words that have it at some place.


class Lexicon:
    """Words by length and letter. Those that are given first are tried first."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words: dict[int, list[str]] = {length: [] for length in LENGTHS}
        for word in words:
            self.words[len(word)].append(word)
        self.having = {
            length: [_having("".join(words)[place::length]) for place in range(length)]
            for length, words in self.words.items()
        }


class _Crossing(NamedTuple):
    square: int
    ours: _Having
    slot: int
    theirs: _Having


class _State(NamedTuple):
    fits: list[int]  # For each slot.
    letters: list[Iterable[str]]  # For each square, those that it may still hold.
    chosen: dict[int, str]
    roots: frozenset[str]


class Filler:
    """It gives up for good after `dead_ends`."""

    def __init__(self, pattern: Pattern, lexicon: Lexicon, roots: Roots, dead_ends: int) -> None:
        slots = pattern.slots
        self._roots, self._dead_ends = roots, dead_ends
        self._words = [lexicon.words[len(slot)] for slot in slots]
        self._allowed = [(1 << len(words)) - 1 for words in self._words]
        self._squares = len(pattern.squares)
        self._failures = [1] * len(slots)
        self._last = [0] * len(slots)
        through: dict[int, list[tuple[int, _Having]]] = {}
        for slot, squares in enumerate(slots):
            for square, having in zip(squares, lexicon.having[len(squares)], strict=True):
                through.setdefault(square, []).append((slot, having))
        self._crossings: list[list[_Crossing]] = [[] for _ in slots]
        for square, (across, down) in through.items():
            self._crossings[across[0]].append(_Crossing(square, across[1], *down))
            self._crossings[down[0]].append(_Crossing(square, down[1], *across))

    def fill(self) -> list[str] | None:
        """A word for each slot, no two with the same root."""
        start = _State(list(self._allowed), [ascii_uppercase] * self._squares, {}, frozenset())
        if not all(start.fits) or not self._settle(start, set(range(len(start.fits)))):
            return None
        while self._dead_ends > 0:
            if chosen := self._run(start):
                return [chosen[slot] for slot in sorted(chosen)]
        return None

    def reject(self, slot: int) -> None:
        """The next fill has another word there, and is otherwise much like the last."""
        self._allowed[slot] &= ~self._last[slot]
        self._dead_ends -= DEAD_ENDS_A_RUN

    def _run(self, state: _State) -> dict[int, str] | None:
        trail: list[tuple[_State, int, int]] = []
        stop = self._dead_ends - DEAD_ENDS_A_RUN
        while len(state.chosen) < len(state.fits):
            slot = self._tightest(state)
            bit = self._last[slot] = self._last[slot] & state.fits[slot] or self._best(state, slot)
            trail.append((state, slot, bit))
            after = self._with(state, slot, bit)
            while after is None:
                self._dead_ends -= 1
                if not trail or self._dead_ends <= stop:
                    return None
                after = self._without(*trail.pop())
            state = after
        return state.chosen

    def _tightest(self, state: _State) -> int:
        fits, failures = state.fits, self._failures
        empty = (slot for slot in range(len(fits)) if slot not in state.chosen)
        return min(empty, key=lambda slot: (fits[slot].bit_count() - 1) / failures[slot])

    def _best(self, state: _State, slot: int) -> int:
        """Of the first few words that fit, the one that leaves most for the slots across it."""
        fits = state.fits[slot]
        room: dict[int, float] = {}
        crossings = [(state.fits[c.slot], c.theirs) for c in self._crossings[slot]]
        while fits and len(room) < WORDS_WEIGHED:
            fits ^= (bit := fits & -fits)
            room[bit] = sum(
                log((others & having[letter]).bit_count() + 0.001)
                for letter, (others, having) in zip(self._word(slot, bit), crossings, strict=True)
            )
        return max(room, key=room.__getitem__)

    def _with(self, state: _State, slot: int, bit: int) -> _State | None:
        word = self._word(slot, bit)
        if not state.roots.isdisjoint(roots := self._roots.of(word)):
            self._failures[slot] += 1
            return None
        state = _State(state.fits, state.letters, state.chosen | {slot: word}, state.roots | roots)
        return self._narrowed(state, slot, bit)

    def _without(self, state: _State, slot: int, bit: int) -> _State | None:
        others = state.fits[slot] ^ bit
        return self._narrowed(state, slot, others) if others else None

    def _narrowed(self, state: _State, slot: int, fits: int) -> _State | None:
        if fits == state.fits[slot] and fits.bit_count() == 1:
            return state
        state = _State(state.fits.copy(), state.letters.copy(), state.chosen, state.roots)
        state.fits[slot] = fits
        return state if self._settle(state, {slot}) else None

    def _settle(self, state: _State, changed: set[int]) -> bool:
        """Drops the words that no crossing word agrees with. False, if a slot is left with none."""
        fits, letters = state.fits, state.letters
        waiting = {slot: fits[slot].bit_count() for slot in changed}
        while waiting:
            del waiting[slot := min(waiting, key=waiting.__getitem__)]
            words = fits[slot]
            for square, ours, other, theirs in self._crossings[slot]:
                kept = [letter for letter in letters[square] if words & ours[letter]]
                if kept == letters[square]:
                    continue
                letters[square], agreeing = kept, 0
                for letter in kept:
                    agreeing |= theirs[letter]
                if not (left := fits[other] & agreeing):
                    self._failures[slot] += 1
                    self._failures[other] += 1
                    return False
                if left != fits[other]:
                    fits[other] = left
                    if (count := left.bit_count()) <= WIDE:
                        waiting[other] = count
        return True

    def _word(self, slot: int, bit: int) -> str:
        return self._words[slot][bit.bit_length() - 1]


def _having(column: str) -> _Having:
    lowest_last = column[::-1]
    return {letter: int("0" + lowest_last.translate(t), 2) for letter, t in _ONE_LETTER.items()}
