"""What is settled before a match begins."""

from dataclasses import dataclass
from math import ceil

from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.rules.terms import Win


@dataclass(frozen=True)
class Setup:
    """
    `bases` has, for each team, the entries that it starts with. A `sealed` puzzle is still to be
    played by others, so the end opens nothing. If it is `veiled`, a team reads only the letters
    that it has earned, so that nobody learns them by sitting in a match.
    """

    puzzle: Puzzle
    bases: list[list[int]]
    win: Win
    goal_percent: int
    autocheck: bool
    match_ms: int
    cooldown_ms: int
    stuck_ms: int
    tokens: int
    first_tokens: int
    token_ms: int
    sealed: bool = False
    veiled: bool = False

    @property
    def goal(self) -> int:
        """The number of entries that ends the match, or 0."""
        share = ceil(len(self.puzzle.entries) * self.goal_percent / 100)
        return share if self.win is Win.ENTRIES else 0
