"""A filled grid with all the clues of its answers, and the choice among those clues."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from gamed.games.fencing.generator.pattern import Pattern
from gamed.games.fencing.generator.seen import mark
from gamed.games.fencing.generator.terms import Difficulty
from gamed.games.fencing.rules.puzzle import Puzzle, Span

FIRST_HARD = 2  # The place of an answer's first clue with wordplay.


@dataclass(frozen=True)
class Grid:
    """`met` says how lately the players met a clue, by its mark: the higher, the later."""

    fill: Pattern
    clues: list[tuple[str, ...]]  # For each entry, from the easiest to the hardest.

    def staleness(self, difficulty: Difficulty, met: Mapping[str, int]) -> int:
        """The number of entries that have no fresh clue."""
        return sum(all(mark(c) in met for c in _suiting(clues, difficulty)) for clues in self.clues)

    def puzzle(self, difficulty: Difficulty, met: Mapping[str, int]) -> Puzzle:
        def choice(clues: tuple[str, ...], difficulty: Difficulty) -> str:
            return min(_suiting(clues, difficulty), key=lambda clue: met.get(mark(clue), 0))

        chosen = [choice(clues, difficulty) for clues in self.clues]
        # Not every answer has a hard clue, so a base may have only one more than any other.
        hard = [
            [e for e in base if chosen[e] in self.clues[e][FIRST_HARD:]] for base in self.fill.bases
        ]
        for entries in hard:
            for entry in entries[min(map(len, hard)) + 1 :]:
                chosen[entry] = choice(self.clues[entry][:FIRST_HARD], Difficulty.MEDIUM)
        entries_and_clues = zip(self.fill.unclued.entries, chosen, strict=True)
        return replace(
            self.fill.unclued,
            entries=tuple(replace(e, clue=[Span(clue, [])]) for e, clue in entries_and_clues),
        )


def _suiting(clues: tuple[str, ...], difficulty: Difficulty) -> tuple[str, ...]:
    """Those that may be used, the most fitting first."""
    match difficulty:
        case Difficulty.EASY:
            return clues[:FIRST_HARD]
        case Difficulty.MEDIUM:
            return (*clues[1:2], clues[0], *clues[2:])
        case Difficulty.HARD:
            return clues[:0:-1] or clues
