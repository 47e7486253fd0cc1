"""Makes a grid from a seed: picks a pattern and the words to try, and keeps the bases fair."""

from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

from gamed.games.fencing.generator.bank import Bank
from gamed.games.fencing.generator.filler import Filler, Lexicon
from gamed.games.fencing.generator.grid import Grid
from gamed.games.fencing.generator.pattern import Pattern, any_pattern
from gamed.games.fencing.generator.roots import Roots
from protocols.refusal import Refusal

STAPLES = Path(__file__).parent / "data" / "staples.txt"
PATTERNS_TRIED = 60
DEAD_ENDS_AN_ENTRY = 30  # Then another pattern is tried.
BASE_SCORE_GAP = 5  # The most by which two bases' mean scores may differ.
SHUFFLE = 50  # Points of score, added at random, to say which words are tried first.
ON_OFFER = (25, 45)  # The scores at which a word would be on offer for no grid, and for all.
FAMILIAR = 60  # A higher score is no better.


class Setter:
    """
    A few words, such as ERA, fit so well that they would be in most grids. `staples` has the
    percentage of grids for which each of those is on offer.
    """

    def __init__(self, bank: Bank) -> None:
        self.staples = dict(_staples())
        self._words = bank.words
        self._roots = Roots(bank.words)

    def grid(self, size: int, seed: int | str) -> Grid:
        """The same size, seed and bank give the same grid."""
        random = Random(f"{size} {seed}".encode(errors="replace"))
        for _ in range(PATTERNS_TRIED):
            if fill := self.fill(any_pattern(size, random), random):
                return Grid(fill, [self._words[answer].clues for answer in fill.answers])
        raise Refusal("no_fill", f"The word lists leave too few words to fill {size} x {size}.")

    def fill(self, pattern: Pattern, random: Random) -> Pattern | None:
        dead_ends = DEAD_ENDS_AN_ENTRY * len(pattern.slots)
        filler = Filler(pattern, self._lexicon(random), self._roots, dead_ends)
        while answers := filler.fill():
            scores = [self._words[answer].score for answer in answers]
            means = [fmean(scores[entry] for entry in base) for base in pattern.bases]
            if max(means) - min(means) <= BASE_SCORE_GAP:
                return pattern.filled(answers)
            hardest = pattern.bases[means.index(min(means))]
            filler.reject(min(hardest, key=scores.__getitem__))
        return None

    def _lexicon(self, random: Random) -> Lexicon:
        merit = {
            answer: min(word.score, FAMILIAR) + SHUFFLE * random.random()
            for answer, word in self._words.items()
            if 100 * random.random() < self.staples.get(answer, 100)
            and random.uniform(*ON_OFFER) < word.score
        }
        return Lexicon(sorted(merit, key=merit.__getitem__, reverse=True))


@cache
def _staples() -> dict[str, float]:
    lines = (line.split(";") for line in STAPLES.read_text("ascii").splitlines())
    return {answer: float(percent) for answer, percent in lines}
