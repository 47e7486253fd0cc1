"""Which puzzle a room plays. All of it may block, so it is never called on the reactor."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from gamed.games.fencing.files.reading import read_puzzle
from gamed.games.fencing.library import Card, Library, puzzle_id
from gamed.games.fencing.rules.bases import Survey, overlap
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.settings import FencingOptions, FencingSettings
from gamed.text import folded
from protocols.refusal import Refusal

SQUARES_PER_TEAM = 15  # Fewer, and a puzzle is never the default.
SQUARES_PER_PLAYER = 10  # Fewer, and a larger one is preferred.
CANDIDATES = 50  # Of the added puzzles, no more than this are read to find one that suits.


@dataclass(frozen=True)
class Pick:
    id: str
    puzzle: Puzzle
    bases: list[list[int]]
    uploaded: bool = False


@dataclass(frozen=True)
class Picker:
    library: Library
    options: FencingOptions

    def named(self, name: str) -> Pick:
        """By its id, or else its title."""
        cards, title = self.library.cards(), folded(name.strip())
        found = [card for card in cards if card.id == title]
        found = found or [card for card in cards if folded(card.title) == title]
        if not found:
            raise Refusal("no_puzzle", f"The library has no puzzle {name!r:.40}.")
        if len(found) > 1:
            raise Refusal("no_puzzle", f"{len(found)} puzzles have that title; give one's id.")
        return self._pick(self.library.load(found[0].id))

    def uploaded(self, name: str, content: bytes, limits: FencingSettings) -> Pick:
        return replace(self._pick(read_puzzle(name, content, limits)), uploaded=True)

    def fresh(self, met: list[list[str]], players: int, seed: int) -> Pick:
        """
        The smallest that suits the teams, of those that nobody has met. When none is left, it is
        one that was met long ago. `met` has each person's puzzles, oldest first.
        """
        familiarity: Counter[str] = Counter()
        for puzzles in met:
            familiarity.update({puzzle: place for place, puzzle in enumerate(puzzles, 1)})
        random, teams = Random(seed), self.options.teams

        def preference(card: Card) -> tuple[int, bool, int, float]:
            cramped = card.white < SQUARES_PER_PLAYER * players
            return familiarity[card.id], cramped, card.width * card.height, random.random()

        cards = (card for card in self.library.cards() if card.white >= SQUARES_PER_TEAM * teams)
        ranked = sorted(cards, key=preference)
        for card in ranked[:CANDIDATES] + [card for card in ranked[CANDIDATES:] if card.built_in]:
            with suppress(Refusal):
                if not overlap((pick := self._pick(self.library.load(card.id))).bases):
                    return pick
        raise Refusal("no_puzzle", f"No puzzle in the library suits {teams} teams with such bases.")

    def _pick(self, puzzle: Puzzle) -> Pick:
        options = self.options
        survey = Survey(
            options.base, options.corner_least, options.corner_most, options.nearest_squares
        )
        return Pick(puzzle_id(puzzle), puzzle, survey.bases(puzzle, options.teams))
