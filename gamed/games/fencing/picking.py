"""Which puzzle a room plays. All of it may block, so it is never called on the reactor."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from gamed.games.fencing.files.reading import read_puzzle
from gamed.games.fencing.generator.stock import Stock
from gamed.games.fencing.generator.terms import SIZES
from gamed.games.fencing.library import Card, Library, puzzle_id
from gamed.games.fencing.rules.bases import Survey, overlap
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.rules.terms import Mode
from gamed.games.fencing.settings import FencingOptions, FencingSettings
from gamed.text import folded
from protocols.refusal import Refusal

SQUARES_PER_TEAM = 15  # Fewer, and a puzzle is never the default.
SQUARES_PER_PLAYER = 10  # Fewer, and a larger one is preferred.
CANDIDATES = 50  # Of the added puzzles, no more than this are read to find one that suits.
SMALLEST_DEFAULT, SMALLEST_FOR_MELEE, SMALLEST_TOGETHER = 9, 11, 11  # Sizes of fresh grids.
WHITE_SHARE = 0.75
SECRET_SEAL = "secret:"  # Before a puzzle's id.


@dataclass(frozen=True)
class Pick:
    """
    Nobody can have seen a `fresh` one. One with a `seal` is still to be played by others, and so
    is one that was `dealt` to a tournament's round.
    """

    id: str
    puzzle: Puzzle
    bases: list[list[int]]
    fresh: bool = False
    seal: str = ""
    dealt: bool = False


@dataclass(frozen=True)
class Picker:
    data: Path
    options: FencingOptions

    def named(self, name: str, secret_too: bool = False) -> Pick:
        """By its id, or else its title."""
        library, title = Library(self.data), folded(name.strip())
        cards = library.cards() + (library.secret_cards() if secret_too else [])
        found = [card for card in cards if card.id == title]
        found = found or [card for card in cards if folded(card.title) == title]
        if not found:
            raise Refusal("no_puzzle", f"The library has no puzzle {name!r:.40}.")
        if len(found) > 1:
            raise Refusal("no_puzzle", f"{len(found)} puzzles have that title. Give the id of one.")
        (card,) = found
        pick = self.pick(library.load(card.id, card.secret))
        return replace(pick, seal=SECRET_SEAL + card.id if card.secret else "")

    def uploaded(self, name: str, content: bytes, limits: FencingSettings) -> Pick:
        return self.pick(read_puzzle(name, content, limits))

    def fresh(self, seen: Sequence[str], players: int, reserved: bool) -> Pick | None:
        """One from the stock, of the size that is wanted or else the nearest that it has."""
        wanted, stock = self.size_for(players), Stock(self.data)
        for size in sorted(SIZES, key=lambda size: (abs(size - wanted), -size)):
            if puzzle := stock.take(size, self.options.difficulty, seen, reserved):
                with suppress(Refusal):
                    return replace(self.pick(puzzle), fresh=True)
                break  # The room's rule for bases may suit no grid, and must not use them all up.
        return None

    def from_library(self, met: list[list[str]], players: int, seed: int) -> Pick:
        """
        The smallest that suits the teams, of those that nobody has met. When none is left, it is
        one that was met long ago. `met` has each person's puzzles, oldest first.
        """
        familiarity: Counter[str] = Counter()
        for puzzles in met:
            familiarity.update({puzzle: place for place, puzzle in enumerate(puzzles, 1)})
        random, teams, library = Random(seed), self.options.team_count, Library(self.data)

        def preference(card: Card) -> tuple[int, bool, int, float]:
            cramped = card.white < SQUARES_PER_PLAYER * players
            return familiarity[card.id], cramped, card.width * card.height, random.random()

        cards = (card for card in library.cards() if card.white >= SQUARES_PER_TEAM * teams)
        ranked = sorted(cards, key=preference)
        for card in ranked[:CANDIDATES] + [card for card in ranked[CANDIDATES:] if card.built_in]:
            with suppress(Refusal):
                if not overlap((pick := self.pick(library.load(card.id))).bases):
                    return pick
        raise Refusal("no_puzzle", f"No puzzle in the library suits {teams} teams with such bases.")

    def pick(self, puzzle: Puzzle) -> Pick:
        """That puzzle, with its bases. A team with no rivals has all of it."""
        options = self.options
        if options.mode is not Mode.VERSUS:
            return Pick(puzzle_id(puzzle), puzzle, [[*range(len(puzzle.entries))]])
        survey = Survey(
            options.base, options.corner_least, options.corner_most, options.nearest_squares
        )
        return Pick(puzzle_id(puzzle), puzzle, survey.bases(puzzle, options.teams))

    def size_for(self, players: int) -> int:
        by_teams = {1: SMALLEST_TOGETHER, 2: SMALLEST_DEFAULT}
        least = by_teams.get(self.options.team_count, SMALLEST_FOR_MELEE)
        roomy = (s for s in SIZES if s * s * WHITE_SHARE >= SQUARES_PER_PLAYER * players)
        return self.options.size or max(least, next(roomy, SIZES[-1]))
