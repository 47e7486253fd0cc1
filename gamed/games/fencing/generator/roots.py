"""Which English words are built on the same word. It goes by spelling, so it errs towards yes."""

import re
from collections.abc import Container, Iterator
from functools import cache
from pathlib import Path

FAMILIES = Path(__file__).parent / "data" / "families.txt"
SHORTEST = 3

_BEFORE_VOWEL = (
    "ED",
    "ING",
    "ER",
    "EST",
    "EN",
    "Y",
    "OR",
    "AL",
    "ION",
    "ABLE",
    "IST",
    "ISH",
    "IVE",
    "OUS",
    "AGE",
    "ANT",
    "ENT",
    "ANCE",
    "ENCE",
    "ATION",
    "IC",
    "IZE",
    "EE",
)
_PLAIN = ("LY", "FUL", "LESS", "NESS", "MENT", "SHIP", "HOOD", "TH")
_PREFIXES = ("RE", "UN", "DIS", "MIS", "PRE", "NON", "EN", "DE", "IN", "UP", "ON", "A")
_PARTICLES = ("AT", "IN", "IT", "ME", "ON", "TO", "UP")  # They end phrases, as in EATAT.
# HOP would have doubled its P, so HOPED is not built on it.
_WOULD_DOUBLE = re.compile("[^AEIOU]*[AEIOU][^AEIOUWXY]")


class Roots:
    """Takes words apart into others that are `known`."""

    def __init__(self, known: Container[str]) -> None:
        self._known = known
        self._found: dict[str, frozenset[str]] = {}

    def of(self, word: str) -> frozenset[str]:
        """The word, and all that it is built on: SEASIDES gives SEASIDE, SEA and SIDE too."""
        if word not in self._found:
            parts = {part for part in (*_stems(word), *self._parts(word)) if part in self._known}
            self._found[word] = frozenset({word, _families().get(word, word)}).union(
                *map(self.of, parts)
            )
        return self._found[word]

    def given_away(self, answer: str, clue: str) -> str | None:
        """A word of the clue that is the answer, or differs from it only in its endings."""
        ours = self._bare(answer)
        words = re.findall("[A-Z]+", re.sub("N'T", "", clue.upper()))
        return next((word for word in words if ours & self._bare(word)), None)

    def _bare(self, word: str) -> set[str]:
        stems = (stem for stem in _stems(word) if stem in self._known or stem + "S" == word)
        return {word, _families().get(word, word)}.union(*map(self._bare, stems))

    def _parts(self, word: str) -> Iterator[str]:
        for cut in range(1, len(word) - SHORTEST + 1):
            head, tail = word[:cut], word[cut:]
            if head in _PREFIXES and len(word) > SHORTEST + 1:
                yield tail
            elif head in self._known and tail in self._known:
                yield from (head, tail)
        if word[-2:] in _PARTICLES and len(word) > SHORTEST + 1:
            yield word[:-2]


def _stems(word: str) -> set[str]:
    """What it might be without its last ending."""
    stems = {word.removesuffix(ending) for ending in _PLAIN}
    if not word.endswith("SS"):
        stems.add(word.removesuffix("S"))
    if re.search("([SXZOI]|[CS]H)ES$", word):
        stems.add(word[:-2])
    for ending in _BEFORE_VOWEL:
        if (stem := word.removesuffix(ending)) != word and len(stem) > 1:
            stems.add(stem + "E")
            if stem[-1] == stem[-2]:
                stems.add(stem[:-1])
            if not _WOULD_DOUBLE.fullmatch(stem):
                stems.add(stem)
    stems |= {stem[:-1] + "Y" for stem in stems - {word} if stem.endswith("I")}
    return {stem for stem in stems if len(stem) >= SHORTEST and stem != word}


@cache
def _families() -> dict[str, str]:
    """The head of each word's family, where spelling does not show it: EAT for ATE."""
    families = map(str.split, FAMILIES.read_text("ascii").splitlines())
    return {word: family[0] for family in families for word in family}
